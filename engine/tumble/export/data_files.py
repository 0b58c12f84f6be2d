"""The text in a game's levels and data files, any of which may name a file or be part of a name."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from tumble.core.errors import LevelError, Place
from tumble.core.variable import BINDING
from tumble.export.mentions import UNKNOWN, Mention
from tumble.levels.checking.faults import Faults
from tumble.levels.text.document import read_bytes, read_document
from tumble.levels.text.written_entities import scalars

YAML = (".yaml", ".yml")
_JSON = (".json", ".tmj", ".tsj", ".tj", ".ldtk", ".ldtkl", ".world")
_XML = (".xml", ".tmx", ".tsx", ".tx")
_PLAIN = (".txt", ".csv", ".tsv", ".toml", ".ini", ".cfg")
_LEVEL_KEY = re.compile(rb"""(^|[{,] *)["']?(entities|include|map|prefabs|rules|systems)["']? *:""", re.MULTILINE)


def looks_like_a_level(file: Path) -> bool:
    with suppress(LevelError):
        return file.suffix.lower() in YAML and bool(_LEVEL_KEY.search(read_bytes(file)))
    return False


def is_from_an_editor(file: Path) -> bool:
    """Whether it is a sprite sheet or a Tiled map, in JSON."""
    return file.suffix == ".json" and any(mention.text in ("frames", "tilesets") for mention in texts_in(file))


def texts_in(file: Path) -> list[Mention]:
    """None from a file that is not text, or cannot be parsed: the game may read it in a way of its own."""
    suffix = file.suffix.lower()
    with suppress(LevelError, ValueError, RecursionError, ElementTree.ParseError):
        if suffix in YAML:
            found = {str(text): text.place for text in reversed([*scalars(read_document(file, Faults()))])}
            return [Mention(BINDING.sub(UNKNOWN, text), place) for text, place in found.items()]
        return [Mention(text, Place(file)) for text in dict.fromkeys(_strings(file, suffix))]
    return []


def _strings(file: Path, suffix: str) -> Iterator[str]:
    if suffix in _JSON:
        yield from _json_strings(json.loads(read_bytes(file)))
    elif suffix in _XML:
        for element in ElementTree.fromstring(read_bytes(file)).iter():
            yield from (*element.attrib.values(), element.text or "")
    elif suffix in _PLAIN:
        for field in re.split(r"""[\n\t,;=|"']""", read_bytes(file).decode("utf-8-sig", "replace")):
            yield from (field.strip(), *field.split())


def _json_strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _json_strings(part)
