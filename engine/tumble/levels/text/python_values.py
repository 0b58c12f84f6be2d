"""Python's values as nodes, each placed where it is written in the call that passed it, as far as that can be told."""

import ast
import dataclasses
import linecache
import textwrap
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from tumble.core.errors import Place
from tumble.core.game_code import called, tree_of
from tumble.core.vector import Vec
from tumble.levels.checking.faults import refuse
from tumble.levels.checking.forms import written_name
from tumble.levels.text.document import MAX_DEPTH
from tumble.levels.text.nodes import Map, Node, nodes_from, text_at

Source = ast.AST | None


def call_keys(keys: Mapping[str, Any], frame: FrameType, file: Path) -> Map:
    """The keywords of the call that the frame is making."""
    tree, here = tree_of(frame.f_code.co_filename), next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    call = next((node for node in calls if (node.end_lineno, node.end_col_offset) == (here[1], here[3])), None)
    return _Placer(tree, file, frame.f_lineno).mapping(keys, call, Place(file, frame.f_lineno, 1), ())


class _Placer:
    def __init__(self, tree: ast.Module, file: Path, line: int) -> None:
        self._file = file
        assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign) and node.lineno < line)
        ordered = sorted(assignments, key=lambda node: node.lineno)
        self._named = {ast.unparse(node.targets[0]): node.value for node in ordered}

    def _followed(self, source: Source) -> Source:
        return self._named.get(source.id, source) if isinstance(source, ast.Name) else source

    def _place(self, source: Source, otherwise: Place) -> Place:
        if not isinstance(source, ast.expr | ast.keyword):
            return otherwise
        # The parser counts bytes.
        before = linecache.getline(str(self._file), source.lineno).encode()[: source.col_offset]
        return Place(self._file, source.lineno, len(before.decode(errors="ignore")) + 1)

    def _entries(self, source: Source, depth: int = 0) -> dict[Any, tuple[Source, Source]]:
        """Where each key and its value are written."""
        pairs: list[tuple[Any, Source, Source]] = []
        if isinstance(source, ast.Dict):
            pairs = [(k and getattr(k, "value", ""), k, v) for k, v in zip(source.keys, source.values, strict=True)]
        elif called(source):
            pairs = [(each.arg, each, each.value) for each in getattr(source, "keywords", ())]
        found: dict[Any, tuple[Source, Source]] = {}
        for name, key, value in pairs:
            unpacked = name is None and depth < MAX_DEPTH
            found |= self._entries(self._followed(value), depth + 1) if unpacked else {name: (key, value)}
        return found

    def mapping(self, values: Mapping[Any, Any], source: Source, place: Place, path: tuple[Any, ...]) -> Map:
        node: Map = nodes_from({}, place)
        written = self._entries(source)
        for name, value in values.items():
            key, part = written.get(name, (None, None))
            node[text_at(str(name), self._place(key, place))] = self._node(value, part, place, (*path, name))
        return node

    def _node(self, value: Any, source: Source, outer: Place, path: tuple[Any, ...]) -> Node:
        source = self._followed(source)
        place, node = self._place(source, outer), None
        if len(path) > MAX_DEPTH:
            refuse(place, f"this is nested deeper than the limit of {MAX_DEPTH}. Does it hold itself?")
        value = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
        if path == ("map", "rows") and isinstance(value, str):
            node = self._rows(value, source, place)
        elif isinstance(value, Mapping):
            node = self.mapping(value, source, place, path)
        elif isinstance(value, list | tuple | Vec):
            parts, node = getattr(source, "elts", ()), nodes_from([], place)
            sources = parts if len(parts) == len(value) else [None] * len(value)
            node += [self._node(*each, place, (*path, 0)) for each in zip(value, sources, strict=True)]
        elif isinstance(value, str | Path | int | float | None):
            node = nodes_from(str(value) if isinstance(value, str | Path) else value, place)
        elif path[0] == "vars" and len(path) > 1:
            node = nodes_from(None, place)  # A var may hold anything, and is given the value itself.
        elif dataclasses.is_dataclass(value) and not isinstance(value, type):
            node = self.mapping(_fields_given(value), source, place, path)
        elif callable(value) and path[0] == "systems":
            refuse(place, "`systems` names a file. Write `@system` above a function, or call `world.add_system`.")
        else:
            refuse(place, f"a level cannot hold {value!r}. Write text, numbers, lists and dicts, and name things.")
        return node

    def _rows(self, text: str, source: Source, place: Place) -> Any:
        """Rows in triple quotes may be indented, and start on the next line."""
        rows = nodes_from([], place)
        spread = isinstance(source, ast.Constant) and source.end_lineno == source.lineno + text.count("\n")
        lines = zip(text.split("\n"), textwrap.dedent(text).rstrip().split("\n"), strict=False)
        for number, (written, row) in enumerate(lines):
            # A quoted row is placed at its quote, a column before its first symbol.
            at = Place(self._file, place.line + number, len(written) - len(row)) if spread and number else place
            rows += [text_at(row, at)] if rows or row else []
        return rows


def _fields_given(value: Any) -> dict[str, Any]:
    fields = (field for field in dataclasses.fields(value) if getattr(value, field.name) != field.default)
    return {written_name(field.name): getattr(value, field.name) for field in fields}
