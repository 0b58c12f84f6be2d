"""A level, read and checked: everything that a World needs in order to play it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tumble.core.blueprint import Blueprint
from tumble.core.component import component
from tumble.core.deeds import DeedType
from tumble.core.errors import Fault, Place
from tumble.core.esper_context import Processor
from tumble.core.events import EventType
from tumble.core.kind import Kind, kind_of
from tumble.core.settings import Setting
from tumble.core.values import Color, Scope
from tumble.rules.rule import Rule
from tumble.ui.dialogue_style import DialogueStyle
from tumble.visuals.camera import Camera
from tumble.visuals.sound import Music
from tumble.visuals.sprite import ImageFile
from tumble.world.builtin import EVENTS, KINDS
from tumble.world.room import Exit, Room


@component
class Menu:
    """Gives the game a title screen and a pause menu."""

    subtitle: str = ""
    """A line under the title, such as how to play."""
    image: ImageFile | None = None
    """The title screen's own art. It fills the window, and takes the place of the written title."""
    continue_: bool = field(default=False, metadata={"alias": "continue"})
    """Offers Continue whenever `save_game` has left a game to go on with."""


_LACKS = {
    "hitbox": "a hitbox, so it never touches. Add `hitbox: true` for one the size of its picture.",
    "health": "health, so `hurt` does nothing. Give it `health: 3`, or use `destroy`.",
}


class Need(NamedTuple):
    """A component that something of this name or tag must have, for a line to do anything."""

    who: str
    component: type
    place: Place

    @property
    def message(self) -> str:
        key = kind_of(self.component).key
        lack = _LACKS.get(key, f"`{key}`, so this rule does nothing. Give it one.")
        if self.place.file.suffix == ".py":
            lack = lack.replace("`hitbox: true`", "`hitbox=True`").replace("`health: 3`", "`health=3`")
        return f"nothing called {self.who!r} has {lack}"


@dataclass(frozen=True, eq=False)
class Level:
    """Never changed once made, so any number of worlds and snapshots can share one."""

    path: Path | None = None
    id: str | None = None
    title: str = "Tumble"
    icon: str | None = None
    size: tuple[float, float] = (640.0, 480.0)
    origin: tuple[float, float] = (0.0, 0.0)
    """The top left of its bounds, which only an infinite map moves."""
    tick_rate: int = 60
    background: Color = (24, 26, 38, 255)
    pixel_art: bool = False
    """Draws images with hard edges, on whole pixels."""
    y_sort: bool = False
    darkness: float | str = 0.0
    """A number, or `{var}`."""
    font: str | None = None
    camera: Camera = field(default_factory=Camera)
    music: Music | None = None
    menu: Menu | None = None
    dialogue: DialogueStyle = field(default_factory=DialogueStyle)
    vars: Mapping[str, Any] = field(default_factory=dict)
    saved: tuple[str, ...] = ()
    """Vars that outlast a restart and a goto, and are kept between runs."""
    settings: Mapping[str, Setting] = field(default_factory=dict)
    controls: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    kinds: Mapping[str, Kind] = field(default_factory=lambda: KINDS)
    """The components that it may use, by key: the built-in ones and those of its systems file."""
    events: Mapping[str, EventType] = field(default_factory=lambda: EVENTS)
    """Likewise, by name."""
    deeds: Mapping[str, DeedType] = field(default_factory=dict)
    """Likewise. With none, it has the built-in ones."""
    systems: tuple[Callable[..., Any], ...] = ()
    processors: tuple[Processor, ...] = ()
    """Those that its systems file gave to `esper.add_processor`."""
    prefabs: Mapping[str, Blueprint] = field(default_factory=dict)
    """Each already merged with those that it uses, and tagged with their names and its own."""
    entities: tuple[Blueprint, ...] = ()
    """In the order that they are spawned."""
    rules: tuple[Rule, ...] = ()
    files: tuple[Path, ...] = ()
    """Every file that it was made from: itself, includes, systems, maps, art and sound."""
    room: Room | None = None
    """Its file, with the map that it was read with."""
    borrows_map: bool = False
    """Whether that map was asked for, and so stays if the file's own is changed."""
    map_parts: tuple[str, ...] = ()
    """The levels of its LDtk world."""
    exits: tuple[Exit, ...] = ()
    read: Callable[[Room], Level] | None = None
    """How to read the level that a `goto` names."""

    needs: tuple[Need, ...] = ()
    """Those that only its Python can meet, so they are checked as it plays."""
    slips: tuple[Fault, ...] = ()
    """What seems wrong in it, but does not stop it from loading."""

    @property
    def in_python(self) -> bool:
        """Whether a program goes on to build it, so that it is whole only at its first tick."""
        return self.path is None or self.path.suffix == ".py"

    @property
    def scope(self) -> Scope:
        """For checking the components that are made while it plays."""
        known = {"action": self.controls, "prefab": self.prefabs}
        return Scope(self.tick_rate, self.path.parent if self.path else Path(), known, self.kinds)
