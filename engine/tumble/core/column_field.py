"""One field of a column: how a value for it is checked and stored, and what else a write to it calls for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from tumble.core.column import Column
from tumble.core.field_checks import Check, check_for
from tumble.core.kind import Kind
from tumble.core.pools import Pools
from tumble.core.quick_checks import QuickCheck, quick_check
from tumble.core.vector import Vec

Writer = Callable[[Any, int, Any, Pools], None]
"""Puts a checked value in the record that starts at this offset of a buffer."""


class ColumnField:
    def __init__(self, column: Column, name: str) -> None:
        cls, hint = column.type, column.hints[name]
        self.column, self.name = column, name
        self.quick, self.write = quick_check(hint), _writer(column, name)
        self.check: Check
        """As a level's value is checked, so text may stand for a number."""
        if issubclass(cls, Vec):
            self.check = lambda value, scope: getattr(column.build({name: value}, scope), name)
        else:
            self.check = check_for(cls, f"{column.key}.{name}", name, hint, takes_quotes=True)
        self.is_plain = name in column.plain
        """Whether nothing is worked out from it."""
        self.is_joint = hasattr(cls, "__post_init__") and name in getattr(cls, "JOINT_FIELDS", column.fields)
        """Whether `__post_init__` has to pass it."""
        self.displaces = [old for new, old in column.rivals if new == name]
        self.stands_alone = self.is_plain or not (self.is_joint or self.displaces or column.on_write)
        """Whether a write to it changes nothing else, and depends on nothing else."""


def _writer(column: Column, name: str) -> Writer:
    (layout, offset), codec = column.layouts[name], column.codecs[name]
    pack, encode, pool = layout.pack_into, codec.encode, codec.pool
    if pool:
        return lambda buffer, start, value, pools: pack(buffer, start + offset, pools[pool].number(value))
    if not codec.is_verbatim:
        return lambda buffer, start, value, pools: pack(buffer, start + offset, *encode(value))
    if len(codec.slots) > 1:
        return lambda buffer, start, value, pools: pack(buffer, start + offset, *value)
    return lambda buffer, start, value, pools: pack(buffer, start + offset, value)


@cache
def fields_in(column: Column) -> dict[str, ColumnField]:
    return {name: ColumnField(column, name) for name in column.fields}


@cache
def plain_checks(kind: Kind | None) -> dict[str, QuickCheck]:
    """By name, those of a column's plain fields."""
    return {name: fields_in(kind)[name].quick for name in kind.plain} if isinstance(kind, Column) else {}
