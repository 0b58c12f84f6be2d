"""A level's `map` key: guards its rows against YAML's comments, then has the map built."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from tumble.core.basics import TAG
from tumble.core.blueprint import Blueprint
from tumble.core.errors import GameError, LevelError, Place
from tumble.core.values import listed
from tumble.levels.checking.faults import Faults
from tumble.levels.maps.context import MapContent, MapContext
from tumble.levels.maps.spec import MapSpec
from tumble.levels.prefabs import Prefabs
from tumble.levels.text import yaml_hints
from tumble.levels.text.nodes import Block, Map, Node, Seq, Text, is_blank, nodes_from, text_at
from tumble.world.room import Room

_QUOTED = re.compile(r"'(?:[^']++|'')*+'" r'|"(?:[^"\\]++|\\.)*+"', re.DOTALL)
_DUMPED_WIDTH = 80
"""PyYAML breaks a line at a space once it is longer than this."""


def with_map_of(room: Room, written: tuple[Text, Node] | None, start: Place) -> tuple[Text, Node]:
    """The `map` key, with the room's file in place of the level's own. Symbols mean nothing to a file."""
    key, node = written or (text_at("map", start), Map())
    kept = node.without("file", "level") if isinstance(node, Map) and "file" in node else {}
    file = os.path.relpath(room.map or "", key.place.file.parent)
    swapped = nodes_from({"file": file, "level": room.part} if room.part else {"file": file}, key.place)
    swapped.update(kept)
    swapped.end = swapped.mark
    return key, swapped


def read_map(
    key: Text, node: Node, prefabs: Prefabs, handled: Collection[str], y_sort: bool, elsewhere: Collection[str] | None
) -> MapContent | None:
    """None if it is faulty."""
    from tumble.levels.maps.build import build_map  # A level with no map starts sooner without it.

    checker, faults = prefabs.entities.checker, prefabs.faults
    before = faults.count
    if isinstance(node, Map) and not key.in_python:
        _find_lost_lines(key, node, faults)
    spec: MapSpec | None = checker.read(node, MapSpec, "map") if faults.count == before else None
    if spec is None:
        return None
    if isinstance(node, Map):
        spec = _with_places(spec, node, faults)
    spec, cells = _with_entities(spec, prefabs)
    placed = {name for entry in spec.legend.values() for name in listed(entry)} if spec.rows else set()
    for name in prefabs.drafts.keys() & placed:
        prefabs.check(str(name), whole=True)

    def make(data: Mapping[str, Any], place: Place) -> Blueprint:
        with faults.raised():
            return prefabs.finish(prefabs.entities.draft(nodes_from(data, place)))

    with faults.gathered():
        try:
            context = MapContext(key.place, checker.scope, prefabs.blueprints | cells, make, handled, y_sort, elsewhere)
            content = build_map(spec, context)
        except GameError as error:
            faults.add(key, f"a prefab that this map uses is not complete: {error}")
            return None
        except LevelError as error:
            checker.files.update({fault.place.file.absolute(): None for fault in error.faults})
            raise
        checker.files.update(dict.fromkeys(content.files))
        _note_words(content, prefabs.entities.words)
        return content
    return None


def _with_entities(spec: MapSpec, prefabs: Prefabs) -> tuple[MapSpec, dict[str, Blueprint]]:
    """Lets each entity that is written in the legend stand in for a prefab."""
    legend, cells = dict(spec.legend), {}
    for symbol, entry in spec.legend.items():
        names = list(entry) if isinstance(entry, Seq) else [entry]
        for index, part in enumerate(names):
            if isinstance(part, Map):
                names[index] = name = f"the legend's {symbol}{index or ''}"
                cells[name] = prefabs.finish(prefabs.entities.draft(part))
        legend[symbol] = names if isinstance(entry, Seq) else names[0]
    return replace(spec, legend=legend), cells


def _note_words(content: MapContent, words: set[str]) -> None:
    words.update(blueprint.name for blueprint in content.entities if blueprint.name)
    for tags in {id(tags): tags for entity in content.entities if (tags := entity.data.get(TAG))}.values():
        words.update(tag for tag in listed(tags.get("names", ())) if isinstance(tag, str))


def _with_places(spec: MapSpec, node: Map, faults: Faults) -> MapSpec:
    """Puts the file positions back on the spec's strings, so that the map's own faults can point at them."""
    placed: dict[str, Any] = {}
    if isinstance(legend := node.get("legend"), Map):
        placed["legend"] = dict(legend)
    for name in ("rows", "solid", "one_way", "front", "ignore"):
        if name in node:
            texts: Any = listed(node[name])
            placed[name] = tuple([row for text in texts for row in _rows(text, faults)] if name == "rows" else texts)
    return replace(spec, **placed)


def _rows(text: Text, faults: Faults) -> list[Text]:
    """The text, in parts whose rows are on consecutive lines, each placed at its first character."""
    place = text.place
    if not isinstance(text, Block):
        start = replace(place, column=place.column + (type(text) is not Text))
        lines = enumerate(_quoted_lines(text, faults)[1:] if "\n" in text else (), place.line + 1)
        starts = (Place(place.file, n, len(line) - len(line.lstrip()) + 1) for n, line in lines if line.strip())
        first, *rest = text.rstrip("\n").split("\n")
        return [text_at(first, start), *(text_at(row, next(starts, start) if row else start) for row in rest)]
    number, row = next(((n, row) for n, row in enumerate(text.split("\n")) if row.strip()), (0, ""))
    line = faults.line(replace(place, line=place.line + 1 + number))
    return [text_at(text, Place(place.file, place.line + 1, len(line) - len(row) + 1))]


def _find_lost_lines(key: Text, node: Map, faults: Faults) -> None:
    file, rows = key.place.file, node.get("rows")
    lines, legend = faults.lines(file), node.get("legend")
    if node.place.file != file:
        return
    inside = range(0)
    if isinstance(rows, Text):
        end = rows.end.line if isinstance(rows, Block) else rows.mark.line + len(_quoted_lines(rows, faults))
        inside = range(rows.mark.line + 1, end)
    for number in range(key.mark.line, min(node.end.line + 1, len(lines))):
        if number not in inside and (found := yaml_hints.HASH_SYMBOL.search(lines[number])):
            faults.add(Place(file, number + 1, found.start(1) + 1), yaml_hints.HASH_SYMBOL_CURE)
    if isinstance(rows, Block):
        symbols = {*(legend if isinstance(legend, Map) else ()), ".", " "}
        _find_lost_rows(rows, node.key("rows").mark.column, symbols, faults)
    elif isinstance(rows, Text) and (is_blank(rows) or _is_joined(rows, faults)):
        faults.add(rows, "YAML would join these rows or take them for comments. Write `rows: |` above them.")
    for row in rows if isinstance(rows, Seq) else ():
        if type(row) is Text and faults.line(row.place)[row.mark.column + len(row) :].lstrip().startswith("#"):
            faults.add(row, '`#` starts a comment, so some of this row is lost. Put it in quotes: "#..#".')


def _quoted_lines(text: Text, faults: Faults) -> list[str]:
    """The source lines of a quoted text, with their columns kept. Empty for a text without quotes."""
    place = text.place
    quoted = _QUOTED.match("\n".join(faults.lines(place.file)[place.line - 1 :]), place.column - 1)
    return (" " * quoted.start() + quoted[0]).split("\n") if quoted else []


def _is_joined(rows: Text, faults: Faults) -> bool:
    """Whether YAML made one row of two lines. In quotes, it keeps a break that is escaped or has a blank line after."""
    lines = _quoted_lines(rows, faults)
    if not lines or "\n" not in rows:
        return rows not in faults.line(rows.place) and len(lines) != 1
    if any("\\n" in line for line in lines) and lines[0].lstrip().startswith('"'):
        return False
    return any(line.strip() and after.strip() and len(line) <= _DUMPED_WIDTH for line, after in pairwise(lines))


def _find_lost_rows(rows: Block, key_column: int, symbols: set[str], faults: Faults) -> None:
    """A row that starts with `#`, to the left of the first row, ends the block and becomes a comment."""
    file = rows.place.file
    lines = faults.lines(file)
    for number in range(rows.end.line, len(lines)) if rows.end.column == 0 else ():
        row = lines[number].lstrip()
        if not row:
            continue
        indent = len(lines[number]) - len(row)
        adjoins = bool(lines[number - 1].strip())
        looks_like_row = set(row.rstrip()) <= symbols and (adjoins or indent >= key_column)
        if row.startswith("#") and (looks_like_row or indent > key_column):
            faults.add(Place(file, number + 1, indent + 1), yaml_hints.ROW_INDENT_CURE)
        return
