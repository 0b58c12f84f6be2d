"""A rule's `do` to Deed objects."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from random import Random
from sys import intern
from typing import Any

from tumble.core.blueprint import Blueprint
from tumble.core.changes import Changes
from tumble.core.deeds import Deed, DeedType, VaryingDeed
from tumble.core.errors import unknown
from tumble.core.state import is_atom
from tumble.core.values import VarName, Who, is_number
from tumble.core.variable import has_braces, has_draws, is_binding
from tumble.levels.checking.values import ANYTHING
from tumble.levels.choices import read_ask
from tumble.levels.conditions import as_truth, possible_values
from tumble.levels.prefabs import Prefabs
from tumble.levels.spawns import read_spawn
from tumble.levels.systems import Code
from tumble.levels.text.nodes import Map, Node, Seq, Text, is_blank, nodes_from
from tumble.rules.deeds import EntityChanges, NewEntity, VarAmounts, VarValues, cannot_add
from tumble.ui.dialogue_deeds import Ask, Say

_TIMED = ("wait", "walk", "camera", "say", "ask")
Later = Callable[[], Any]
"""Gives the checked fields of a built-in deed, a game's own deed whole, or None, once every name and tag is known."""


class DeedReader:
    """Reads in two passes, since what a deed spawns brings names and tags that any rule may use."""

    def __init__(self, prefabs: Prefabs, code: Code) -> None:
        self._code = code
        self._readers: dict[type, Callable[[DeedType, Node], Later]] = {
            VarValues: self._vars,
            VarAmounts: self._vars,
            NewEntity: lambda deed, node: read_spawn(prefabs, node),
            Say: self._say,
            EntityChanges: self._change,
            Ask: lambda deed, node: read_ask(self.checker, self.draft, deed, node),
        }
        """For the deeds whose keys are vars, names or components, and not fixed fields."""
        self.prefabs, self.entities = prefabs, prefabs.entities
        self.checker, self.faults = prefabs.entities.checker, prefabs.faults
        self.changed: set[str] = set()
        """The names and tags that rules do things to that only an entity of its own can show."""

    def draft(self, written: Node) -> Callable[[], tuple[Deed, ...]]:
        """One deed or a list. The result gives them, once every name and tag is known."""
        deeds = []
        for node in written if isinstance(written, Seq) else [written]:
            if isinstance(node, Map):
                deeds += [self._deed(key, value) for key, value in self.checker.entries(node)]
            elif isinstance(node, Text) and node.isidentifier():
                deeds.append(self._deed(node, None))
            else:
                self.faults.add(node, "a deed is a word and its value, such as {add: {score: 1}} or restart.")
        leaving = None
        for each in (found[0] for found in deeds if found and found[0].built_in):
            if leaving and each.name in _TIMED:
                cure = f"Put it before `{leaving}`, or in a `when: start` rule of the level that it goes to."
                self.faults.add(written, f"`{leaving}` ends all that is under way, so `{each.name}` is lost. {cure}")
            leaving = each.name if each.name in ("goto", "restart") else leaving
        return lambda: self._finish([deed for deed in deeds if deed])

    def _finish(self, drafts: list[tuple[DeedType, Later]]) -> tuple[Deed, ...]:
        """Leaves out those that are faulty."""
        checked = ((deed, made) for deed, later in drafts if (made := later()) is not None)
        return tuple(made if isinstance(made, Deed) else deed.given(made) for deed, made in checked)

    def _deed(self, word: Text, node: Node | None) -> tuple[DeedType, Later] | None:
        if (deed := self._code.deeds.get(word)) is None:
            self.faults.add(word, self._not_a_deed(str(word)))
            return None
        first = deed.kind.fields[0] if deed.kind.fields else ""
        if node in ("true", "false") and deed.kind.hints.get(first) in (bool, str):
            node = nodes_from({first: str(node)}, word.place)
        elif node == "false":
            self.faults.add(node, f"a deed cannot be switched off. Remove `{deed.name}`.")
            return None
        elif (node is None or is_blank(node) or node == "true") and deed.may_be_bare:
            node = nodes_from({}, word.place)
        if node is None:
            self.faults.add(word, f"`{word}` needs a value. Write it as {{{word}: ...}}.")
            return None
        if deed.changes:
            self.changed.add(str(node.get("who") if isinstance(node, Map) else node))
        return deed, self._readers.get(deed.kind.type, self._own if deed.varies else self._fields)(deed, node)

    def _not_a_deed(self, word: str) -> str:
        code = self._code
        if inspect.isfunction(getattr(code.module, word, None)):
            return f"the function {word} is not a deed. Write `@deed` above it."
        if word != "if" and (owners := [name for name, deed in code.deeds.items() if word in deed.kind.fields]):
            return f"unknown deed '{word}'. It is a field, so it goes inside {' or '.join(owners)}."
        if word in code.events and not code.events[word].built_in:
            return f"`{word}` is an event, so it goes under `when`. A deed or a system sends it, with `world.emit`."
        if word == "if":
            return "`if` goes beside `when`, and holds for the whole rule. For another test, write another rule."
        return unknown("deed", word, code.deeds)

    def _own(self, deed: DeedType, node: Node) -> Later:
        def finish() -> Deed | None:
            checker, before = self.checker, self.faults.count
            written = checker.fields(deed.kind, node) or {}
            if self.faults.count > before or not checker.check(deed.kind, written, node, lambda error: True):
                return None
            sample = deed.built(written, Random(0), checker.values, checker.scope)
            may_be_edited = not (deed.built_in or all(map(is_atom, sample.values.values())))
            if not (may_be_edited or has_draws(written) or has_braces(written)):
                return sample
            return VaryingDeed(**vars(sample), written=written, scope=checker.scope)

        return finish

    def _fields(self, deed: DeedType, node: Node) -> Later:
        return lambda: self.checker.read(node, deed.kind.type, deed.name)

    def _vars(self, deed: DeedType, node: Node) -> Later:
        return lambda: self._var_values(deed.kind.type, deed.name, node)

    def _var_values(self, form: type[VarValues], word: str, node: Node) -> VarValues:
        values, checker = {}, self.checker
        if not isinstance(node, Map):
            self.faults.add(node, f"`{word}` takes vars and values: {{{word}: {{score: 1}}}}.")
        for name, value in checker.entries(node) if isinstance(node, Map) else ():
            before = self.faults.count
            checker.read(name, VarName, word)
            written = values[intern(str(name))] = as_truth(self.checker, name, checker.convert(value, ANYTHING))
            if self.faults.count > before or (start := checker.values[name]) is None:
                continue
            for found in possible_values(self.checker, written, value):
                if form is VarAmounts and isinstance(written, str) and written[:1] == "-" and is_binding(written[1:]):
                    cure = f'To take a var away, write {{subtract: {{{name}: "{written[1:]}"}}}}.'
                    self.faults.add(value, f"rules have no formulas, so {written!r} is text. {cure}")
                elif form is VarAmounts and not (is_number(found) and is_number(start)):
                    sign = 1 if word == "add" else -1
                    self.faults.add(value, f"{cannot_add(found, name, start, sign)} Use numbers.")
                elif is_number(start) and isinstance(found, str):
                    cure = "Rules have no formulas. To count, write {add: {score: 1}}."
                    self.faults.add(value, f"{name} is a number, and {found!r} is text. {cure}")
                elif form is VarValues and name in checker.settings:
                    try:
                        checker.settings[name].checked(found)
                    except ValueError as error:
                        self.faults.add(value, f"setting {name}: {error}")
        return form(values)

    def _say(self, deed: DeedType, node: Node) -> Later:
        is_drawn = isinstance(node, Map) and list(node) == ["one_of"]
        return self._fields(deed, Map({"text": node}) if is_drawn else node)

    def _change(self, deed: DeedType, node: Node) -> Later:
        wanted = "`change` takes who, then components: {change: {ball: {shape: {fill: red}}}}"
        if is_blank(node):
            self.faults.add(node, f"{wanted}.")
        drafts = {who: self.entities.draft(keys, True) for who, keys in self.checker.mapping(node, wanted)}
        self.changed.update(drafts)

        def finish() -> EntityChanges:
            changes: dict[str, Changes] = {}
            for who, draft in drafts.items():
                self.checker.read(who, Who, "change")
                changes[str(who)] = draft.changes | dict(self.entities.finish(draft, Blueprint(), False).data)
            return EntityChanges(changes)

        return finish
