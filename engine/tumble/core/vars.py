"""Vars: the named values that rules and systems change, and that text and components can be bound to."""

import copy
import dataclasses
from collections import deque
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from typing import Any, Self

import numpy as np

from tumble.core.errors import NotFound, unknown
from tumble.core.plain_text import PlainText
from tumble.core.state import Memo, clone, copy_declared, restore_declared
from tumble.core.vector import Vec

_PLAIN = (int, float, str)
_store = dict.__setitem__
_CONTAINERS = (list, tuple, dict, set, deque, Vec, np.ndarray)


def is_equal(old: Any, new: Any) -> bool:
    try:
        return bool(old == new)
    except ValueError:  # It is, or holds, an array.
        return isinstance(old, np.ndarray) and np.array_equal(old, new)


def dot_cure(name: str, noun: str = "var") -> str:
    return f'A {noun} is written with brackets and quotes: world.{noun}s["{name}"]'


class Vars(dict[str, Any]):
    """A dict that reports each change, before and after."""

    _NOUN = "var"

    def __init__(
        self,
        changing: Callable[[str, Any], None] = lambda name, value: None,
        changed: Callable[[str], None] = lambda name: None,
        made: Callable[[str], None] = lambda name: None,
    ) -> None:
        self._changing, self._changed, self._made = changing, changed, made
        self._watched: set[str] = set()
        self.copies: dict[str, Any] = {}
        """Of each watched var that can be changed in place, as it was when it was last reported."""
        self.plain_text = PlainText(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and name not in ("copies", "declared", "plain_text"):
            raise AttributeError(dot_cure(name, self._NOUN))
        super().__setattr__(name, value)

    def __missing__(self, name: str) -> Any:
        raise NotFound(unknown(self._NOUN, name, self))

    def __setitem__(self, name: str, value: Any) -> None:
        old = self.get(name)
        # A list may have been changed in place, so only plain values count. True is not 1, as text shows them apart.
        plain = isinstance(value, _PLAIN)
        if plain and isinstance(old, _PLAIN) and old == value and (type(old) is bool) == (type(value) is bool):
            return _store(self, name, value)
        if old is None and name not in self:
            self._made(name)
        self._changing(name, value)
        _store(self, name, value)
        if not plain:
            self.plain_text.unread.add(name)
        elif isinstance(value, str):
            self.plain_text.note(value, name)
        if name in self._watched and (self.copies or not plain):
            self._keep_copy(name)
        self._changed(name)

    # dict's own would not go through __setitem__.
    update: Any = MutableMapping.update
    setdefault: Any = MutableMapping.setdefault

    def __ior__(self, other: Any) -> Self:  # type: ignore[override,misc]
        self.update(other)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a plain dict, which no world follows."""
        return dict, (dict(self),)

    def reset(self, values: Mapping[str, Any]) -> None:
        """Replaces them all, tells no one, and watches none."""
        self.clear()
        self.overwrite(values)
        self._watched, self.copies = set(), {}

    def overwrite(self, values: Mapping[str, Any]) -> None:
        """Sets some, and tells no one."""
        super().update(values)
        self.plain_text.unread.update(values)

    def watch(self, names: Iterable[str]) -> None:
        """Makes `report_edits` look at these. The rest may be large, and nothing needs to know."""
        if not self._watched.issuperset(names):
            for name in set(names) - self._watched:
                self._keep_copy(name)
            self._watched.update(names)

    def _keep_copy(self, name: str) -> None:
        if isinstance(value := self.get(name), _CONTAINERS) or dataclasses.is_dataclass(value):
            self.copies[name] = copy.deepcopy(value)
        else:
            self.copies.pop(name, None)

    def report_edits(self) -> bool:
        """Reports the watched vars that have been changed in place. Returns whether there were any."""
        edited = [name for name, old in self.copies.items() if name in self and not is_equal(old, self[name])]
        for name in sorted(edited):
            self[name] = self[name]
        return bool(edited)

    def copy_state(self, memo: Memo) -> Any:
        values = {name: clone(value, memo) for name, value in self.items()}
        return values, frozenset(self._watched), dict(self.copies), copy_declared(self.plain_text, memo)

    def restore_state(self, state: Any, memo: Memo) -> None:
        values, watched, copies, plain_text = state
        self.reset({name: clone(value, memo) for name, value in values.items()})
        self._watched, self.copies = set(watched), dict(copies)
        restore_declared(self.plain_text, plain_text, memo)
