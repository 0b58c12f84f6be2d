"""Fields that are drawn at random for each entity, and are simple enough to be drawn straight into its record."""

from collections.abc import Callable
from operator import methodcaller
from random import Random
from struct import Struct
from typing import Any

from tumble.core.changes import Fields
from tumble.core.column import Column
from tumble.core.column_field import ColumnField
from tumble.core.kind import Kind
from tumble.core.pools import Pools
from tumble.core.variable import is_draw, is_fixed, number_draw

FieldDraw = tuple[int, int, int, Callable[..., None], Callable[[Random], Any]]
"""A column's index and size, the field's offset, the `pack_into` that stores it, and what draws it."""


def split_draws(kind: Kind, fields: Fields) -> tuple[Fields, list[FieldDraw]] | None:
    """The fixed fields and the drawn ones. None if a field is neither, or might fail its check."""
    if not isinstance(kind, Column):
        return None
    fixed, draws, known = {}, [], kind.by_name
    for name, value in fields.items():
        if name not in known:
            return None
        if is_fixed({name: value}):
            fixed[name] = value
        elif known[name].stands_alone and is_draw(value) and (draw := _draw(kind, known[name], value)):
            draws.append(draw)
        else:
            return None
    return fixed, draws


def _draw(column: Column, field: ColumnField, written: Any) -> FieldDraw | None:
    ((how, options),) = written.items()
    if column.codecs[field.name].pool or not isinstance(options, list | tuple) or not options:
        return None
    values = [field.quick(option) for option in options]
    if None in values:
        return None
    layout, offset = column.layouts[field.name]
    if how == "one_of":
        packed = [layout.pack(*column.codecs[field.name].scalars(value, Pools())) for value in values]
        return column.index, column.size, offset, Struct(f"{layout.size}s").pack_into, methodcaller("choice", packed)
    if layout.format in ("d", "i") and (draw := number_draw(options, column.continuous[field.name])):
        return column.index, column.size, offset, layout.pack_into, draw
    return None


def draw_fields(columns: list[memoryview], row: int, draws: list[FieldDraw], random: Random) -> None:
    for index, size, offset, pack_into, draw in draws:
        pack_into(columns[index], row * size + offset, draw(random))
