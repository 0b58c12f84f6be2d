"""A YAML file as text, lists and mappings that know where they were written.

Every scalar is still text here. What it means depends on the field that it is for: see `values.py`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tumble.core.errors import Place

NUMBER = re.compile(r"[-+]?(?:([0-9]{1,18})|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)")


class Mark(NamedTuple):
    """The same fields as a mark from PyYAML, which counts from 0."""

    name: Path
    line: int
    column: int


class Placed:
    __slots__ = ()
    mark: Mark

    @property
    def place(self) -> Place:
        return Place(self.mark.name, self.mark.line + 1, self.mark.column + 1)

    @property
    def in_python(self) -> bool:
        return self.mark.name.suffix == ".py"


class Text(Placed, str):
    """A scalar. Unless it is Quoted, it may stand for a number, true, false or null."""

    __slots__ = ("mark",)


class Quoted(Text):
    """A scalar that can only be text."""

    __slots__ = ()

    def __repr__(self) -> str:
        # Equal reprs are read only once, so "5" must not look like 5.
        return json.dumps(self, ensure_ascii=False)


class Block(Quoted):
    """The lines under a `|`."""

    __slots__ = ("end",)
    end: Mark


class Seq(Placed, list["Node"]):
    __slots__ = ("mark",)


class Map(Placed, dict[str, "Node"]):
    """Its keys are Text."""

    __slots__ = ("end", "mark")
    end: Mark

    def key(self, name: str) -> Text:
        return next(key for key, _ in self.pairs() if key == name)

    def pairs(self) -> Iterable[tuple[Text, Node]]:
        return self.items()  # type: ignore[return-value]

    def without(self, *names: str) -> Map:
        rest = Map({key: value for key, value in self.items() if key not in names})
        rest.mark = self.mark
        return rest


Node = Text | Seq | Map


def is_blank(node: object) -> bool:
    """Whether nothing at all was written."""
    return type(node) is Text and not node


def _mark_at(place: Place) -> Mark:
    return Mark(place.file, place.line - 1, place.column - 1)


def text_at(text: str, place: Place) -> Quoted:
    node = Quoted(text)
    node.mark = _mark_at(place)
    return node


def nodes_from(data: Any, place: Place) -> Any:
    """Plain data, such as the properties of an object in a map, as if it were all written at one place."""
    node: Node
    if isinstance(data, str):
        return text_at(data, getattr(data, "place", place))
    if isinstance(data, Mapping):
        node = Map({text_at(str(key), place): nodes_from(value, place) for key, value in data.items()})
    elif isinstance(data, list | tuple):
        node = Seq(nodes_from(item, place) for item in data)
    else:
        node = Text("null" if data is None else data)
    node.mark = _mark_at(place)
    return node
