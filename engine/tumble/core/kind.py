"""What the engine knows about a type of component, and building one from plain data."""

from __future__ import annotations

import copy
import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import (
    Annotated,
    Any,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from pydantic import TypeAdapter, ValidationError

from tumble.core.errors import GameError, unknown
from tumble.core.field_checks import Check, check_for, refusal
from tumble.core.quick_checks import QuickCheck, quick_check
from tumble.core.values import Scope
from tumble.core.variable import DRAWS, is_binding, is_draw
from tumble.core.vector import Vec

WHOLE = "(whole)"
"""Among a component's fields, a draw or a var that gives a form of the whole component, such as `false` or a pair.

It overrides the fields before it, and those after it override it.
"""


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
        JOINT_FIELDS  those of a column that its `__post_init__` has to pass after a write. By default, all
        MAY_STORE   for joint fields, functions of the live component and a value, true if storing it is all it takes
        ACTUAL      for fields whose default is None, functions of the store and the row that give the value in effect
        UNCHANGING  true if snapshots can share it
        on_write    a function of the store and the row, called when it is added or its fields are set as a level would
        on_remove   the same, called before it is taken away
    """

    def __init__(self, cls: type[Any]) -> None:
        self.bit = 0
        self.type = cls
        self.key = snake_case(cls.__name__)
        self.fields: tuple[str, ...] = ("x", "y") if issubclass(cls, Vec) else ()
        if dataclasses.is_dataclass(cls):
            self.fields = tuple(field.name for field in dataclasses.fields(cls) if field.init)
        self.short = self.fields if issubclass(cls, Vec) else self.fields[:1]
        """The fields that a short form gives."""
        self.rivals: tuple[tuple[str, str], ...] = getattr(cls, "RIVALS", ())
        self.plain: frozenset[str] = frozenset(getattr(cls, "PLAIN_FIELDS", ()))
        self.on_write: Callable[[Any, int], None] | None = getattr(cls, "on_write", None)
        self.on_remove: Callable[[Any, int], None] | None = getattr(cls, "on_remove", None)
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

    @cached_property
    def quick_checks(self) -> dict[str, QuickCheck]:
        return {name: quick_check(self.hints[name]) for name in self.fields}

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
        cure = f"Write `entity.{self.key}`" if hasattr(written, "position") else "Write it as [x, y]"
        return GameError(f"{self.key}: {written!r} is not a pair of numbers. {cure}.")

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
