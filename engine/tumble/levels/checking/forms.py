"""What a field's type hint lets a level write there."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection, Mapping
from enum import Enum
from functools import cached_property
from keyword import iskeyword
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from tumble.core.kind import Kind, kind_of
from tumble.core.values import Asset, LevelPath
from tumble.core.vector import Vec


def _options(hint: Any) -> list[Any]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _options(arguments[0])
    if origin in (Union, UnionType):
        return [option for argument in arguments for option in _options(argument)]
    if origin is Literal:
        return [Enum if isinstance(value, str) else type(value) for value in arguments]
    return [hint]


def _is(option: Any, base: Any) -> bool:
    cls = get_origin(option) or option
    return isinstance(cls, type) and issubclass(cls, base)


class Form:
    def __init__(self, *hints: Any) -> None:
        options = [option for hint in hints for option in _options(hint)] or [Any]
        real = [option for option in options if option is not NoneType]
        self._lists = [o for o in real if _is(o, Collection) and not _is(o, str | Mapping | Vec)]
        self._mappings = [option for option in real if _is(option, Mapping)]
        records = [option for option in real if dataclasses.is_dataclass(option) or _is(option, Vec)]
        self.anything = Any in real or object in real
        self.optional = NoneType in options or self.anything
        self.file = Asset in real
        self.level = LevelPath in real
        self.truth = bool in real
        self.number = int in real or float in real
        self.only_number = self.number and not any(_is(option, str | Enum) for option in real)
        self.free_text = bool(real) and all(_is(option, str | Path) for option in real)
        self.text = self.free_text or all(option is Enum for option in real)
        self.list, self.mapping = bool(self._lists), bool(self._mappings)
        self.kind: Kind | None = kind_of(records[0]) if records else None
        self.only_kind = len(records) == len(real) == 1
        self.only_list = len(self._lists) == len(real)

    @cached_property
    def item(self) -> Form:
        """Of each item of a list, or each value of a mapping."""
        items = [argument for option in self._lists for argument in get_args(option) if argument is not ...]
        return Form(*items, *(value for option in self._mappings for value in get_args(option)[1:]))

    @cached_property
    def places(self) -> list[Form]:
        """Of each item in turn, for a tuple of fixed length."""
        arguments = get_args(self._lists[0]) if len(self._lists) == 1 and _is(self._lists[0], tuple) else ()
        return [] if ... in arguments else [Form(argument) for argument in arguments]

    @property
    def scalar(self) -> Form:
        """Of a lone scalar, which may stand for a list of one."""
        return self.item if self.list and self.only_list else self


def written_name(field: str) -> str:
    """A field that is one of Python's keywords ends in `_`, which a level leaves off."""
    return field[:-1] if field.endswith("_") and iskeyword(field[:-1]) else field


def forms_of(kind: Kind) -> dict[str, Form]:
    """Of each field. They are kept on the kind, so that those of a reloaded class go with it."""
    if "forms" not in vars(kind):
        vars(kind)["forms"] = {written_name(name): Form(kind.hints[name]) for name in kind.fields}
    return vars(kind)["forms"]  # type: ignore[no-any-return]
