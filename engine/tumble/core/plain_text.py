"""Keeps what a player typed from being read as bindings, when Python passes it to `spawn`, `change` or `do`.

An f-string leaves no mark of where its parts came from, so a player's braces are known by being in a var.
"""

import inspect
import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from tumble.core.variable import BINDING, has_braces


def keep_plain(written: Any, variables: Mapping[str, Any]) -> Any:
    """A copy with the braces doubled in each `{word}` that came from a var."""
    if not has_braces(written):
        return written
    if isinstance(written, str):
        return _escaped(written, variables)
    if isinstance(written, Mapping):
        return {key: keep_plain(part, variables) for key, part in written.items()}
    return [keep_plain(part, variables) for part in written]


def _escaped(text: str, variables: Mapping[str, Any]) -> str:
    # A player who is called "{score}" must not undo the author's own "Score: {score}".
    if _is_literal(text) and not any(text is value for value in variables.values()):
        return text
    held = "\n".join(_texts_in(variables)).casefold()

    def doubled(found: re.Match[str]) -> str:
        return found[0].replace("{", "{{").replace("}", "}}") if found[0].casefold() in held else found[0]

    return BINDING.sub(doubled, text)


def _is_literal(text: str) -> bool:
    """Whether it stands between quotes in one of the functions that are running."""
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
