"""What a level can say under `map`."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainValidator

from tumble.core.component import component
from tumble.core.values import File, Positive, is_number, listed


def _word(value: object) -> str:
    # Text is passed on as the same object, because a level's text knows its place in the file.
    if isinstance(value, str):
        return value
    if isinstance(value, int) and is_number(value):
        return str(value)
    raise ValueError(f"{value!r} is not a name or a whole number. Put it in quotes.")


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(_word, listed(value)))


def _legend(value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise ValueError('a legend pairs symbols with prefabs. Write it as {"#": wall, o: coin}.')
    return {_word(symbol): _entry(entry) for symbol, entry in value.items()}


def _entry(value: object) -> Any:
    if value == []:
        raise ValueError("a symbol needs at least one prefab. Write [floor, coin] for two in one cell.")
    parts = [part if isinstance(part, Mapping) else _word(part) for part in (value if type(value) is list else [value])]
    return parts if type(value) is list else parts[0]


def _rows(value: object) -> tuple[str, ...]:
    if not all(isinstance(text, str) for text in listed(value)):
        raise ValueError("rows are text. Write `rows: |`, then each row on a line of its own.")
    return tuple(listed(value))


def _sides(value: Any) -> Any:
    return (value, value) if is_number(value) else value


Word = Annotated[str, PlainValidator(_word, json_schema_input_type=str | int)]
Choices = Annotated[tuple[str, ...], PlainValidator(_words, json_schema_input_type=str | int | list[str | int])]
_Entry = str | dict[str, Any]
Legend = Annotated[dict[str, Any], PlainValidator(_legend, json_schema_input_type=dict[str, _Entry | list[_Entry]])]
Lines = Annotated[tuple[str, ...], PlainValidator(_rows, json_schema_input_type=str | list[str])]
Sides = Annotated[
    tuple[Positive, Positive],
    BeforeValidator(_sides, json_schema_input_type=Positive | tuple[Positive, Positive]),
]


@component
class MapSpec:
    """The level's layout: `rows` of symbols, or a `file` from Tiled or LDtk."""

    file: File | None = None
    """A map from Tiled (.tmx, .tmj) or LDtk (.ldtk)."""
    rows: Lines = ()
    """A picture of the level, with a symbol for each cell. "." and space are empty."""
    tile: Sides | None = None
    """The size of a cell of `rows`, in pixels: one number, or a width and a height. By default, 32."""
    legend: Legend = field(default_factory=dict)
    """Each symbol's prefab or entity, or a list. With a `file`, the prefab of a layer, class, IntGrid value or tile."""
    solid: Choices = ()
    """What bodies stop against in a `file`: layers, classes, IntGrid values, or tiles as `tileset/id`."""
    one_way: Choices = ()
    """What is solid only from above in a `file`, chosen as for `solid`."""
    front: Choices = ()
    """The layers of a `file` that are drawn in front of the level's entities. The rest are behind them."""
    ignore: Choices = ()
    """Properties and classes of a `file`'s objects that are not meant for Tumble."""
    level: Word | None = None
    """Which level of an LDtk file, by name or counted from 0. By default, the first."""

    def __post_init__(self) -> None:
        if (self.file is None) == (not self.rows):
            raise ValueError("a map needs either `rows` or a `file`, and not both")
        if self.file and self.tile:
            raise ValueError("a map's `file` has its own tile size. Remove `tile`.")
        if self.file and not all(isinstance(entry, str) for entry in self.legend.values()):
            raise ValueError("with a `file`, the legend takes only the name of one prefab each. Put these keys in one.")
        for key in ("solid", "one_way", "front", "ignore", "level"):
            if self.rows and getattr(self, key):
                raise ValueError(f"`{key}` is for a map's `file`. With `rows`, the prefabs say what cells do.")
