"""Declaring components, and building them from plain data."""

from __future__ import annotations

import dataclasses
import re
import struct
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform, get_type_hints

import numpy as np
from pydantic import ConfigDict, TypeAdapter, ValidationError

from tumble.core.errors import GameError, unknown
from tumble.core.fields import Codec, codec_for
from tumble.core.values import Scope
from tumble.core.variable import has_braces, is_draw
from tumble.core.vector import Vec

if TYPE_CHECKING:
    from tumble.core.store import Store

C = TypeVar("C")
CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False, arbitrary_types_allowed=True)
ALIVE = 1
"""The bit of an entity's mask that is set while it lives. Each column has one of the others."""
PAIR = "[x, y]"
"""Among a vector's fields, a `one_of` or a var that gives x and y together."""
COLUMNS: list[Column] = []


class Kind:
    """What the engine knows about one type of component."""

    bit = 0

    def __init__(self, cls: type[Any]) -> None:
        self.type = cls
        self.key = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__).lower()
        self.fields: tuple[str, ...] = ("x", "y") if issubclass(cls, Vec) else ()
        if dataclasses.is_dataclass(cls):
            self.fields = tuple(field.name for field in dataclasses.fields(cls) if field.init)
        self.needs: int = 0
        """The bits of the columns that an entity with this component is given as well."""
        for needed in getattr(cls, "NEEDS", ()):
            self.needs |= kind_of(needed).bit | kind_of(needed).needs

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)

    def expand(self, written: Any) -> dict[str, Any] | None:
        """The fields that a short form stands for, or None for no component.

        `true` is the defaults and `false` is no component, unless the first field is itself true or false.
        Any other value that is not a mapping of fields is the first field.
        """
        if isinstance(written, self.type):
            return {name: getattr(written, name) for name in self.fields}
        if isinstance(written, Mapping) and not written.keys() & {"between", "one_of"} - set(self.fields):
            return dict(written)
        if isinstance(written, bool) and not (self.fields and self.hints.get(self.fields[0]) is bool):
            return {} if written else None
        if issubclass(self.type, Vec):
            if isinstance(written, list | tuple | Vec | np.ndarray) and len(written) == 2:
                return {"x": written[0], "y": written[1]}
            if is_draw(written) and "between" in written:
                raise GameError(f"{self.key} draws x and y one by one: [{{between: [0, 9]}}, {{between: [0, 9]}}].")
            if is_draw(written) or (isinstance(written, str) and has_braces(written)):
                return {PAIR: written}
            raise self._not_a_pair(written)
        if not self.fields:
            raise GameError(f"{self.key} has no fields. Write `{self.key}: true`.")
        return {self.fields[0]: written}

    def spread(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Drawn and filled fields, with x and y in place of a PAIR. One that is also given by itself wins."""
        if PAIR not in fields:
            return fields
        pair = self.expand(fields[PAIR])
        if not pair or pair.keys() != {"x", "y"}:
            raise self._not_a_pair(fields[PAIR])
        return pair | {name: value for name, value in fields.items() if name != PAIR}

    def _not_a_pair(self, written: Any) -> GameError:
        return GameError(f"{self.key}: {written!r} is not a pair of numbers. Write it as [x, y].")

    @cached_property
    def hints(self) -> dict[str, Any]:
        if issubclass(self.type, Vec):
            return {"x": float, "y": float}
        return get_type_hints(self.type, include_extras=True)

    def build(self, fields: Mapping[str, Any], scope: Scope) -> Any:
        """A checked component."""
        try:
            return self.adapter.validate_python(fields, context=scope)
        except ValidationError as error:
            first = error.errors()[0]
            path = ".".join(map(str, (self.key, *first["loc"])))
            if first["type"] == "unexpected_keyword_argument":
                raise GameError(unknown(f"{self.key} field", first["loc"][-1], self.fields)) from None
            raise GameError(f"{path}: {first['msg'].removeprefix('Value error, ')}") from None


class Column(Kind):
    """A type of component that is stored in a NumPy array of records, one for each entity."""

    def __init__(self, cls: type[Any], state: Mapping[str, Any]) -> None:
        super().__init__(cls)
        self.bit = ALIVE << (len(COLUMNS) + 1)
        self.index = len(COLUMNS)
        hints = {name: self.hints[name] for name in self.fields} | dict(state)
        self.codecs: dict[str, Codec] = {name: codec_for(name, hint) for name, hint in hints.items()}
        slots = [slot for codec in self.codecs.values() for slot in codec.slots] or [("unused", "u1")]
        # np.record lets a kernel say `column[row].x` when it runs uncompiled too.
        self.dtype = np.dtype((np.record, np.dtype(slots, align=True)))
        self.size = self.dtype.itemsize
        self._blank_state = (0,) * (len(slots) - sum(len(self.codecs[name].slots) for name in self.fields))
        COLUMNS.append(self)

    def encode(self, component: Any) -> tuple[Any, ...]:
        """The record for a checked component, with its state at zero."""
        record: tuple[Any, ...] = ()
        for name in self.fields:
            record += self.codecs[name].encode(getattr(component, name))
        return record + self._blank_state

    @cached_property
    def default(self) -> bytes:
        return np.array([self.encode(self.type())], self.dtype).tobytes()

    @cached_property
    def _layouts(self) -> dict[str, tuple[struct.Struct, int]]:
        """Each field's bytes within a record. Unpacking them is several times as fast as going through NumPy."""
        offsets: Any = self.dtype.fields
        return {
            name: (struct.Struct("".join(np.dtype(d).char for _, d in codec.slots)), offsets[codec.slots[0][0]][1])
            for name, codec in self.codecs.items()
        }

    def read(self, store: Store, row: int, name: str) -> Any:
        layout, offset = self._layouts[name]
        return self.codecs[name].decode(layout.unpack_from(store.bytes[self.index], row * self.size + offset))

    def write(self, store: Store, row: int, name: str, value: Any) -> None:
        layout, offset = self._layouts[name]
        layout.pack_into(store.bytes[self.index], row * self.size + offset, *self.codecs[name].encode(value))

    def pool(self, name: str) -> list[Any]:
        """The values that the numbers in a pooled field stand for."""
        pool = self.codecs[name].pool
        assert pool is not None
        return pool.values


@cache
def columns_in(mask: int) -> tuple[Column, ...]:
    return tuple(column for column in COLUMNS if mask & column.bit)


def kind_of(cls: type[Any]) -> Kind:
    """The Kind of any class. A handle onto a column has the Kind of its component."""
    kind: Kind | None = cls.__dict__.get("__kind__")
    if kind is None:
        kind = cls.__kind__ = Kind(cls)
    return kind


def column_of(cls: type[Any]) -> Column:
    kind = kind_of(cls)
    assert isinstance(kind, Column)
    return kind


def is_component(value: object) -> bool:
    """Whether this is a class declared with `@component` or `@column`."""
    return isinstance(value, type) and "__component__" in value.__dict__


@dataclass_transform()
def component(cls: type[C]) -> type[C]:
    """Makes a dataclass that a level can use as a key: `HomingMissile` is `homing_missile`."""
    if not issubclass(cls, Vec) and "__dataclass_fields__" not in cls.__dict__:
        cls = dataclasses.dataclass(cls)
    cls.__pydantic_config__ = CONFIG  # type: ignore[attr-defined]
    cls.__component__ = True  # type: ignore[attr-defined]
    return cls


@dataclass_transform()
def column(**state: Any) -> Callable[[type[C]], type[C]]:
    """Makes a built-in component that is stored in a column, with `state` fields that only kernels write."""

    def declare(cls: type[C]) -> type[C]:
        cls = component(cls)
        cls.__kind__ = Column(cls, state)  # type: ignore[attr-defined]
        return cls

    return declare
