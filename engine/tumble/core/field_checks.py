"""Checks what Python writes to one field of a component, as a level's values are checked."""

import dataclasses
import inspect
import sys
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

from tumble.core.errors import GameError, NoAttribute, unknown
from tumble.core.quick_checks import quick_check
from tumble.core.values import TICKS, Scope
from tumble.core.vector import Vec

Check = Callable[[Any, Scope], Any]
"""Returns the value as the field holds it, or raises GameError."""
_MAKERS = ("__init__", "__post_init__", "__setstate__")
_UNKNOWN = object()
_MUTABLE = (list, dict, set, Vec)


current_scope: Callable[[], Scope] = Scope
"""That of the thread's current world, for components that do not know their own. `esper_context` supplies it."""


def is_own(declared: object) -> bool:
    """Whether a game declared the class or function, and not the engine."""
    return not str(getattr(declared, "__module__", "")).startswith("tumble.")


def refusal(path: str, error: ValidationError, hint: Any = None) -> GameError:
    first = error.errors()[0]
    where, cause = ".".join(map(str, (path, *first["loc"]))), first["msg"]
    if first["type"] == "value_error":
        return GameError(f"{where}: {cause.removeprefix('Value error, ')}")
    if first["type"] in ("float_parsing", "int_parsing"):
        cause = cause.partition(",")[0]
    cure = " For fractions, declare it as `float`." if first["type"] == "int_from_float" and hint is int else ""
    if first["type"] == "bool_parsing" and str(first["input"]).isidentifier():
        cause, cure = "it is True or False", f' To follow a var, spawn it with "{{{first["input"]}}}".'
    given = "" if first["type"] in ("missing", "int_from_float") else f", not {first['input']!r:.60}"
    return GameError(f"{where}: {cause}{given}.{cure}")


def check_for(cls: type, path: str, name: str, hint: Any, takes_quotes: bool = False) -> Check:
    """A game's own field also takes infinity, and its default whatever its type, and keeps the very list or Vec.

    `takes_quotes` lets text stand for a number, as a var's may.
    """
    own, quick = is_own(cls), quick_check(hint)
    default = next(field.default for field in dataclasses.fields(cls) if field.name == name)
    takes_text = hint is str and getattr(cls, "ANY_TEXT", False)

    def check(value: Any, scope: Scope) -> Any:
        if takes_text or (own and (type(value) is hint or value is default)):
            return value
        if (checked := quick(value)) is not None:
            return checked
        if own or not (value is None or type(value) in (str, int)):
            return check_fully(value, scope)
        # A name may have to be looked for on disk.
        checked = scope.remembered.get((check, value), _UNKNOWN)
        return scope.remember((check, value), check_fully(value, scope)) if checked is _UNKNOWN else checked

    @cache
    def validator() -> Callable[..., Any]:
        try:
            # In a tuple, since a dataclass may not be given a configuration.
            config = ConfigDict(allow_inf_nan=own, arbitrary_types_allowed=True)
            return TypeAdapter(tuple[hint], config=config).validator.validate_python
        except PydanticUserError:
            return lambda values, context: values

    def check_fully(value: Any, scope: Scope) -> Any:
        try:
            (checked,) = validator()((value,), context=scope)
        except ValidationError as error:
            raise _within_tuple(path, error, hint if own else None) from None
        is_quoted = type(value) is str and type(checked) in (int, float) and not TICKS.fullmatch(value.strip())
        if is_quoted and not takes_quotes:
            raise GameError(f"{path} takes a number. Write {value} with no quotes, or use `float(text)`.")
        return value if own and isinstance(value, _MUTABLE) and isinstance(value, type(checked)) else checked

    return check


def _within_tuple(path: str, error: ValidationError, hint: Any) -> GameError:
    return GameError(str(refusal("", error, hint)).replace(".0", path, 1))


def no_field(cls: type, key: str, name: str, fields: tuple[str, ...]) -> NoAttribute:
    cure = f" To add a field, declare it in the class: `{name}: int = 0`." if is_own(cls) else ""
    return NoAttribute(f"{cls.__name__} has no field {name!r}: {unknown(f'{key} field', name, fields)}{cure}")


def _simple(hint: Any) -> type | None:
    return next((cls for cls in (bool, int, float, str) if hint is cls or hint == cls.__name__), None)


def guard(cls: type, checks_of: Callable[[type], Mapping[str, Check]], key: str) -> None:
    """Has writes to a component that is stored as an object checked. One that an entity has may name it `_entity`."""
    plain = getattr(cls, "PLAIN_FIELDS", ())

    # A value of just the type that its field names needs no more done, unless `on_write` has to hear of it.
    written = inspect.get_annotations(cls).items()
    exact = {name: _simple(hint) for name, hint in written if is_own(cls) or (name in plain and hint is str)}
    set_plain = object.__setattr__
    checks: Callable[[type], Mapping[str, Check]] = cache(checks_of)

    def set_checked(self: Any, name: str, value: Any) -> None:
        if type(value) is exact.get(name):
            return set_plain(self, name, value)
        own, check = self.__dict__, checks(type(self)).get(name)
        entity = own.get("_entity")
        if check is None:
            known = name in own or name[0] == "_" or hasattr(type(self), name)
            if not (known or sys._getframe(1).f_code.co_name in _MAKERS):
                raise no_field(type(self), key, name, tuple(checks_of(type(self))))
        # A first write is `__init__`'s. Those are checked when an entity is given the component.
        elif name in own or entity is not None:
            value = check(value, current_scope() if entity is None else entity._store.scope)
        set_plain(self, name, value)
        if entity is not None and check and name not in plain:
            entity._store.rewritten(entity, self)

    cls.__setattr__ = set_checked  # type: ignore[method-assign, assignment]
