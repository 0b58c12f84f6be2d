"""The keys at the top of a level. The loader, the JSON Schema and the reference all go by this."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from tumble.core.settings import Setting
from tumble.core.values import Color, File, Keys, Positive, Words, listed
from tumble.levels.maps.spec import MapSpec
from tumble.ui.dialogue_style import DialogueStyle
from tumble.visuals.camera import Camera
from tumble.visuals.light import Darkness
from tumble.visuals.sound import Music
from tumble.visuals.sprite import ImageFile
from tumble.visuals.text import FontFile
from tumble.world.level import Menu

MAX_SIDE = 1e9
Side = Annotated[Positive, Field(le=MAX_SIDE)]
GameId = Annotated[str, Field(min_length=1, max_length=200)]
Files = Annotated[tuple[File, ...], BeforeValidator(listed, json_schema_input_type=str | list[str])]
Entity = Annotated[Any, WithJsonSchema({"part": "entity"})]
Rule = Annotated[Any, WithJsonSchema({"part": "rule"})]


@dataclass
class LevelKeys:
    """A Tumble level. Every key may be left out, and paths are relative to the file that they are in."""

    id: GameId
    """Names the game's save, so that it outlasts a new title or folder and no other game shares it."""
    title: str
    """The name of the game, for the window and the menu."""
    icon: ImageFile
    """A picture for the window and for exports. By default, the title's first letter on a coloured tile."""
    size: tuple[Side, Side]
    """Width and height in pixels. With a `map`, by default the map's."""
    tick_rate: Annotated[int, Field(ge=1, le=1000)]
    """Ticks a second."""
    background: Color
    """The colour behind everything."""
    pixel_art: bool
    """Draws images with hard edges, on whole pixels."""
    y_sort: bool
    """Within a layer, what stands lower is in front. The floor tiles of a map stay beneath."""
    darkness: Darkness
    """From 0 to 1, which is black where no `light` falls. The HUD stays lit. It may follow a var: `"{night}"`."""
    font: FontFile
    """A TrueType or OpenType file, for all text."""
    camera: Camera
    """Shows part of a level that is larger than the window."""
    music: Music
    """Loops while the level plays."""
    menu: Menu
    """Gives the game a title screen and a pause menu."""
    dialogue: DialogueStyle
    """How the box for `say` and `ask` looks."""
    systems: File
    """A Python file with the game's own components and systems. Loading the level runs it."""
    include: Files
    """Files whose keys this level shares. Their entities and rules come first; otherwise its own keys win."""
    vars: dict[str, Any]
    """Named values that rules and systems change, each with its starting value."""
    save: Words
    """Vars that outlast a restart and a goto, and are kept between runs. Any level of the game may list one."""
    settings: dict[str, Setting]
    """Named values that the player changes on the settings page."""
    controls: dict[str, Keys]
    """Actions, each with its key or keys."""
    prefabs: dict[str, Entity]
    """Named entities for `use`, maps, spawners and rules to copy. Each one's name is a tag too."""
    map: MapSpec
    """The level's layout: rows of symbols, or a file from Tiled or LDtk."""
    entities: list[Entity]
    """What is there at the start, back to front."""
    rules: list[Rule]
    """What happens when."""


HINTS: dict[str, Any] = LevelKeys.__annotations__
