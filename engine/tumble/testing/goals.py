"""What a run is meant to reach: conditions such as `won=1` and `score>=10`, or a function."""

import inspect
import json
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from tumble.core.errors import GameError, LevelError, unknown
from tumble.core.values import is_number
from tumble.world.exits import Reachable
from tumble.world.level import Level
from tumble.world.world import World

Condition = str | Callable[[World], object] | Callable[[], object]

_SIGNS = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
_COMPARISON = re.compile(rf"([^=<>!]+)({'|'.join(_SIGNS)})([^=<>!].*)")


@dataclass(frozen=True)
class Comparison:
    """A var against a value. `level` is the name of the level's file or map, unless the game has a var of that name."""

    name: str
    sign: str
    value: Any

    @staticmethod
    def parse(text: str) -> "Comparison":
        match = _COMPARISON.fullmatch(text.strip())
        if not match:
            raise GameError(f"{text!r} is not a condition. Write a var, a sign and a value: won=1, score>=10.")
        name, sign, word = (part.strip() for part in match.groups())
        try:
            value = json.loads(word)
        except (ValueError, RecursionError):
            value = {"True": True, "False": False}.get(word, word)
        if sign[0] in "<>" and not is_number(value):
            raise GameError(f"{text!r}: {sign} compares numbers, and {word!r} is not one")
        return Comparison(name, sign, value)

    def __call__(self, world: World) -> bool:
        values, wanted = world.vars, self.value
        if self.name in values:
            found = values[self.name]
        elif self.name == "level" and (room := world.level.room):
            found, wanted = _level_name(wanted) in room.names, True
        else:
            return False
        return (self.sign[0] not in "<>" or isinstance(found, int | float)) and _SIGNS[self.sign](found, wanted)

    def __str__(self) -> str:
        return f"{self.name}{self.sign}{self.value if isinstance(self.value, str) else json.dumps(self.value)}"


class Goal:
    """Conditions that must all hold at once."""

    def __init__(self, conditions: Condition | Iterable[Condition]) -> None:
        given = [conditions] if isinstance(conditions, str) or not isinstance(conditions, Iterable) else conditions
        self.tests = [_test_for(condition) for condition in given]
        self.comparisons = [test for test in self.tests if isinstance(test, Comparison)]
        if not self.tests:
            raise GameError("give at least one condition, such as won=1")

    def __call__(self, world: World) -> bool:
        for test in self.tests:  # noqa: SIM110 - the solver asks after every tick, and this is twice as fast
            if not test(world):
                return False
        return True

    def __str__(self) -> str:
        return " and ".join(str(test) if isinstance(test, Comparison) else "the condition" for test in self.tests)

    def unknown_vars(self, known: Iterable[str]) -> list[str]:
        """A message for each var that it names and that is not among these."""
        names = {*known, "level"}
        return [unknown("var", test.name, names) for test in self.comparisons if test.name not in names]

    def check_levels(self, first: Level) -> None:
        """Refuses a `level=` that no goto leads to."""
        for test in self.comparisons if "level" not in first.vars else ():
            names = _levels_from(first) if test.name == "level" and test.sign in ("=", "==") else None
            if names and (name := _level_name(test.value)) not in names:
                raise GameError(f"no goto leads to {test}: {unknown('level', name, names)}")


def _levels_from(first: Level) -> set[str] | None:
    """The names of all the levels that play can come to. None if a system may go to others."""
    found = Reachable.of(first)
    if found.faults:
        raise LevelError(*found.faults)
    files = {file for level in found.levels.values() for file in level.files}
    if not first.read or any(file.suffix == ".py" and b"goto" in file.read_bytes() for file in files):
        return None
    return {name for room in found.levels for name in room.names}


def _level_name(written: object) -> str:
    return re.sub(r"\.(ya?ml|tmx|tmj)$", "", str(written))


def _test_for(condition: Any) -> Callable[[World], object]:
    if isinstance(condition, str):
        return Comparison.parse(condition)
    if not callable(condition):
        raise GameError(f"a condition is a function or text such as 'won=1', not {condition!r}. Is `lambda:` missing?")
    try:
        inspect.signature(condition).bind()
    except TypeError:
        return condition  # type: ignore[no-any-return]
    return lambda world: condition()
