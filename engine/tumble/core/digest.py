"""A hash of a simulation's state that is the same in every process.

Stored replays hold digests, so the names that go into one can never change. A class that has been renamed gives its
first name as `DIGEST_NAME`. Its `DIGEST_KEYS` maps a renamed field to its first name, or to None to leave it out.
A column's `ENTITY_IDS` names the fields that hold one.
"""

import dataclasses
import enum
import hashlib
from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from numbers import Number
from pathlib import PurePath
from random import Random
from typing import Any

import numpy as np

from tumble.core.column import ALIVE, COLUMNS, Column
from tumble.core.entity import Entity
from tumble.core.errors import NotFound
from tumble.core.field_checks import is_own
from tumble.core.kind import snake_case
from tumble.core.store import Records, Store
from tumble.core.vector import Vec
from tumble.core.world import BaseWorld

_PLAIN = {int, bool, str, type(None)}
_VALUES = (int, float, str, tuple)


def canonical(value: Any, within: tuple[int, ...] = ()) -> str:
    """Text for a value that owes nothing to hash seeds or addresses."""
    cls: Any = type(value)
    if cls in _PLAIN:
        return repr(value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(int(value)) if value.is_integer() else repr(value)
    if _is_only_a_dataclass(cls):
        return "..." if id(value) in within else _dataclass(value, (*within, id(value)))
    if isinstance(value, str | Number | bytes | bytearray | range | enum.Enum):
        return repr(value)
    if isinstance(value, Entity):
        return f"#{value.digest_id}"
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return f"{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
    if isinstance(value, Random):
        return canonical(np.array(value.getstate()[1], np.uint32))
    if id(value) in within or isinstance(value, BaseWorld):
        return "..."
    if _has_gone(value):
        return "gone"
    within = (*within, id(value))
    if isinstance(value, list | tuple | deque | Vec | np.ndarray):
        return f"[{','.join(canonical(item, within) for item in value)}]"
    if isinstance(value, set | frozenset):
        return f"{{{','.join(sorted(canonical(item, within) for item in value))}}}"
    if isinstance(value, Mapping):
        return canonical({f"{canonical(key, within)}:{canonical(item, within)}" for key, item in value.items()})
    if callable(value) and hasattr(value, "__qualname__"):
        return str(value.__qualname__)
    if dataclasses.is_dataclass(value):
        return _dataclass(value, within)
    if isinstance(value, PurePath):
        return repr(value.name)
    return _name(type(value)) + canonical(object.__getstate__(value) or {}, within)


@lru_cache(maxsize=256)
def _is_only_a_dataclass(cls: type) -> bool:
    """Most components are, and none of the other tests need be made of them."""
    bases = cls.__mro__[:-1]
    return bool(bases) and all(
        dataclasses.is_dataclass(base) and vars(base).keys().isdisjoint(("__call__", "_plain")) for base in bases
    )


@lru_cache(maxsize=256)
def _fields_of(cls: type) -> list[tuple[str, str, object]]:
    """The key, name and default of each field that is part of the state."""
    # The engine's own classes mark with `repr=False` what is no part of the state. A game's may mean only tidiness.
    fields = (field for field in dataclasses.fields(cls) if field.repr or is_own(cls))
    return [(repr(key), field.name, field.default) for field in fields if (key := _key(cls, field.name))]


def _dataclass(value: Any, within: tuple[int, ...]) -> str:
    """As a mapping of its fields. Defaults are left out, so that giving it a new field does not spoil old replays."""
    cls: Any = type(value)
    shown = [
        repr(f"{key}:{canonical(part, within)}")
        for key, name, default in _fields_of(cls)
        if (part := getattr(value, name, None)) is not default and not (isinstance(part, _VALUES) and part == default)
    ]
    return f"{_name(cls)}{{{','.join(sorted(shown))}}}"


def _name(cls: type) -> str:
    return getattr(cls, "DIGEST_NAME", cls.__name__)


def _key(cls: type, field: str) -> str | None:
    return getattr(cls, "DIGEST_KEYS", {}).get(field, field)  # type: ignore[no-any-return]


def _has_gone(value: Any) -> bool:
    """Whether it is a live vector or built-in component that its entity no longer has, or that has no entity."""
    try:
        return hasattr(type(value), "_plain") and value._plain not in value._owner
    except NotFound:
        return True


def _column_parts(column: Column, records: Records, store: Store) -> list[str]:
    parts, pools = [], store.pools
    defaults = {f.name: f.default for f in getattr(column.type, "__dataclass_fields__", {}).values()}
    for key, name in sorted((key, name) for name in column.codecs if (key := _key(column.type, name))):
        codec, default = column.codecs[name], defaults.get(name, dataclasses.MISSING)
        blank = (0,) * len(codec.slots) if default is dataclasses.MISSING else codec.scalars(default, pools)
        for (slot, dtype), usual in zip(codec.slots, blank, strict=True):
            # Adding zero turns -0.0 into 0.0.
            values = records[slot] + 0.0 if dtype == "f8" else records[slot]
            if values.tobytes() == np.array(usual, dtype).tobytes() * len(values):
                continue
            if name in getattr(column.type, "ENTITY_IDS", ()):
                values = np.where(values, store.id_gaps.all_for_digest(values), 0).astype(np.int32)
            elif codec.pool:
                # Pool numbers depend on what the world has held before.
                numbers, places = np.unique(values, return_inverse=True)
                texts = [canonical(pools[codec.pool].values[number]) for number in numbers]
                parts += sorted(set(texts))
                values = np.unique(texts, return_inverse=True)[1][places].astype(np.int64)
            parts += [key + slot.removeprefix(name), canonical(values)]
    return parts


def digest(store: Store, rest: object) -> str:
    rows, id_at = store.having(ALIVE), store.id_gaps.all_for_digest(store.ids[: store.size])
    id_at[list(store.tile_layers)] = [layer.digest_id for layer in store.tile_layers.values()]
    # A tile that has been given a row has a serial below 0.
    id_at = np.where(store.serials[: store.size] < 0, store.serials[: store.size], id_at)
    rows = rows[id_at[rows].argsort()]
    ids, masks = id_at[rows], store.mask[rows]
    parts = [canonical(rest), canonical(ids), canonical({name: id_at[row] for name, row in store.named.items()})]
    columns = {snake_case(_name(column.type)): column for column in COLUMNS}
    for key, column in sorted(columns.items()):
        if store.used & column.bit and (has := masks & column.bit != 0).any():
            records = store.arrays[column.index][rows[has]]
            parts += [key, canonical(ids[has]), *_column_parts(column, records, store)]
    parts += sorted(
        f"{id_at[row]} {canonical(component)}"
        for table in store.objects.values()
        for row, component in table.items()
        if store.mask_at[row]
    )
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]
