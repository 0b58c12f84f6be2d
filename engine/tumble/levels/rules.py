"""A level's `rules` to Rule objects."""

from __future__ import annotations

from tumble.core.component import kind_of
from tumble.core.errors import unknown
from tumble.levels.deeds import DeedReader, as_truth, possible_values
from tumble.levels.prefabs import Prefabs
from tumble.levels.systems import Code
from tumble.levels.text.nodes import Map, Node, Text
from tumble.rules.conditions import Condition, Range
from tumble.rules.events import START
from tumble.rules.rule import Rule, When, when_form

RULE_KEYS = {
    "when": "The event that sets it off.",
    "if": "Vars and the values that they must have, judged as the event began: `{lives: {at_least: 1}}`.",
    "do": "What it does: one deed, or a list of them in order.",
}
_EXAMPLE = "{when: {touch: [player, coin]}, do: {destroy: coin}}"


class Rules:
    def __init__(self, prefabs: Prefabs, nodes: list[Node], code: Code) -> None:
        self._code, self._when_form = code, when_form(tuple(code.events.values()))
        self.checker, self.faults = prefabs.entities.checker, prefabs.faults
        self.deeds = DeedReader(prefabs, code)
        self._drafts = [(node, self.deeds.draft(node)) for node in nodes if self._is_rule(node)]

    def finish(self) -> tuple[Rule, ...]:
        rules = []
        for node, deeds in self._drafts:
            assert isinstance(node, Map)
            when = self._when(node["when"]) if "when" in node else None
            condition = self.checker.read(node["if"], Condition, "if") if "if" in node else None
            if condition:
                self._check_condition(condition, node["if"])
            done = self.deeds.finish(deeds)
            if when:
                rules.append(Rule(when, done, condition, node.place))
        return tuple(rules)

    def _is_rule(self, node: Node) -> bool:
        if not isinstance(node, Map):
            self.faults.add(node, f"a rule is a mapping with `when` and `do`: {_EXAMPLE}.")
            return False
        strays = [(key, value) for key, value in self.checker.entries(node) if key not in RULE_KEYS]
        for key, value in strays:
            is_deed, is_event = key in self._code.deeds or key == "then", key in kind_of(self._when_form).fields
            home = "do" if is_deed else "when" if is_event else None
            message = f"`{key}` is not a key of a rule. What it says goes under `{home}`: {_EXAMPLE}."
            self.faults.add(key, message if home else self.checker.unknown_key("rule key", key, value, RULE_KEYS))
        for needed in ("when", "do"):
            if needed not in node and not strays:
                self.faults.add(node, f"this rule has no `{needed}`. A rule has both, after one dash: {_EXAMPLE}.")
        return True

    def _when(self, node: Node) -> When | None:
        if isinstance(node, Text) and (event := self._code.events.get(node)) and (event is START or not event.built_in):
            return When(event)
        if not isinstance(node, Map):
            self.faults.add(node, self._not_a_when(node))
            return None
        for key, _ in node.pairs():
            if key in self._code.deeds and key not in self._code.events:
                self.faults.add(key, f"`{key}` is a deed, so it goes under `do`. `when` takes an event.")
                return None
        written = self.checker.read(node, self._when_form, "when")
        when: When | None = written and written.when
        if when and when.subject == {}:
            self.faults.add(node, f"`{when.event.name}` needs a value.")
        elif when and when.event.subject is Condition:
            self._check_condition(when.subject, node[when.event.name])
        return when

    def _not_a_when(self, node: Node) -> str:
        bare = ["start", *(name for name, event in self._code.events.items() if not event.built_in)]
        if self._code.module and isinstance(node, Text) and node.isidentifier() and node not in self._code.events:
            cure = f'A new one is declared at the top level of the systems file: {node} = event("{node}").'
            return f"{unknown('event', str(node), bare)} {cure}"
        words = " or ".join(f"`{name}`" for name in bare)
        return f"`when` is {words}, or one event as a mapping: {{touch: [player, coin]}}."

    def _check_condition(self, condition: Condition, node: Node) -> None:
        for name, wanted in condition.items():
            where, start = node[name] if isinstance(node, Map) else node, self.checker.values[name]
            wanted = condition[name] = as_truth(self.checker, name, wanted)
            ranged = isinstance(wanted, Range)
            ends = wanted.ends if isinstance(wanted, Range) else [wanted]
            if ranged and all(end is None for end in ends):
                self.faults.add(where, "a range needs `at_least`, `at_most`, `above` or `below`.")
            for end in ends:
                for value in possible_values(self.checker, end, where) if end is not None and start is not None else ():
                    if isinstance(value, str) != isinstance(start, str) or (ranged and isinstance(start, str)):
                        cure = "Compare a number with a number, as in 3, {at_least: 3} or {at_most: 3}."
                        cure = "Write true or false." if isinstance(start, bool) else cure
                        self.faults.add(where, f"{name} is {start!r}, so {value!r} cannot fit it. {cure}")
