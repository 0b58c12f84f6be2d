"""Tiled's XML, put into the form of its JSON, with the place of each element."""

import re
from pathlib import Path
from typing import Any, NoReturn
from xml.parsers import expat

from tumble.core.errors import Place
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.limits import MAX_DEPTH, MAX_ELEMENTS

Element = dict[str, Any]
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"object": "objects", "tileset": "tilesets", "tile": "tiles", "chunk": "chunks", "frame": "frames"}
_CELLS = re.compile(rb'<(?:data|chunk)\b[^<>]*+>(?:\s*+<tile(?: gid="\d++")?/>)++(?=\s*+</)')
_NUMBERS = {"int": int, "object": int, "float": float}


def _value(element: Element, text: str) -> Any:
    """Of a property, or of an item in a list property."""
    sort, written = element.get("type"), element.get("value", text)
    if sort == "class":
        return {member.get("name", ""): member["value"] for member in element.get("<properties>", ())}
    if sort == "list":
        return element.get("<items>", [])
    if sort not in _NUMBERS:
        return written in ("true", "1") if sort == "bool" else written
    try:
        return _NUMBERS[sort](written)
    except ValueError:
        refuse(element["place"], f"the property's value {written!r:.40} is not a number. Correct it.")


def _fold(tag: str, element: Element, text: str, parent_tag: str, parent: Element) -> None:
    """Puts a finished element where JSON has it in its parent. Keys in <> cannot clash with attributes."""
    if tag in ("data", "chunk"):
        cells = ",".join(tile.get("gid", "0") for tile in element.get("<tiles>", ()))
        element["data"] = cells or text.strip() or []
    if tag in ("property", "item"):
        element["value"] = _value(element, text)
        parent.setdefault("<items>", []).append(element)
    elif tag == "properties":
        parent["<properties>"] = element.get("<items>", [])
    elif tag == "data" and parent_tag == "image":
        refuse(element["place"], "an image inside a map is not supported. Save it as a file of its own.")
    elif tag == "data":
        parent.update(element)
    elif tag == "image":
        parent["image"] = element.get("source", "")
        parent["transparentcolor"] = element.get("trans")
    elif tag in ("polygon", "polyline"):
        pairs = (point.partition(",") for point in element.get("points", "").split())
        parent[tag] = [{"x": x, "y": y} for x, _, y in pairs]
    elif tag in ("ellipse", "capsule"):
        parent[tag] = True
    elif tag == "animation":
        parent[tag] = element.get("frames", [])
    elif tag == "text":
        parent[tag] = element | {"text": text}
    elif tag == "tileoffset" or parent_tag in ("template", "tile", ""):
        parent[tag] = element
    elif tag in _LAYERS:
        parent.setdefault("<layers>", []).append(element | {"type": _LAYERS[tag]})
    elif tag in _LISTS:
        parent.setdefault(f"<{_LISTS[tag]}>", []).append(element)


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.open: list[tuple[str, Element, list[str]]] = [("", {}, [])]
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = lambda text: self.open[-1][2].append(text)
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self.declare

    @property
    def place(self) -> Place:
        return Place(self.path, self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber + 1)

    def declare(self, *_: object) -> NoReturn:
        refuse(self.place, "a map cannot declare XML entities or attributes. Save it again from Tiled.")

    def start(self, tag: str, attributes: Element) -> None:
        if len(self.open) > MAX_DEPTH:
            refuse(self.place, f"this file is past the limit of elements nested {MAX_DEPTH} deep. Simplify it.")
        self.open.append((tag, attributes | {"place": self.place}, []))

    def end(self, tag: str) -> None:
        _, element, texts = self.open.pop()
        element |= {key[1:-1]: value for key, value in element.items() if key[0] == "<"}
        _fold(tag, element, "".join(texts), *self.open[-1][:2])


def _as_csv(cells: re.Match[bytes]) -> bytes:
    """The oldest encoding has an element for each cell, which would take seconds to parse."""
    return cells[0].replace(b"<tile/>", b"0,").replace(b'"/>', b",").replace(b'<tile gid="', b"")[:-1]


def parse(source: bytes, path: Path, root: str) -> Element:
    source = _CELLS.sub(_as_csv, source)
    if source.count(b"<") - source.count(b"</") > MAX_ELEMENTS:
        refuse(Place(path), f"this file is past the limit of {MAX_ELEMENTS:,} elements. Split it.")
    reader = _Reader(path)
    try:
        reader.parser.Parse(source, True)
    except expat.ExpatError as error:
        problem = f"this is not XML: {expat.ErrorString(error.code)}. Save it again from Tiled."
        refuse(Place(path, error.lineno, error.offset + 1), problem)
    except (LookupError, ValueError) as error:
        refuse(Place(path, 1), f"cannot read this XML: {error}. Save it again from Tiled, as UTF-8.")
    found = reader.open[0][1].get(root)
    if not isinstance(found, dict):
        refuse(Place(path, 1), f"this file has no <{root}>. Name a {root} that Tiled saved.")
    return found
