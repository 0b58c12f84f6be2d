"""Holds a written entity in a fraction of the memory of its nodes, until its turn comes to be checked."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tumble.core.errors import Place
from tumble.levels.text.nodes import NUMBER, Map, Mark, Node, Seq, Text, nodes_from

Pair = tuple[float, float]
Structure = tuple[Any, ...]
"""Each node's class, then its text or its length, in the order written. None stands for a value kept apart."""


@dataclass(slots=True)
class Packed:
    structure: Structure
    """One object for all the entities of a file that differ only in name, position and velocity."""
    file: Path
    marks: bytes
    name: str | None
    position: Pair | None
    velocity: Pair | None

    def unpack(self) -> Node:
        node: Node = self._node(iter(self.structure), iter(memoryview(self.marks).cast("I")), "")
        return node

    def _node(self, words: Iterator[Any], marks: Iterator[int], key: str) -> Any:
        mark = Mark(self.file, next(marks), next(marks))
        sort, content = next(words), next(words)
        node: Any
        if sort is Map:
            node = Map()
            for _ in range(content):
                key = self._node(words, marks, "")
                node[key] = self._node(words, marks, key)
        elif sort is Seq:
            node = Seq([self._node(words, marks, "") for _ in range(content)])
        else:
            node = (
                sort(content)
                if sort
                else nodes_from(getattr(self, key), Place(self.file, mark.line + 1, mark.column + 1))
            )
        node.mark = mark
        return node


def pack(node: Node, structures: dict[Structure, Structure]) -> Packed:
    """`structures` holds those seen so far in the node's file."""
    words: list[Any] = []
    marks: list[int] = []
    own: dict[str, Any] = {}
    if type(node) is Map:
        name = node.get("name")
        own["name"] = str(name) if isinstance(name, Text) and name else None
        own["position"], own["velocity"] = _pair(node.get("position")), _pair(node.get("velocity"))
    _flatten(node, words, marks, own)
    structure = structures.get(tuple(words))
    if structure is None:
        structure = tuple([sys.intern(str(word)) if isinstance(word, str) else word for word in words])
        structures[structure] = structure
    packed_marks = array("I", marks).tobytes()
    return Packed(structure, node.mark.name, packed_marks, own.get("name"), own.get("position"), own.get("velocity"))


def _flatten(node: Node, words: list[Any], marks: list[int], apart: dict[str, Any] | None = None) -> None:
    marks += node.mark.line, node.mark.column
    words += type(node), node if isinstance(node, Text) else len(node)
    if isinstance(node, Map):
        for key, value in node.pairs():
            _flatten(key, words, marks)
            if apart and apart.get(key):
                marks += value.mark.line, value.mark.column
                words += None, None
            else:
                _flatten(value, words, marks)
    elif isinstance(node, Seq):
        for item in node:
            _flatten(item, words, marks)


def _pair(node: Node | None) -> Pair | None:
    """The numbers of a vector that is plainly valid, and so needs no check."""
    x: Any
    y: Any
    if node is None or isinstance(node, Text) or len(node) != 2:
        return None
    x, y = node if isinstance(node, Seq) else (node.get("x"), node.get("y"))
    if not (type(x) is type(y) is Text and NUMBER.fullmatch(x) and NUMBER.fullmatch(y)):
        return None
    x, y = float(x), float(y)
    return (x, y) if abs(x) + abs(y) < 1e300 else None


def scalars(node: Node | Packed | None) -> Iterator[Text]:
    """Every key and value in it."""
    if isinstance(node, Packed):
        yield from scalars(node.unpack())
    elif isinstance(node, Map):
        for key, value in node.pairs():
            yield key
            yield from scalars(value)
    elif isinstance(node, Seq):
        for item in node:
            yield from scalars(item)
    elif node is not None:
        yield node
