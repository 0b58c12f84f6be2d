"""A level's `rules` to Rule objects."""

from __future__ import annotations

from tumble.core.errors import unknown
from tumble.core.kind import kind_of
from tumble.levels.conditions import check_condition, read_condition
from tumble.levels.deeds import DeedReader
from tumble.levels.prefabs import Prefabs
from tumble.levels.systems import Code
from tumble.levels.text.nodes import Map, Node, Seq, Text
from tumble.rules.conditions import Condition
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
        rules = (node for node in nodes if self._is_rule(node) and isinstance(node, Map))
        self._drafts = [(node, self.deeds.draft(node.get("do", Seq()))) for node in rules]

    def finish(self) -> tuple[Rule, ...]:
        rules = []
        for node, deeds in self._drafts:
            when = self._when(node["when"]) if "when" in node else None
            condition, done = read_condition(self.checker, node), deeds()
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
            check_condition(self.checker, when.subject, node[when.event.name])
        return when

    def _not_a_when(self, node: Node) -> str:
        bare = ["start", *(name for name, event in self._code.events.items() if not event.built_in)]
        if self._code.module and isinstance(node, Text) and node.isidentifier() and node not in self._code.events:
            cure = f'A new one is declared at the top level of the systems file: {node} = event("{node}").'
            return f"{unknown('event', str(node), bare)} {cure}"
        words = " or ".join(f"`{name}`" for name in bare)
        return f"`when` is {words}, or one event as a mapping: {{touch: [player, coin]}}."
