"""Reads an `ask`, whose choices hold lists of deeds."""

from collections.abc import Callable

from tumble.core.deeds import Deed, DeedType
from tumble.levels.checking.checker import Checker
from tumble.levels.conditions import read_condition
from tumble.levels.text.nodes import Map, Node, Seq, Text, is_blank
from tumble.ui.dialogue_deeds import CHOICE_KEYS, Ask, Choice, Speech

ReadDeeds = Callable[[Node], Callable[[], tuple[Deed, ...]]]
_EXAMPLE = '{text: "Go?", choices: {"Yes": {set: {quest: true}}, "No": []}}'


def read_ask(checker: Checker, deeds: ReadDeeds, deed: DeedType, node: Node) -> Callable[[], Ask | None]:
    if not isinstance(node, Map) or not node.get("choices"):
        before = checker.faults.count
        if isinstance(node, Map) and "choices" not in node:
            checker.fields(deed.kind, node)  # It may only be misspelt.
        if checker.faults.count == before:
            checker.faults.add(node, f"`ask` takes `text` and `choices`: {_EXAMPLE}. For text alone, use `say`.")
        return lambda: None
    written = checker.mapping(node["choices"], f"`choices` gives each label its deeds: {_EXAMPLE}")
    choices = [_read_choice(checker, deeds, label, value) for label, value in written]

    def finish() -> Ask | None:
        ask: Ask | None = checker.read(node.without("choices"), Ask, "ask")
        made = tuple(choice() for choice in choices)
        if ask:
            ask.choices = made
        return ask

    return finish


def _read_choice(checker: Checker, deeds: ReadDeeds, label: Text, node: Node) -> Callable[[], Choice]:
    keys = node if isinstance(node, Map) and node.keys() & CHOICE_KEYS else Map({"do": node})
    for key, _ in keys.without(*CHOICE_KEYS).pairs() if keys is node else ():
        checker.faults.add(key, f"beside `if`, `do` or `again`, deeds go under `do`: {{if: ..., do: {{{key}: ...}}}}.")
    do = keys.get("do", Seq())
    later = deeds(Seq() if is_blank(do) or do == "null" else do)

    def finish() -> Choice:
        again = "again" in keys and checker.read(keys["again"], bool, "again")
        return Choice(
            later(), again, label=checker.read(label, Speech, "choice"), condition=read_condition(checker, keys)
        )

    return finish
