"""Checks values against their types, with whatever a draw or a var could make of them."""

from __future__ import annotations

import math
from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from tumble.core.changes import Fields, filled
from tumble.core.errors import GameError
from tumble.core.kind import Kind
from tumble.core.settings import Setting
from tumble.core.values import Scope
from tumble.core.variable import bound_names, draw, fill, has_braces, has_draws, is_draw
from tumble.levels.checking.forms import Form
from tumble.levels.checking.messages import explain
from tumble.levels.checking.values import Converter
from tumble.levels.text.nodes import Map, Node

MAX_OUTCOMES = 1000
"""How many options of one value are tried."""
Matters = Callable[[ErrorDetails], bool]
"""Whether an error is to be reported."""


def outcomes(value: Any, values: Mapping[str, Any]) -> list[Any]:
    """Versions of the value in which each option of a `one_of`, and each end of a `between`, comes up."""
    if is_draw(value):
        # Draw once for real: that refuses a bad list, and adds a fraction if the range can give one.
        drawn = draw(value, Random(0), values)
        (options,) = value.values()
        return [*(found for option in options[:MAX_OUTCOMES] for found in outcomes(option, values)), drawn]
    if not has_draws(value):
        return [value]
    parts = [outcomes(part, values) for part in (value.values() if isinstance(value, Mapping) else value)]
    rows = [[part[index % len(part)] for part in parts] for index in range(max(map(len, parts)))]
    return [dict(zip(value, row, strict=True)) for row in rows] if isinstance(value, Mapping) else rows


@cache
def _typed(hint: Any) -> tuple[Form, TypeAdapter[Any]]:
    return Form(hint), TypeAdapter(hint)


class Checker(Converter):
    def __init__(self) -> None:
        super().__init__()
        self.scope = Scope()
        self.settings: dict[str, Setting] = {}
        self.values: dict[str, Any] = {}
        """The vars and settings, as they start. None for one that is itself faulty."""

    def know(self, sort: str, names: Collection[str]) -> None:
        """Sets the valid names of one sort, such as vars or prefabs."""
        self.scope = replace(self.scope, known={**self.scope.known, sort: names})

    def read(self, node: Node, hint: Any, label: str) -> Any:
        """A value that is fixed once the level is loaded. None if it is faulty or switched off."""
        form, adapter = _typed(hint)
        before = self.faults.count
        data = self.convert(node, form)
        sound = self.faults.count == before
        if data is None or not (sound or form.only_kind):
            return None
        try:
            value = adapter.validate_python(data, context=self.scope)
        except ValidationError as error:
            # Faulty fields were left out, so what seems to be missing may only be misspelt.
            errors = [e for e in error.errors() if sound or (e["loc"] and e["type"] != "missing")]
            self._report(errors, node, label)
            return None
        return value if sound else None

    def check(self, kind: Kind, fields: Fields, node: Node, matters: Matters) -> bool:
        """Whether a component can always be made from these fields. Reports the errors that it finds."""
        if not (has_draws(fields) or has_braces(fields)):
            return self.make(kind, fields, node, matters) is not None
        parts = {name: self.possible(value, _part(node, name)) for name, value in fields.items()}
        if not all(parts.values()):
            return False
        trials = [
            {name: part[index % len(part)] for name, part in parts.items()}
            for index in range(max(map(len, parts.values())))
        ]
        return all(
            self._try(kind, trial, moved, node, matters)
            for trial in trials
            for moved in [{}, *self._extremes(bound_names(trial))]
        )

    def _extremes(self, names: set[str]) -> Iterator[dict[str, float]]:
        """Each slider among these, at each of its ends."""
        for name in sorted(names):
            setting = self.settings.get(name)
            if setting and setting.control == "slider":
                assert setting.min is not None and setting.max is not None
                for end in (setting.min, setting.max):
                    yield {name: math.floor(end) if isinstance(setting.default, int) else end}

    def _try(self, kind: Kind, fields: Fields, moved: Fields, node: Node, matters: Matters) -> bool:
        """`moved` is any slider that is away from its default."""
        note = "".join(
            f" That is when the setting `{name}` is {value:g}. Narrow its `min` and `max`."
            for name, value in moved.items()
        )
        try:
            made = filled(kind, fields, ChainMap(moved, self.values))
        except GameError as error:
            self.faults.add(node, str(error))
            return False
        return made is None or self.make(kind, made, node, matters, note) is not None

    def make(self, kind: Kind, fields: Fields, node: Node, matters: Matters, note: str = "") -> Any:
        """The component, from fields with no draws or vars. None if they are faulty."""
        try:
            return kind.adapter.validator.validate_python(fields, context=self.scope)
        except ValidationError as error:
            self._report(list(filter(matters, error.errors())), node, kind.key, note)
        except Exception as error:  # From a game's own __post_init__.
            self.faults.add(node, f"making a {kind.type.__name__} raised {error!r}.{note}")
        return None

    def possible(self, value: Any, node: Node) -> list[Any]:
        """The outcomes of a value, or none if one of its draws or vars is faulty."""
        try:
            found = outcomes(value, self.values)
            starts = [fill(outcome, self.values) for outcome in found]
        except GameError as error:
            self.faults.add(node, str(error))
            return []
        return [] if isinstance(value, str) and None in starts else found

    def _report(self, errors: list[ErrorDetails], node: Node, label: str, note: str = "") -> None:
        for where, message in explain(errors, node, label):
            self.faults.add(where, message + note)


def _part(node: Node, name: str) -> Node:
    return node.get(name, node) if isinstance(node, Map) else node
