"""Declaring components, and building them from plain data."""

from __future__ import annotations

import copy
import ctypes
import dataclasses
import inspect
import re
import struct
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from types import GenericAlias
from typing import (
    Annotated,
    Any,
    Generic,
    Protocol,
    TypeVar,
    TypeVarTuple,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from pydantic import ConfigDict, TypeAdapter, ValidationError

from tumble.core.errors import GameError, unknown
from tumble.core.field_checks import Check, check_for, guard, is_own, refusal
from tumble.core.fields import Codec, codec_for
from tumble.core.pools import Pool, Pools
from tumble.core.values import Scope
from tumble.core.variable import DRAWS, is_binding, is_draw
from tumble.core.vector import Vec
from tumble.kernels.signature import ArrayType

C = TypeVar("C")
Components = TypeVarTuple("Components")
CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False, arbitrary_types_allowed=True)
ALIVE = 1
"""The bit of an entity's mask that is set while it lives. Each column has one of the others."""
WHOLE = "(whole)"
"""Among a component's fields, a draw or a var that gives a form of the whole component, such as `false` or a pair.

It overrides the fields before it, and those after it override it.
"""
COLUMNS: list[Column] = []


def types_in(hint: Any) -> Iterator[Any]:
    """The plain types that a hint is made of."""
    parts = get_args(hint)[:1] if get_origin(hint) is Annotated else get_args(hint)
    for part in parts:
        yield from types_in(part)
    if not parts:
        yield hint


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


class Kind:
    """What the engine knows about one type of component.

    Its class may have:

        NEEDS       the columns that come with it. Having this at all has it checked and copied when added from Python
        RIVALS      pairs of a field and another that giving it clears
        TRUE_MEANS  the value of its first field that a plain `true` stands for
        ANY_TEXT    true if its `str` fields take any text, so that bound ones need no check
        PLAIN_FIELDS  those that nothing is worked out from, so that a write to one needs no `on_write`
        ACTUAL      for fields whose default is None, functions of the store and the row that give the value in effect
        UNCHANGING  true if snapshots can share it
        on_write    a function of the store and the row, called when it is added or its fields are set as a level would
        on_remove   the same, called before it is taken away
    """

    bit = 0

    def __init__(self, cls: type[Any]) -> None:
        self.type = cls
        self.key = snake_case(cls.__name__)
        self.fields: tuple[str, ...] = ("x", "y") if issubclass(cls, Vec) else ()
        if dataclasses.is_dataclass(cls):
            self.fields = tuple(field.name for field in dataclasses.fields(cls) if field.init)
        self.short = self.fields if issubclass(cls, Vec) else self.fields[:1]
        """The fields that a short form gives."""
        self.rivals: tuple[tuple[str, str], ...] = getattr(cls, "RIVALS", ())
        self.needs: int = 0
        """The bits of the columns that an entity with this component is given as well."""
        for needed in getattr(cls, "NEEDS", ()):
            self.needs |= kind_of(needed).bit | kind_of(needed).needs

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)

    @cached_property
    def checks(self) -> dict[str, Check]:
        """For each field by itself."""
        try:
            hints = self.hints
        except NameError:  # A game's class may name types that are local to a function.
            hints = {}
        names = [field.name for field in dataclasses.fields(self.type)]
        return {name: check_for(self.type, f"{self.key}.{name}", name, hints.get(name, Any)) for name in names}

    def expand(self, written: Any) -> dict[str, Any] | None:
        """The fields that a short form stands for, or None for no component.

        `true` is the defaults and `false` is no component, unless the first field is itself true or false.
        Any other value that is not a mapping of fields is the first field.
        """
        if type(written) is dict and DRAWS.isdisjoint(written):
            return dict(written)
        return {WHOLE: written} if self._is_open(written) else self.fields_of(written)

    def _is_open(self, written: Any) -> bool:
        """Whether it is a draw or a var that may turn out to be more than the first field."""
        if type(written) in (int, float, list, tuple):
            return False
        if is_binding(written):
            return self._takes_switches
        if not is_draw(written) or not written.keys().isdisjoint(self.fields):
            return False
        options = written.get("one_of")
        return issubclass(self.type, Vec) or (isinstance(options, list | tuple) and any(map(self._is_form, options)))

    def _is_form(self, option: Any) -> bool:
        if isinstance(option, Mapping) and not is_draw(option):
            return option.keys() <= set(self.fields)
        return self._takes_switches if isinstance(option, bool) else self._is_open(option)

    @cached_property
    def _takes_switches(self) -> bool:
        """Whether a var that is true or false could only be meant for the component, and not for its first field."""
        types = types_in(self.hints[self.fields[0]]) if self.fields else ()
        return not any(t in (Any, object) or (isinstance(t, type) and issubclass(t, bool | str)) for t in types)

    def fields_of(self, written: Any) -> dict[str, Any] | None:
        """As `expand`, for what has no draws or vars."""
        if isinstance(written, self.type):
            plain = copy.copy(written) if self.bit else written
            return {name: getattr(plain, name) for name in self.fields}
        if isinstance(written, Mapping) and not written.keys() & DRAWS.difference(self.fields):
            return dict(written)
        if isinstance(written, bool) and not (self.fields and self.hints.get(self.fields[0]) is bool):
            meaning = getattr(self.type, "TRUE_MEANS", None)
            return ({self.fields[0]: meaning} if meaning else {}) if written else None
        if issubclass(self.type, Vec):
            if isinstance(written, list | tuple | Vec | np.ndarray) and len(written) == 2:
                return {"x": written[0], "y": written[1]}
            raise self._not_a_pair(written)
        if not self.fields:
            raise GameError(f"{self.key} has no fields. Write `{self.key}: true`.")
        return {self.fields[0]: written}

    def displaced(self, fields: Mapping[str, Any]) -> dict[str, None]:
        """The other fields that giving these clears."""
        return {old: None for new, old in self.rivals if old not in fields and fields.get(new) is not None}

    def merged(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        """The old fields, overridden by the new."""
        if not (self.rivals or WHOLE in old or WHOLE in new):
            return old | new
        gone = {*new, *self.displaced(new)}
        if self.short and gone.issuperset(self.short):
            gone.add(WHOLE)
        if WHOLE in new and issubclass(self.type, Vec):
            return new
        return {name: value for name, value in old.items() if name not in gone} | new

    def spread(self, fields: dict[str, Any]) -> dict[str, Any] | None:
        """Drawn and filled fields, with what a WHOLE stands for in its place. None for no component."""
        if WHOLE not in fields:
            return fields
        if len(fields) == len(self.short) == 1 and type(fields[WHOLE]) in (int, float):
            return {self.short[0]: fields[WHOLE]}
        items, at = list(fields.items()), list(fields).index(WHOLE)
        form = self.fields_of(fields[WHOLE])
        if issubclass(self.type, Vec) and (form or {}).keys() != {"x", "y"}:
            raise self._not_a_pair(fields[WHOLE])
        return None if form is None else self.merged(self.merged(dict(items[:at]), form), dict(items[at + 1 :]))

    @cached_property
    def continuous(self) -> dict[str, bool]:
        """Whether each field takes any number and not only whole ones. Those of dataclasses within it are here too."""
        found: dict[str, bool] = {}
        kinds: list[Kind] = [self]
        for kind in kinds:
            for name in kind.fields:
                types = list(types_in(kind.hints[name]))
                records = (t for t in types if isinstance(t, type) and dataclasses.is_dataclass(t))
                kinds += [inner for inner in map(kind_of, records) if inner not in kinds]
                found[name] = found.get(name, True) and (float in types or Vec in types) and int not in types
        return found | {WHOLE: found[self.fields[0]]} if self.fields else found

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
            if first["type"] == "unexpected_keyword_argument":
                raise GameError(unknown(f"{self.key} field", first["loc"][-1], self.fields)) from None
            raise refusal(self.key, error) from None


class Memory(Protocol):
    """Where a column's records are."""

    bytes: list[memoryview]
    pools: Pools


class Column(Kind):
    """A type of component that is stored in a NumPy array of records, one for each entity."""

    def __init__(self, cls: type[Any], bit: int, state: Mapping[str, Any]) -> None:
        super().__init__(cls)
        if not 0 < bit < 63 or any(other.bit == 1 << bit for other in COLUMNS):
            raise ValueError(
                f"{cls.__name__} cannot have bit {bit}. It needs one from 1 to 62 that no other column has."
            )
        self.bit = 1 << bit
        self.index = len(COLUMNS)
        hints = {name: self.hints[name] for name in self.fields} | dict(state)
        self.codecs: dict[str, Codec] = {name: codec_for(name, hint) for name, hint in hints.items()}
        slots = [slot for codec in self.codecs.values() for slot in codec.slots] or [("unused", "u1")]
        # np.record lets a kernel say `column[row].x` when it runs uncompiled too.
        self.dtype = np.dtype((np.record, np.dtype(slots, align=True)))
        self.size = self.dtype.itemsize
        self._blank_state = (0,) * (len(slots) - sum(len(self.codecs[name].slots) for name in self.fields))
        for field in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
            key = self.codecs[field.name].pool
            if key and field.default not in (dataclasses.MISSING, *key.seeds):
                key.seeds.append(field.default)
        COLUMNS.append(self)

    def encode(self, component: Any, pools: Pools) -> tuple[Any, ...]:
        """The record for a checked component, with its state at zero."""
        record: tuple[Any, ...] = ()
        for name in self.fields:
            record += self.codecs[name].scalars(getattr(component, name), pools)
        return record + self._blank_state

    @cached_property
    def default(self) -> bytes:
        return np.array([self.encode(self.type(), Pools())], self.dtype).tobytes()

    @cached_property
    def structure(self) -> type[ctypes.Structure]:
        """Its record, for ctypes, which aligns the slots as NumPy does."""
        slots = [(name, np.ctypeslib.as_ctypes_type(self.dtype[name])) for name in self.dtype.names or ()]
        return type(self.type.__name__, (ctypes.Structure,), {"_fields_": slots, "__slots__": ()})

    @cached_property
    def layouts(self) -> dict[str, tuple[struct.Struct, int]]:
        """Each field's bytes within a record. Unpacking them is several times as fast as going through NumPy."""
        offsets: Any = self.dtype.fields
        return {
            name: (struct.Struct("".join(np.dtype(d).char for _, d in codec.slots)), offsets[codec.slots[0][0]][1])
            for name, codec in self.codecs.items()
        }

    def read(self, store: Memory, row: int, name: str) -> Any:
        layout, offset = self.layouts[name]
        codec, parts = self.codecs[name], layout.unpack_from(store.bytes[self.index], row * self.size + offset)
        return store.pools[codec.pool].values[parts[0]] if codec.pool else codec.decode(parts)

    def write(self, store: Memory, row: int, name: str, value: Any) -> None:
        layout, offset = self.layouts[name]
        scalars = self.codecs[name].scalars(value, store.pools)
        layout.pack_into(store.bytes[self.index], row * self.size + offset, *scalars)

    def pool(self, store: Memory, name: str) -> Pool:
        """What the numbers in a pooled field stand for."""
        key = self.codecs[name].pool
        assert key is not None
        return store.pools[key]


@cache
def columns_in(mask: int) -> tuple[Column, ...]:
    return tuple(column for column in COLUMNS if mask & column.bit)


def kind_of(cls: type[Any]) -> Kind:
    """The Kind of any class. A handle onto a column has the Kind of its component."""
    try:
        return cls.__dict__["__kind__"]  # type: ignore[no-any-return]
    except (KeyError, AttributeError):
        pass
    if not isinstance(cls, type):
        cure = f" To find things by name or tag, use world.tagged({cls!r})." if isinstance(cls, str) else ""
        raise GameError(f"{cls!r} is not a component's class. Write entity[Shape] or world.query(Shape).{cure}")
    kind = cls.__kind__ = Kind(cls)
    return kind


def column_of(cls: type[Any]) -> Column:
    kind = kind_of(cls)
    assert isinstance(kind, Column)
    return kind


class ColumnOf(np.ndarray[Any, np.dtype[Any]], Generic[C]):
    """In a kernel's signature, `ColumnOf[Jump]` is the array `store[Jump]`."""

    def __class_getitem__(cls, component: Any) -> Any:
        return ArrayType(column_of(component).dtype, 1)


class Columns(tuple[Any, ...], Generic[*Components]):
    """In a kernel's signature, `Columns[Jump, Body]` is the tuple `store.columns(Jump, Body)`."""

    def __class_getitem__(cls, components: Any) -> Any:
        return GenericAlias(tuple, tuple(map(ColumnOf.__class_getitem__, components)))


def is_component(value: object) -> bool:
    """Whether this is a class declared with `@component` or `@column`."""
    return isinstance(value, type) and "__component__" in value.__dict__


def _prepare_fields(cls: type) -> None:
    """Refuses a field that `dataclass` would overlook, and gives each instance its own copy of a mutable default."""
    hints = inspect.get_annotations(cls)
    for name, value in list(vars(cls).items()):
        if name in hints:
            if type(value).__hash__ is None and "ClassVar" not in str(hints[name]):
                setattr(cls, name, dataclasses.field(default_factory=partial(copy.deepcopy, value)))
        elif not (name.startswith("_") or name.isupper() or callable(value) or hasattr(value, "__get__")):
            cure = f"{name}: {type(value).__name__} = {value!r}"
            raise GameError(f"{cls.__name__}.{name} has no type, so it would not be a field. Write `{cure}`.")


def _as_dataclass(cls: type[C]) -> type[C]:
    if not issubclass(cls, Vec) and "__dataclass_fields__" not in cls.__dict__:
        _prepare_fields(cls)
        cls = dataclasses.dataclass(cls)
    cls.__pydantic_config__ = CONFIG  # type: ignore[attr-defined]
    cls.__component__ = True  # type: ignore[attr-defined]
    return cls


@dataclass_transform()
def component(cls: type[C]) -> type[C]:
    """Makes a dataclass that a level can use as a key: `HomingMissile` is `homing_missile`. Writes are checked."""
    cls = _as_dataclass(cls)
    on_entities = is_own(cls) or hasattr(cls, "NEEDS")
    if on_entities and cls.__setattr__ is object.__setattr__ and "__slots__" not in vars(cls):
        guard(cls, lambda each: kind_of(each).checks, snake_case(cls.__name__))
    return cls


def make_component(
    key: str,
    doc: str,
    fields: Mapping[str, tuple[Any, Any]],
    docs: Mapping[str, str],
    check: Callable[[Any], None] = lambda fields: None,
) -> type:
    """A component from each field's type and default, or `dataclasses.MISSING`. `check` may raise ValueError."""
    declared = []
    for name, (hint, default) in fields.items():
        fixed = type(default).__hash__ is not None
        options = {"default": default} if fixed else {"default_factory": partial(copy.deepcopy, default)}
        declared.append((name, hint, dataclasses.field(**options)))
    members = {"__doc__": doc or None, "__field_docs__": docs, "__post_init__": check}
    cls = dataclasses.make_dataclass(key.title().replace("_", ""), declared, namespace=members, kw_only=True)
    cls.__qualname__ = f"{key}.fields"
    return _as_dataclass(cls)


@dataclass_transform()
def column(bit: int, **state: Any) -> Callable[[type[C]], type[C]]:
    """Makes a built-in component that is stored in a column, with `state` fields that only the engine writes.

    `bit` is its place in an entity's mask. Kernels have it compiled in, so it cannot depend on the order of imports.
    """

    def declare(cls: type[C]) -> type[C]:
        cls = _as_dataclass(cls)
        cls.__kind__ = Column(cls, bit, state)  # type: ignore[attr-defined]
        return cls

    return declare
