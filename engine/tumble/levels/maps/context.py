"""What passes between a level and its map."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tumble.core.blueprint import Blueprint
from tumble.core.errors import Place
from tumble.core.values import Color, Scope


@dataclass(frozen=True)
class MapContext:
    """What a map is given by its level."""

    place: Place
    """Of the level's `map` key."""
    scope: Scope
    prefabs: Mapping[str, Blueprint]
    make: Callable[[Mapping[str, Any], Place], Blueprint]
    """Checks an entity, given as plain data with a level's keys. Raises LevelError at the place."""
    handled: Collection[str]
    """Names and tags that rules treat in ways that a tile in a layer could not follow, such as `change`."""
    y_sort: bool = False
    elsewhere: Collection[str] | None = ()
    """The labels in the other maps that the level is played with. With None, a label that is missing is no fault."""

    def place_of(self, text: object) -> Place:
        """Where the level wrote this text, or else its `map` key."""
        return getattr(text, "place", None) or self.place


@dataclass
class MapContent:
    entities: list[Blueprint] = field(default_factory=list)
    """Back to front. They are spawned before the level's own."""
    size: tuple[float, float] = (0.0, 0.0)
    background: Color | None = None
    files: list[Path] = field(default_factory=list)
    origin: tuple[float, float] = (0.0, 0.0)
    """Its top left. An infinite map keeps the editor's coordinates, so it may start anywhere."""
    labels: set[str] = field(default_factory=set)
    """Those that the level names and this map has."""
    file: Path | None = None
    part: str | None = None
    parts: tuple[str, ...] = ()
    """The names of an LDtk world's levels. `part` is this one."""
