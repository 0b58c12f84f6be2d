"""Reads one YAML file into nodes, within the limits on size, nesting and aliases."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

import yaml
from yaml.reader import Reader, ReaderError

from tumble.core.errors import Fault, LevelError, Place
from tumble.levels.checking.faults import Faults, refuse
from tumble.levels.text import entity_limit, yaml_hints
from tumble.levels.text.nodes import Block, Map, Node, Quoted, Seq, Text
from tumble.levels.text.written_entities import WrittenEntities

MAX_FILE_BYTES = 32 * 2**20
MAX_PUNCTUATION = 5_000_000
"""The most separators in a file. Counting them bounds the number of values before any is parsed."""
MAX_DEPTH = 40
MAX_ALIASED = 2_000_000
"""How many values the aliases of one file may stand for. Each 32 characters of text count as one more."""
_MOST_INCLUDED, _LONGEST_INCLUDED = 16, 2**16
_included: dict[Path, tuple[str, Node | None]] = {}
"""The text and the nodes of each that is kept. Nothing changes a node once it has been read."""
_TOO_DEEP = f"this is nested deeper than the limit of {MAX_DEPTH}. Look for brackets that are never closed."


def read_bytes(path: Path) -> bytes:
    try:
        # Reading a pipe or a device might never end.
        if not path.is_file():
            refuse(Place(path), "this is not a file.")
        if path.stat().st_size > MAX_FILE_BYTES:
            message = f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Split it up."
            refuse(Place(path), message)
        return path.read_bytes()
    except OSError as error:
        refuse(Place(path), f"cannot read the file: {error.strerror}.")


def _decode(path: Path) -> str:
    data = read_bytes(path)
    try:
        return str(Reader(data).buffer[:-1]).removeprefix("\ufeff")
    except ReaderError as error:
        place = Place(path, data.count(b"\n", 0, error.position) + 1)
        message = "the file is not plain UTF-8 text. In a text editor, save it again with the encoding UTF-8."
        refuse(place, message)


def read_document(path: Path, faults: Faults) -> Node | None:
    """The file's contents, or None if it has none. Raises LevelError for a fault that hides the rest.

    `entities` comes as WrittenEntities, unless an alias could lead to the list.
    """
    text = faults.texts[path] = _decode(path)
    return _parse(path, text, faults)


def read_included(path: Path, faults: Faults) -> Node | None:
    """As `read_document`. Rooms share their includes, so a small, sound one is parsed again only if it changes."""
    text = faults.texts[path] = _decode(path)
    known, root = _included.get(path, (None, None))
    if known != text:
        before, root = faults.count, _parse(path, text, faults)
        if len(_included) >= _MOST_INCLUDED:
            _included.clear()
        if faults.count == before and len(text) <= _LONGEST_INCLUDED:
            _included[path] = text, root
    return root


def _parse(path: Path, text: str, faults: Faults) -> Node | None:
    if sum(map(text.count, (",", ":", "[", "{", "- ", "? ", "\n"))) > MAX_PUNCTUATION:
        count = f"the limit of {MAX_PUNCTUATION:,} commas, colons, brackets, dashes and lines"
        refuse(Place(path), f"the file has more than {count}. Use prefabs, or a map.")
    yaml_hints.refuse_odd_indents(path, text)
    entity_limit.refuse_too_many(path, text)
    try:
        return _Builder(path, text, faults).document()
    except yaml.MarkedYAMLError as error:
        fault = yaml_hints.syntax_fault(path, faults.lines(path), error)
        # The parser looks ahead, and may reach a limit of its own first.
        too_deep = re.search("nesting|depth", f"{error.context} {error.problem}")
        raise LevelError(Fault(fault.place, _TOO_DEEP) if too_deep else fault) from None


class _Builder:
    """Works from the parser's events, so that a limit stops it before the rest of the file is parsed."""

    def __init__(self, path: Path, text: str, faults: Faults | None) -> None:
        self.path, self.text = path, text
        stream = io.BytesIO(text.encode())
        stream.name = path  # Each mark then carries the path.
        self.next: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(stream).get_event
        self.report: Callable[[Node, str], None] = faults.add if faults else lambda node, message: None
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        """Each with how many values it stands for, and how deep they go."""
        self.aliased = 0

    def document(self) -> Node | None:
        self.next()
        if isinstance(self.next(), yaml.StreamEndEvent):
            return None
        root = self.node(self.next(), 0)
        self.next()
        if isinstance(event := self.next(), yaml.DocumentStartEvent) and getattr(self.next(), "value", True):
            _stop(event, "a second document starts here. A file holds one level, so remove this `---`.")
        return root

    def node(self, event: Any, depth: int) -> Node:
        sort = type(event)
        node: Any
        if sort is yaml.ScalarEvent:
            if not event.style:
                node = Text(event.value)
            elif event.style == "|":
                node = Block(event.value)
                node.end = event.end_mark
            else:
                node = Quoted(event.value)
        elif sort is yaml.AliasEvent:
            return self.alias(event, depth)
        elif depth >= MAX_DEPTH:
            _stop(event, _TOO_DEEP)
        elif sort is yaml.MappingStartEvent:
            node = self.mapping(depth + 1)
        else:
            node = Seq()
            while type(item := self.next()) is not yaml.SequenceEndEvent:
                node.append(self.node(item, depth + 1))
        node.mark = event.start_mark
        if event.tag:
            _stop(event, "`!` starts a YAML tag, and levels have none. Remove it, or put the text in quotes.")
        if event.anchor:
            self.anchors[event.anchor] = (node, -1, -1)
        return node  # type: ignore[no-any-return]

    def mapping(self, depth: int) -> Map:
        node = Map()
        merged: list[Node] = []
        while type(event := self.next()) is not yaml.MappingEndEvent:
            key, start = self.node(event, depth), self.next()
            value = self.entities(start) if depth == 1 and _opens_entities(key, start) else self.node(start, depth)
            if not isinstance(key, Text):
                _stop(event, 'a key must be one word or text. Text with braces needs quotes: "{score}".')
            if key == "<<" and type(key) is Text:
                merged += value if isinstance(value, Seq) else [value]
            elif key in node:
                first = node.key(key).place.line
                cure = "Keep one, or if a new item starts here, put `- ` before it."
                self.report(key, f"{str(key)!r} is written twice: on line {first} and here. {cure}")
            else:
                node[key] = value
        node.end = event.end_mark  # type: ignore[assignment]
        for other in merged:
            if isinstance(other, Map):
                node.update({key: value for key, value in other.items() if key not in node})
            else:
                self.report(other, "`<<` merges in a mapping, or a list of them: `<<: *base`.")
        return node

    def entities(self, start: Any) -> Any:
        path, text = self.path, self.text
        return WrittenEntities(self.items(), start.start_mark, lambda: _Builder(path, text, None).only_entities())

    def items(self) -> Iterator[Node]:
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            yield self.node(event, 2)

    def only_entities(self) -> Iterator[Node]:
        """Of a file that has been read once. What comes before them is read for its anchors."""
        for _ in ("stream", "document", "mapping"):
            self.next()
        while not _opens_entities(self.node(self.next(), 1), start := self.next()):
            self.node(start, 1)
        return self.items()

    def alias(self, event: Any, depth: int) -> Node:
        name = event.anchor
        if name not in self.anchors:
            cure = f"Write `&{name}` on a value that ends before here, or put the text in quotes."
            _stop(event, f"`*{name}` refers to no anchor. {cure}")
        node, size, height = self.anchors[name]
        if size < 0:
            size, height = _measure(node, {})
            self.anchors[name] = (node, size, height)
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            _stop(event, f"aliases stand for more than the limit of {MAX_ALIASED:,} values. Use prefabs.")
        if depth + height > MAX_DEPTH:
            _stop(event, _TOO_DEEP)
        return node


def _opens_entities(key: Node, start: Any) -> bool:
    return key == "entities" and type(start) is yaml.SequenceStartEvent and not (start.anchor or start.tag)


def _measure(node: Node, seen: dict[int, tuple[int, int]]) -> tuple[int, int]:
    """How many values it stands for and how deep they go, without expanding what is shared."""
    if isinstance(node, Text):
        return 1 + len(node) // 32, 0
    if id(node) not in seen:
        parts = [_measure(part, seen) for part in (node.values() if isinstance(node, Map) else node)]
        seen[id(node)] = 1 + sum(size for size, _ in parts), 1 + max((h for _, h in parts), default=0)
    return seen[id(node)]


def _stop(event: Any, message: str) -> NoReturn:
    mark = event.start_mark
    refuse(Place(mark.name, mark.line + 1, mark.column + 1), message)
