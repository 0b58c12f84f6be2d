"""The types of component fields: what each accepts in YAML or Python, and what it becomes."""

import math
import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Context, Decimal
from functools import lru_cache
from pathlib import Path
from sys import intern
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo, WithJsonSchema

from tumble.core import colors
from tumble.core.errors import Place, unknown
from tumble.core.files import find_file
from tumble.core.keys import KEYS, key_named

TICKS = re.compile(r"(\d{1,9}) *ticks?")
MAX_COUNT = 2**31 - 1
MAX_SECONDS = MAX_COUNT / 1000
_MOST_REMEMBERED = 1024
T = TypeVar("T")
_NUMBERS, _SEQUENCES = (int, float), (tuple, list)
_CHANNEL = {level: level for level in range(256)}
"""Also turns 255.0 into 255."""


@dataclass(frozen=True)
class Scope:
    """What validating a value needs to know about its level: pydantic's `context`."""

    tick_rate: int = 60
    folder: Path = Path()
    known: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The names that exist, by sort: "name or tag", "prefab", "action", "var". A sort left out is not checked."""
    kinds: Mapping[str, Any] = field(default_factory=dict)
    """The level's components, by key."""
    remembered: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """Results of slow checks, which hold until the level is read again."""

    def remember(self, key: Hashable, result: T) -> T:
        if len(self.remembered) >= _MOST_REMEMBERED:
            self.remembered.clear()
        self.remembered[key] = result
        return result


def scope_of(info: ValidationInfo) -> Scope:
    return info.context if isinstance(info.context, Scope) else Scope()


def is_number(value: object) -> bool:
    return isinstance(value, _NUMBERS) and type(value) is not bool and abs(value) < 1e300


_DECIMAL = Context(prec=40)


def decimal_sum(a: float, b: float, binary: bool) -> float:
    """In binary, ten tenths do not make 1, and a rule that waits for 1 would never run."""
    total = a + b
    return total if binary or not isinstance(total, float) else float(_DECIMAL.add(Decimal(str(a)), Decimal(str(b))))


def to_ticks(seconds: float, tick_rate: int) -> int:
    """The nearest whole number of ticks."""
    return math.floor(seconds * tick_rate + 0.5)


def to_seconds(duration: object, tick_rate: int) -> float:
    if isinstance(duration, str) and (match := TICKS.fullmatch(duration.strip())):
        return int(match[1]) / tick_rate
    if isinstance(duration, int | float) and is_number(duration) and 0 <= duration < MAX_SECONDS:
        return float(duration)
    raise ValueError(f"{duration!r} is not a duration. Write seconds (0.5) or whole ticks (8 ticks).")


@lru_cache(1024)
def _named_color(name: str) -> tuple[int, int, int, int]:
    if name.lower() in ("none", "transparent"):
        return (0, 0, 0, 0)
    if (written := colors.channels(name)) and max(written) < 256:
        return to_color(written)
    if name.startswith("#"):
        raise ValueError(f'{name!r} is not a colour. Write six hex digits: "#ff8800".')
    raise ValueError(unknown("colour", name, colors.NAMES))


def to_color(value: object) -> tuple[int, int, int, int]:
    """Red, green, blue and alpha, 0 to 255, from a CSS name, "#rrggbb" or a list of numbers."""
    if isinstance(value, _SEQUENCES) and len(value) in (3, 4):
        red, green, blue, alpha = value if len(value) == 4 else (*value, 255)
        if type(red) is type(green) is type(blue) is type(alpha) is int or all(map(is_number, value)):
            try:
                return _CHANNEL[red], _CHANNEL[green], _CHANNEL[blue], _CHANNEL[alpha]
            except KeyError:
                pass
    elif isinstance(value, str):
        return _named_color(str(value))
    raise ValueError(f'{value!r} is not a colour. Write a name, "#rrggbb", or [r, g, b] from 0 to 255.')


class Asset(str):
    """The absolute path of a file that a level uses."""

    __slots__ = ()

    def __repr__(self) -> str:
        # Digests hash the repr, and must not depend on where the game is installed.
        return repr(Path(self).name)


def _asset(value: object, info: ValidationInfo) -> Asset:
    if isinstance(value, Asset):
        return value
    if not isinstance(value, str | Path):
        raise ValueError(f"{value!r} is not a file name")
    # Text from a level knows its own file, which may be an include in another folder.
    place = getattr(value, "place", None)
    scope = scope_of(info)
    key = (str(value), place.file.parent if place else scope.folder)
    return scope.remembered.get(key) or scope.remember(key, Asset(find_file(*key)))


class LevelPath(Asset):
    """A level's or a map's file, perhaps with `#` and a level of that LDtk world. Or such a level's name alone."""

    place: Place


def split_level_name(name: str) -> tuple[str, str | None]:
    file, _, part = name.rpartition("#")
    return (file, part) if file.lower().endswith(".ldtk") else (name, None)


def _with_vars(value: object, info: ValidationInfo) -> str:
    if not isinstance(value, str | Path):
        raise ValueError(f"{value!r} is not a name. Put it in quotes.")
    known = scope_of(info).known.get("var")
    for name in re.findall(r"\{(\w+)[:}]", str(value)) if not isinstance(value, Asset) else ():
        if known is not None and name not in known:
            raise ValueError(unknown("var", name, known))
    return value if isinstance(value, str) else str(value)


def _reference(sort: str) -> AfterValidator:
    def check(name: str, info: ValidationInfo) -> str:
        known = scope_of(info).known.get(sort)
        if known is None or name in known:
            return intern(str(name))
        if sort != "action":
            raise ValueError(unknown(sort, name, known))
        if key := key_named(name):
            return key
        raise ValueError(unknown("action or key", name, {*known, *KEYS}))

    return AfterValidator(check)


def _key(name: str) -> str:
    if key := key_named(name):
        return key
    raise ValueError(unknown("key", name, KEYS))


def _pair(value: Any) -> Any:
    if isinstance(value, Mapping) and value.keys() <= {"x", "y"}:
        return (value.get("x", 0.0), value.get("y", 0.0))
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping) and len(pair := tuple(value)) == 2:
        return pair
    raise ValueError(f"{value!r} is not a pair of numbers. Write it as [x, y].")


def listed(value: Any) -> Any:
    """Lets one item stand for a list of one."""
    return value if isinstance(value, list | tuple | set | frozenset) else [value]


def _duration(value: object, info: ValidationInfo) -> float:
    return to_seconds(value, scope_of(info).tick_rate)


_ONE_OR_MANY = BeforeValidator(listed, json_schema_input_type=str | list[str])
_CHANNELS = {"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 255}}
_COLOR_SCHEMA = {"anyOf": [{"type": "string"}, _CHANNELS | {"minItems": 3, "maxItems": 4}], "title": "colour"}
_TICKS_SCHEMA = {"type": "string", "pattern": f"^{TICKS.pattern}$"}
_DURATION_SCHEMA = {"anyOf": [{"type": "number", "minimum": 0}, _TICKS_SCHEMA], "title": "duration"}

if TYPE_CHECKING:
    Written: TypeAlias = T | Any
    """A type as it is read. Type checkers let it be written in any form, as "red" is for a colour."""
else:
    Written = Annotated[T, "written"]

Length = Annotated[float, Field(ge=0)]
Positive = Annotated[float, Field(gt=0)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Whole = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]
Truthy = Annotated[Written[bool], BeforeValidator(lambda value: bool(value) if is_number(value) else value)]
"""True or false, or a number, so that it can be bound to a var that counts."""
Pair = Annotated[Written[tuple[float, float]], BeforeValidator(_pair)]
Size = Annotated[Written[tuple[Length, Length]], BeforeValidator(_pair)]
Factors = Annotated[
    Written[tuple[float, float]],
    BeforeValidator(
        lambda value: (value, value) if is_number(value) else _pair(value),
        json_schema_input_type=float | tuple[float, float],
    ),
]
"""An x and a y, or one number for both."""
Bounds = tuple[float, float, float, float]
"""Left, top, right, bottom."""
Duration = Annotated[Written[float], PlainValidator(_duration), WithJsonSchema(_DURATION_SCHEMA)]
"""Seconds. A level may also write `8 ticks`."""
Color = Annotated[Written[tuple[int, int, int, int]], PlainValidator(to_color), WithJsonSchema(_COLOR_SCHEMA)]
File = Annotated[Written[Asset], PlainValidator(_asset), WithJsonSchema({"type": "string", "title": "file"})]
WithVars = Annotated[str, PlainValidator(_with_vars), WithJsonSchema({"type": "string"})]
"""Text whose `{vars}` a deed fills in when it runs."""
LevelName = Annotated[LevelPath | str, PlainValidator(_with_vars), WithJsonSchema({"type": "string", "title": "file"})]
"""Where play may go. It is checked with the level that names it, but is no part of that."""
Key = Annotated[str, AfterValidator(_key)]
Action = Annotated[str, _reference("action")]
Who = Annotated[str, _reference("name or tag")]
PrefabName = Annotated[str, _reference("prefab")]
VarName = Annotated[str, _reference("var")]
Words = Annotated[Written[tuple[str, ...]], _ONE_OR_MANY]
Whos = Annotated[Written[tuple[Who, ...]], _ONE_OR_MANY]
VarNames = Annotated[tuple[VarName, ...], _ONE_OR_MANY]
Keys = Annotated[tuple[Key, ...], _ONE_OR_MANY]

CLEAR: Color = (0, 0, 0, 0)
WHITE: Color = (255, 255, 255, 255)
BLACK: Color = (0, 0, 0, 255)
