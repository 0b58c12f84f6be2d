"""Declaring components."""

from __future__ import annotations

import copy
import dataclasses
import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import (
    Any,
    dataclass_transform,
)

from pydantic import ConfigDict

from tumble.core.column import C, Column
from tumble.core.errors import GameError
from tumble.core.field_checks import guard, is_own
from tumble.core.kind import kind_of, snake_case
from tumble.core.vector import Vec

CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False, arbitrary_types_allowed=True)


def is_component(value: object) -> bool:
    """Whether this is a class declared with `@component` or `@column`."""
    return isinstance(value, type) and "__component__" in value.__dict__


def undeclared(key: str, names: Mapping[str, Any]) -> str | None:
    """The cure for an unknown key, if it stands for a game's class among these names."""
    classes = (value for value in list(names.values()) if isinstance(value, type) and is_own(value))
    if (cls := next((each for each in classes if snake_case(each.__name__) == key), None)) is None:
        return None
    cure = "define it above `World(...)`" if is_component(cls) else "write `@component` above it"
    return f"unknown component {key!r}. For the class {cls.__name__} to be one, {cure}."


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
