"""Darkness, and the lights that thin it."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, PlainValidator, ValidationInfo, WithJsonSchema

from tumble.core.basics import Position
from tumble.core.column import column_of
from tumble.core.component import column
from tumble.core.errors import GameError, unknown
from tumble.core.values import WHITE, Color, Fraction, Length, Pair, is_number, scope_of
from tumble.core.variable import fill, is_binding


@column(bit=49)
class Light:
    """A soft pool of light round the entity's centre. It shows in a level with `darkness`."""

    NEEDS = (Position,)
    radius: Length = 80.0
    """Where it has faded to nothing, in pixels."""
    color: Color = WHITE
    """What it lights takes on this colour."""
    strength: Annotated[float, Field(ge=0, le=100)] = 1.0
    """Less is dimmer. More widens the bright middle."""
    flicker: Fraction = 0.0
    """How much of its radius comes and goes, as a flame's does. Try 0.1."""
    offset: Pair = (0.0, 0.0)
    """How far it is shifted from the centre."""


LIGHT = column_of(Light)


def _darkness(value: Any, info: ValidationInfo) -> float | str:
    if is_number(value) and 0 <= value <= 1:
        return float(value)
    if not is_binding(value):
        raise ValueError(f'{value!r} is not a darkness. Write a number from 0 to 1, or a var: "{{night}}".')
    known = scope_of(info).known.get("var")
    if known is not None and value[1:-1] not in known:
        raise ValueError(unknown("var", value[1:-1], known))
    return str(value)


_SCHEMA = {"anyOf": [{"type": "number", "minimum": 0, "maximum": 1}, {"type": "string", "pattern": r"^\{\w+\}$"}]}
Darkness = Annotated[float | str, PlainValidator(_darkness), WithJsonSchema(_SCHEMA)]
"""From 0 to 1, or `{var}`."""


def darkness_now(darkness: Darkness, values: Mapping[str, Any]) -> float:
    """A var may stray past 0 or 1, or be true or false."""
    value = fill(darkness, values)
    if not (is_number(value) or isinstance(value, bool)):
        raise GameError(f"darkness follows {darkness}, which is {value!r}. Give that var a number from 0 to 1.")
    return max(0.0, min(1.0, float(value)))
