"""A level's `rules` to Rule objects."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from tumble.core.blueprint import Blueprint, Changes
from tumble.core.component import kind_of
from tumble.core.errors import unknown
from tumble.core.store import MAX_ENTITIES
from tumble.core.values import VarName, Who, is_number
from tumble.core.variable import fill
from tumble.gameplay.deeds import DEEDS, Add, Change, Goto, Set, Spawn
from tumble.gameplay.rule import Condition, Deed, Range, Rule, When
from tumble.levels.entities import Draft
from tumble.levels.nodes import Map, Node, Seq, Text, is_blank, nodes_from
from tumble.levels.prefabs import Prefabs
from tumble.levels.values import ANYTHING, LOOSE_TRUTHS

RULE_KEYS = {
    "when": "The event that sets it off.",
    "if": "Vars and the values that they must have, judged as the event began: `{lives: {at_least: 1}}`.",
    "do": "What it does: one deed, or a list of them in order.",
}
SPAWN_KEYS = {
    "at": "A name or tag. The new entity's position is then measured from that thing's.",
    "count": "How many to spawn.",
}
BARE_DEEDS = ("restart", "freeze", "shake")
SpawnCount = Annotated[int, Field(ge=1, le=MAX_ENTITIES)]
_EXAMPLE = "{when: {touch: [player, coin]}, do: {destroy: coin}}"
Later = Callable[[], Any]
"""Gives the checked deed, or None, once every name and tag is known."""


class Rules:
    def __init__(self, prefabs: Prefabs, nodes: list[Node]) -> None:
        self.prefabs, self.entities = prefabs, prefabs.entities
        self.checker, self.faults = prefabs.entities.checker, prefabs.faults
        self.changed: set[str] = set()
        """The names and tags that rules do things to that only an entity of its own can show."""
        self._drafts = [(node, self._deeds(node)) for node in nodes if self._is_rule(node)]

    def finish(self) -> tuple[Rule, ...]:
        rules = []
        for node, deeds in self._drafts:
            assert isinstance(node, Map)
            when = self._when(node["when"]) if "when" in node else None
            condition = self.checker.read(node["if"], Condition, "if") if "if" in node else None
            if condition:
                self._check_condition(condition, node["if"])
            done: list[Deed] = [later() for later in deeds]
            if when:
                rules.append(Rule(when, tuple(done), condition, node.place))
        return tuple(rules)

    def _is_rule(self, node: Node) -> bool:
        if not isinstance(node, Map):
            self.faults.add(node, f"a rule is a mapping with `when` and `do`: {_EXAMPLE}.")
            return False
        strays = [(key, value) for key, value in self.checker.entries(node) if key not in RULE_KEYS]
        for key, value in strays:
            home = "do" if key in DEEDS or key == "then" else "when" if key in kind_of(When).fields else None
            message = f"`{key}` is not a key of a rule. What it says goes under `{home}`: {_EXAMPLE}."
            self.faults.add(key, message if home else self.checker.unknown_key("rule key", key, value, RULE_KEYS))
        for needed in ("when", "do"):
            if needed not in node and not strays:
                self.faults.add(node, f"this rule has no `{needed}`. A rule has both, after one dash: {_EXAMPLE}.")
        return True

    def _when(self, node: Node) -> When | None:
        if node == "start":
            return When(start=True)
        if not isinstance(node, Map):
            self.faults.add(node, "`when` is `start`, or one event as a mapping: {touch: [player, coin]}.")
            return None
        when: When | None = self.checker.read(node, When, "when")
        if when and when.subject == {}:
            self.faults.add(node, f"`{when.word}` needs a value.")
        elif when and when.var:
            self._check_condition(when.var, node["var"])
        return when

    def _check_condition(self, condition: Condition, node: Node) -> None:
        for name, wanted in condition.items():
            where, start = node[name] if isinstance(node, Map) else node, self.checker.values[name]
            wanted = condition[name] = self._as_truth(name, wanted)
            ranged = isinstance(wanted, Range)
            ends = wanted.ends if isinstance(wanted, Range) else [wanted]
            if ranged and all(end is None for end in ends):
                self.faults.add(where, "a range needs `at_least`, `at_most`, `above` or `below`.")
            for end in ends:
                for value in self._values(end, where) if end is not None and start is not None else ():
                    if isinstance(value, str) != isinstance(start, str) or (ranged and isinstance(start, str)):
                        cure = "Compare a number with a number, as in 3, {at_least: 3} or {at_most: 3}."
                        cure = "Write true or false." if isinstance(start, bool) else cure
                        self.faults.add(where, f"{name} is {start!r}, so {value!r} cannot fit it. {cure}")

    def _as_truth(self, name: str, written: Any) -> Any:
        """For a var that is true or false, `yes`, `no`, `on` and `off` are not text."""
        is_truth = isinstance(self.checker.values.get(name), bool) and isinstance(written, str)
        return LOOSE_TRUTHS.get(written.lower(), written) if is_truth else written

    def _values(self, written: Any, node: Node) -> list[Any]:
        return [fill(outcome, self.checker.values) for outcome in self.checker.possible(written, node)]

    def _deeds(self, rule: Node) -> list[Later]:
        written = rule.get("do", Seq()) if isinstance(rule, Map) else Seq()
        deeds = []
        for node in written if isinstance(written, Seq) else [written]:
            if isinstance(node, Map):
                deeds += [self._deed(key, value) for key, value in self.checker.entries(node)]
            elif isinstance(node, Text) and node.isidentifier():
                deeds.append(self._deed(node, None))
            else:
                self.faults.add(node, "a deed is a word and its value, such as {add: {score: 1}} or restart.")
        return deeds

    def _deed(self, word: Text, node: Node | None) -> Later:
        deed = DEEDS.get(word)
        if word in BARE_DEEDS and (node is None or is_blank(node) or node == "true"):
            node = nodes_from({}, word.place)
        if deed is None:
            owners = [name for name, cls in DEEDS.items() if word in kind_of(cls).fields]
            message = f"unknown deed '{word}'. It is a field, so it goes inside {' or '.join(owners)}."
            self.faults.add(word, message if owners else unknown("deed", str(word), DEEDS))
        elif node is None:
            self.faults.add(word, f"`{word}` needs a value. Write it as {{{word}: ...}}.")
        elif deed is Spawn:
            return self._spawn(node)
        elif deed is Change:
            return self._change(node)
        elif issubclass(deed, Set):
            return lambda: self._set(deed, word, node)
        else:
            if word in ("flash", "hurt"):
                self.changed.add(str(node.get("who") if isinstance(node, Map) else node))
            return lambda: self._plain(deed, word, node)
        return lambda: None

    def _plain(self, deed: type, word: str, node: Node) -> Any:
        if node == "false":
            self.faults.add(node, f"a deed cannot be switched off. Remove `{word}`.")
        if deed is not Goto:
            return self.checker.read(node, deed, word)
        # The next level is no part of this one, but one that is missing is watched for.
        files = dict(self.checker.files)
        if made := self.checker.read(node, deed, word):
            self.checker.files = files
        return made

    def _set(self, deed: type[Set], word: str, node: Node) -> Set:
        values, checker = {}, self.checker
        if not isinstance(node, Map):
            self.faults.add(node, f"`{word}` takes vars and values: {{{word}: {{score: 1}}}}.")
        for name, value in checker.entries(node) if isinstance(node, Map) else ():
            before = self.faults.count
            checker.read(name, VarName, word)
            written = values[str(name)] = self._as_truth(name, checker.convert(value, ANYTHING))
            if self.faults.count > before or (start := checker.values[name]) is None:
                continue
            for found in self._values(written, value):
                if deed is Add and not (is_number(found) and is_number(start)):
                    self.faults.add(value, f"cannot add {found!r} to {name}, which is {start!r}. Use numbers.")
                elif is_number(start) and isinstance(found, str):
                    cure = "Rules have no formulas. To count, write {add: {score: 1}}."
                    self.faults.add(value, f"{name} is a number, and {found!r} is text. {cure}")
                elif deed is Set and name in checker.settings:
                    try:
                        checker.settings[name].checked(found)
                    except ValueError as error:
                        self.faults.add(value, f"setting {name}: {error}")
        return deed(values)

    def _spawn(self, node: Node) -> Later:
        if isinstance(node, Text) and self.checker.word(node, "`spawn` names a prefab"):
            draft, node = Draft(node, use=node), Map()
        elif isinstance(node, Map):
            draft = self.entities.draft(node.without(*SPAWN_KEYS))
        else:
            self.faults.add(node, "`spawn` takes a prefab's name, or one entity: {use: coin, at: chest}.")
            return lambda: None
        keys = node

        def finish() -> Spawn:
            at = self.checker.read(keys["at"], Who, "at") if "at" in keys else None
            count = self.checker.read(keys["count"], SpawnCount, "count") if "count" in keys else 1
            if draft.name and count and count > 1:
                self.faults.add(keys["count"], "only one entity can have a name. Use `tag` in place of `name`.")
            return Spawn(self.prefabs.finish(draft), at, count)

        return finish

    def _change(self, node: Node) -> Later:
        wanted = "`change` takes who, then components: {change: {ball: {shape: {fill: red}}}}"
        if is_blank(node):
            self.faults.add(node, f"{wanted}.")
        drafts = {who: self.entities.draft(keys, True) for who, keys in self.checker.mapping(node, wanted)}
        self.changed.update(drafts)

        def finish() -> Change:
            changes: dict[str, Changes] = {}
            for who, draft in drafts.items():
                self.checker.read(who, Who, "change")
                changes[str(who)] = draft.changes | dict(self.entities.finish(draft, Blueprint(), False).data)
            return Change(changes)

        return finish
