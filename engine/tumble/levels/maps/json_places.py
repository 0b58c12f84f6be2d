"""JSON whose objects know where they were written. It is slow to read, so it is only for placing faults."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, PlainValidator, model_validator

from tumble.core.errors import Place

_NEXT_BRACE = re.compile(r'(?:[^{}"]++|"(?:[^"\\]++|\\.)*+")*+[{}]')


class PlacedObject(dict[str, Any]):
    __slots__ = ("place",)
    place: Place


def place_of(data: object) -> Place | None:
    """An XML element has its place among its keys."""
    place = data.place if isinstance(data, PlacedObject) else data.get("place") if isinstance(data, dict) else None
    return place if isinstance(place, Place) else None


class Placed(BaseModel):
    """A part of a map that a fault can point at."""

    place: Annotated[Place | None, PlainValidator(lambda v: v if isinstance(v, Place) else None)] = None

    @model_validator(mode="before")
    @classmethod
    def _with_place(cls, data: Any) -> Any:
        return data | {"place": data.place} if isinstance(data, PlacedObject) else data


def _places(text: str, path: Path) -> Iterator[Place]:
    """Where each object opens, in the order that they close."""
    opened, line, line_start, start = [], 1, 0, 0
    while found := _NEXT_BRACE.match(text, start):
        if breaks := text.count("\n", start, found.end()):
            line, line_start = line + breaks, text.rindex("\n", start, found.end()) + 1
        start = found.end()
        if text[start - 1] == "{":
            opened.append(Place(path, line, start - line_start))
        else:
            yield opened.pop()


def parse_placed(source: bytes, path: Path) -> Any:
    text = source.decode(json.detect_encoding(source))
    places = _places(text, path)

    def placed(members: dict[str, Any]) -> PlacedObject:
        made = PlacedObject(members)
        made.place = next(places)
        return made

    return json.loads(text, object_hook=placed)
