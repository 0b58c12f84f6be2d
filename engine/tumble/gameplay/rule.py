"""What a rule is: when something happens, if the vars allow, do some things."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, Protocol

from tumble.core.component import component
from tumble.core.entity import Entity
from tumble.core.errors import GameError, Place
from tumble.core.values import Action, Duration, VarName, Who, is_number
from tumble.core.variable import fill

if TYPE_CHECKING:
    from tumble.gameplay.world import World

Side = Literal["left", "right", "top", "bottom"]
Value = bool | int | float | str
Cast = Mapping[str, list[Entity]]
"""The entities of an event, by the word that the rule's `when` used for each."""


@component
class Range:
    """Limits on a var. Each is a number, or another var or setting: `"{name}"`."""

    at_least: float | str | None = None
    """The least that it may be."""
    at_most: float | str | None = None
    """The most that it may be."""
    above: float | str | None = None
    """It must be more than this: `{score: {above: "{best}"}}`."""
    below: float | str | None = None
    """It must be less than this."""

    @property
    def ends(self) -> list[float | str | None]:
        return [self.at_least, self.at_most, self.above, self.below]


Condition = dict[VarName, Range | Value]
_COMPARISONS = (operator.ge, operator.le, operator.gt, operator.lt)


def holds(condition: Condition, values: Mapping[str, Any]) -> bool:
    for name, wanted in condition.items():
        value = values[name]
        if not isinstance(wanted, Range):
            if value != fill(wanted, values):
                return False
            continue
        for compare, end in zip(_COMPARISONS, wanted.ends, strict=True):
            if end is None:
                continue
            limit = fill(end, values)
            if not all(is_number(number) or isinstance(number, bool) for number in (value, limit)):
                raise GameError(f"{name} is {value!r} here, and its limit {limit!r}, but only numbers compare")
            if not compare(value, limit):
                return False
    return True


@component
class When:
    """The event that sets a rule off. It has one of these words, and perhaps `side` or `as_one`."""

    touch: tuple[Who, Who] | None = None
    """Two things begin to touch."""
    touching: tuple[Who, Who] | None = None
    """Two things touch: each tick that they do."""
    untouch: tuple[Who, Who] | None = None
    """Two things stop touching."""
    press: Action | None = None
    """An action or key is pressed."""
    click: Who | None = None
    """A thing is clicked. Where several overlap, it is the newest."""
    exit: Who | None = None
    """A thing passes wholly out of the level, or out of the bounds of its `edges`."""
    crush: Who | None = None
    """A moving solid starts to squeeze a body against something."""
    jump: Who | None = None
    """A thing jumps."""
    hurt: Who | None = None
    """A thing loses health."""
    spawned: Who | None = None
    """A thing is spawned, by a spawner, a rule or a system. The level's own entities do not count."""
    destroyed: Who | None = None
    """A thing is destroyed."""
    every: Duration | None = None
    """This much time has passed, again and again."""
    none: Who | None = None
    """The last of these things has gone, and the same event or its `destroyed` rules have made no other."""
    var: Condition | None = None
    """The vars come to have these values, if only for part of a tick. Written like `if`."""
    start: bool = False
    """The level starts or restarts. Written `when: start`."""
    side: Side | None = None
    """For a touch, the side of the second thing that the first must meet. For `exit`, the level's side."""
    as_one: bool = False
    """For a touch, counts all of the second sort as one thing: a lake of lava tiles is entered once."""

    def __post_init__(self) -> None:
        given = [f.name for f in fields(self) if getattr(self, f.name) is not f.default]
        words = [name for name in given if name not in ("side", "as_one")]
        if len(words) != 1:
            found = f"both {words[0]} and {words[1]}" if words else "none"
            raise ValueError(f"`when` needs exactly one event, such as touch or press, but has {found}")
        self.word = words[0]
        if self.side and self.word not in ("touch", "touching", "untouch", "exit"):
            raise ValueError(f"`side` goes with a touch or an exit, not with {self.word}")
        if self.as_one and "touch" not in self.word:
            raise ValueError(f"`as_one` goes with a touch, not with {self.word}")

    @property
    def subject(self) -> Any:
        """What follows the word."""
        return getattr(self, self.word)


class Deed(Protocol):
    """One item of a rule's `do`."""

    def run(self, world: World, cast: Cast) -> None: ...


@dataclass(frozen=True, eq=False)
class Rule:
    when: When
    deeds: tuple[Deed, ...]
    condition: Condition | None = None
    place: Place | None = None
