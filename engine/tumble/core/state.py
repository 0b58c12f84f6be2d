"""Declares which attributes a snapshot holds, where each is defined.

    class Input:
        pointer: Point = shared(NOWHERE)
        waiting: list[Event] = copied()

A class that copies itself in its own way has `copy_state(memo)` and `restore_state(state, memo)` instead.
"""

import copy
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
Memo = dict[Any, Any]
"""As for `copy.deepcopy`."""
_ATOMS = frozenset((int, float, bool, str, bytes, type(None)))
_NO_DEFAULT: Any = object()


class SeededRandom(Random):
    def copy_state(self, memo: Memo) -> Any:
        return self.getstate()

    def restore_state(self, state: Any, memo: Memo) -> None:
        self.setstate(state)


class _Declaration:
    def __init__(self, sort: str, default: object = _NO_DEFAULT) -> None:
        self.sort, self.default = sort, default

    def __set_name__(self, owner: type, name: str) -> None:
        """Adds the name to the class's list, and leaves a plain attribute, which costs nothing to read."""
        setattr(owner, self.sort, (*getattr(owner, self.sort, ()), name))
        if self.default is _NO_DEFAULT:
            delattr(owner, name)
        else:
            setattr(owner, name, self.default)


def shared(default: T = _NO_DEFAULT) -> T:
    """A value that is replaced and never changed in place, so snapshots can share it."""
    return _Declaration("__shared__", default)  # type: ignore[return-value]


def copied() -> Any:
    """A list, dict or set of such values."""
    return _Declaration("__copied__")


def cloned() -> Any:
    """Anything else, which is copied deeply."""
    return _Declaration("__cloned__")


def nested() -> Any:
    """An object with state of its own, which is restored in place."""
    return _Declaration("__nested__")


def set_defaults(owner: object) -> None:
    """Copies the defaults from the class, as Python reads an instance's own attributes several times as fast."""
    for name in getattr(owner, "__shared__", ()):
        if hasattr(owner, name):
            setattr(owner, name, getattr(owner, name))


def is_atom(value: object) -> bool:
    """Whether it is a number, text or a tuple of such, which nothing can change."""
    if type(value) is tuple:
        return _ATOMS.issuperset(map(type, value)) or all(map(is_atom, value))
    return type(value) in _ATOMS or isinstance(value, str)


@lru_cache(maxsize=256)
def _is_plain_dataclass(cls: Any) -> bool:
    usual = (cls.__new__, cls.__getstate__, cls.__reduce__) == (object.__new__, object.__getstate__, object.__reduce__)
    return usual and hasattr(cls, "__dataclass_fields__") and not hasattr(cls, "__deepcopy__")


def clone(value: Any, memo: Memo) -> Any:
    """A deep copy, with short cuts for the simple components that most games have."""
    if type(value) in _ATOMS or getattr(value, "UNCHANGING", False):
        return value
    if not (_is_plain_dataclass(value.__class__) and (fields := getattr(value, "__dict__", None)) is not None):
        return value if is_atom(value) else copy.deepcopy(value, memo)
    if (twin := memo.get(id(value))) is None:
        twin = memo[id(value)] = object.__new__(type(value))
        own = twin.__dict__
        own.update(fields)
        for name, part in fields.items():
            if type(part) in _ATOMS:
                continue
            if name == "_entity":
                own[name] = part.__deepcopy__(memo)
            elif not is_atom(part):
                own[name] = copy.deepcopy(part, memo)
    return twin


def copy_declared(owner: object, memo: Memo) -> dict[str, Any]:
    state = {name: getattr(owner, name) for name in getattr(owner, "__shared__", ())}
    for name in getattr(owner, "__copied__", ()):
        state[name] = getattr(owner, name).copy()
    for name in getattr(owner, "__cloned__", ()):
        state[name] = clone(getattr(owner, name), memo)
    for name in getattr(owner, "__nested__", ()):
        part = getattr(owner, name)
        state[name] = part.copy_state(memo) if hasattr(part, "copy_state") else copy_declared(part, memo)
    return state


def restore_declared(owner: object, state: dict[str, Any], memo: Memo) -> None:
    """Nested objects come last, in the order that they were declared."""
    for name in getattr(owner, "__shared__", ()):
        setattr(owner, name, state[name])
    for name in getattr(owner, "__copied__", ()):
        setattr(owner, name, state[name].copy())
    for name in getattr(owner, "__cloned__", ()):
        setattr(owner, name, clone(state[name], memo))
    for name in getattr(owner, "__nested__", ()):
        part = getattr(owner, name)
        if hasattr(part, "restore_state"):
            part.restore_state(state[name], memo)
        else:
            restore_declared(part, state[name], memo)
