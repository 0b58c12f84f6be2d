"""Keeps what a player typed from being read as bindings, when Python passes it to `spawn`, `change` or `do`.

An f-string leaves no mark of where its parts came from. So each `{word}` is noted where it comes in as data, by being
typed or put in a var, and from then on it is text in any string that a game puts together. A string that stands whole
in the game's code cannot be a player's, so it is always a template.
"""

import inspect
import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from tumble.core.state import copied
from tumble.core.variable import BINDING, has_braces

_OVERLAPPING = re.compile(f"(?=({BINDING.pattern}))")
"""Also finds the `{word}` in `{{word}}`, as a game may cut text anywhere."""


class PlainText:
    _words: dict[str, str | None] = copied()
    """Each `{word}` that is data, in lower case, with the latest var to have held it."""
    unread: set[str] = copied()
    """The vars that are yet to be looked through. A list may be large, so that waits until there is a need."""
    _editable: set[str] = copied()
    """Those that have been, but may have been edited in place since."""

    def __init__(self, variables: Mapping[str, Any]) -> None:
        self._vars, self._words, self.unread, self._editable = variables, {}, set(), set()

    def note(self, text: str, var: str | None = None) -> None:
        """Takes the braces in this text to be data."""
        if "{" in text or "}" in text:
            self._words.update((found[1].casefold(), var) for found in _OVERLAPPING.finditer(text))

    def kept(self, written: Any) -> Any:
        """A copy with the braces doubled in each `{word}` that is data."""
        if not has_braces(written):
            return written
        if isinstance(written, str):
            return self._escaped(written)
        if isinstance(written, Mapping):
            return {key: self.kept(part) for key, part in written.items()}
        return [self.kept(part) for part in written]

    def _escaped(self, text: str) -> str:
        if self._editable and not _is_literal(text):
            self.unread |= self._editable
        for var in sorted(self.unread):
            if not isinstance(value := self._vars.get(var), int | float | str | None):
                self._editable.add(var)
            for held in _texts_in(value):
                self.note(held, var)
        self.unread.clear()
        words = [word for found in BINDING.finditer(text) if (word := found[0].casefold()) in self._words]
        # A player who is called "{score}" must not undo the author's own "Score: {score}".
        if not words or (_is_literal(text) and self._vars.get(self._words[words[0]] or "") is not text):
            return text
        return BINDING.sub(lambda at: _doubled(at[0]) if at[0].casefold() in self._words else at[0], text)


def _doubled(word: str) -> str:
    return word.replace("{", "{{").replace("}", "}}")


def _is_literal(text: str) -> bool:
    """Whether this very object stands between quotes in one of the functions that are running."""
    frame = inspect.currentframe()
    while frame and not any(text is constant for constant in _texts_in(frame.f_code.co_consts)):
        frame = frame.f_back
    return frame is not None


def _texts_in(value: object) -> Iterator[str]:
    waiting, seen = [value], set()
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield value
        elif not isinstance(value, int | float) and id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, Mapping):
                waiting += [*value, *value.values()]
            elif isinstance(value, list | tuple | set | frozenset | deque):
                waiting += value
            elif is_dataclass(value) and not isinstance(value, type):
                waiting += [getattr(value, field.name) for field in fields(value)]
