"""Reads an `if`, and checks values against the vars that they are for."""

import re
from collections.abc import Mapping
from typing import Any

from tumble.core.variable import fill
from tumble.levels.checking.checker import Checker
from tumble.levels.checking.values import LOOSE_TRUTHS
from tumble.levels.text.nodes import Map, Node, Text
from tumble.rules.conditions import Condition, Range

_RANGES = {">": "above", "<": "below", ">=": "at_least", "<=": "at_most"}
_COMPARISON = re.compile(r"(\w{1,99}) *([<>]=?|==?) *(-?[\d.]+|true|false)")


def as_truth(checker: Checker, name: str, written: Any) -> Any:
    """For a var that is true or false, `yes`, `no`, `on` and `off` are not text."""
    is_truth = isinstance(checker.values.get(name), bool) and isinstance(written, str)
    return LOOSE_TRUTHS.get(written.lower(), written) if is_truth else written


def possible_values(checker: Checker, written: Any, node: Node) -> list[Any]:
    """What a written value can be when the level starts."""
    return [fill(outcome, checker.values) for outcome in checker.possible(written, node)]


def comparison_cure(node: Node, values: Mapping[str, Any]) -> str | None:
    """What to write for `score > 3` or `{score: "> 3"}`."""
    texts: list[str] = [node] if isinstance(node, Text) else []
    if isinstance(node, Map):
        texts = [f"{name} {value}" for name, value in node.items() if not isinstance(values.get(name), str | None)]
    for found in (_COMPARISON.fullmatch(text.strip()) for text in texts):
        if found:
            name, sign, value = found.groups()
            return f"{{{name}: {{{_RANGES[sign]}: {value}}}}}" if sign in _RANGES else f"{{{name}: {value}}}"
    return None


def read_condition(checker: Checker, owner: Map) -> Condition | None:
    """The `if` of a rule or a choice."""
    if "if" in owner and (cure := comparison_cure(owner["if"], checker.values)):
        checker.faults.add(owner["if"], f"rules have no formulas. Write `if: {cure}`.")
        return None
    condition: Condition | None = checker.read(owner["if"], Condition, "if") if "if" in owner else None
    if condition:
        check_condition(checker, condition, owner["if"])
    return condition


def check_condition(checker: Checker, condition: Condition, node: Node) -> None:
    for name, wanted in condition.items():
        where, start = node[name] if isinstance(node, Map) else node, checker.values[name]
        wanted = condition[name] = as_truth(checker, name, wanted)
        ranged = isinstance(wanted, Range)
        ends = wanted.ends if isinstance(wanted, Range) else [wanted]
        if ranged and all(end is None for end in ends):
            checker.faults.add(where, "a range needs `at_least`, `at_most`, `above` or `below`.")
        for end in ends:
            for value in possible_values(checker, end, where) if end is not None and start is not None else ():
                if isinstance(value, str) != isinstance(start, str) or (ranged and isinstance(start, str)):
                    cure = "Compare a number with a number, as in 3, {at_least: 3} or {at_most: 3}."
                    cure = "Write true or false." if isinstance(start, bool) else cure
                    checker.faults.add(where, f"{name} is {start!r}, so {value!r} cannot fit it. {cure}")
