"""The parts of LDtk's JSON that Tumble reads."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from tumble.core.values import Color
from tumble.levels.maps.json_places import Placed
from tumble.levels.maps.limits import MAX_LAYERS, Many, Natural, Number, Share, Side


class Node(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class EnumTag(Node):
    enum_value_id: str
    tile_ids: Many[int]


class Tileset(Node, Placed):
    uid: int
    identifier: str
    rel_path: str | None = None
    """None for the editor's own icons."""
    tile_grid_size: Side
    columns: Natural = Field(0, alias="__cWid")
    rows: Natural = Field(0, alias="__cHei")
    enum_tags: Many[EnumTag] = ()


class Value(Node):
    value: int
    identifier: str | None = None
    color: Color
    group_uid: int = 0


class ValueGroup(Node):
    uid: int
    identifier: str | None = None


class LayerDef(Node):
    uid: int
    parallax_factor_x: Number = 0.0
    parallax_factor_y: Number = 0.0
    int_grid_values: Many[Value] = ()
    int_grid_values_groups: Many[ValueGroup] = ()


class EntityDef(Node):
    uid: int
    identifier: str = ""
    tile_render_mode: str = "FitInside"
    nine_slice_borders: Many[Natural] = ()
    """Top, right, bottom and left."""


class Defs(Node):
    layers: Many[LayerDef] = ()
    entities: Many[EntityDef] = ()
    tilesets: Many[Tileset] = ()


class Tile(Node):
    px: tuple[Number, Number]
    src: tuple[Natural, Natural]
    f: int = 0
    """1 flips it left to right, and 2 top to bottom."""
    t: int = 0
    a: Share = 1.0


class Region(Node):
    tileset_uid: int
    x: Natural
    y: Natural
    w: Side
    h: Side


class Entry(Node):
    """A field of an entity."""

    name: str = Field(alias="__identifier")
    type: str = Field("", alias="__type")
    value: Any = Field(None, alias="__value")


class Cell(Node):
    cx: Number
    cy: Number


class Entity(Node, Placed):
    kind: str = Field(alias="__identifier")
    pivot: tuple[Number, Number] = Field((0.0, 0.0), alias="__pivot")
    grid: tuple[Number, Number] = Field((0.0, 0.0), alias="__grid")
    tags: Many[str] = Field((), alias="__tags")
    tile: Region | None = Field(None, alias="__tile")
    def_uid: int = -1
    px: tuple[Number, Number]
    width: Natural
    height: Natural
    field_instances: Many[Entry] = ()


class Layer(Node, Placed):
    name: str = Field(alias="__identifier")
    columns: Natural = Field(alias="__cWid")
    rows: Natural = Field(alias="__cHei")
    cell: Side = Field(alias="__gridSize")
    opacity: Share = Field(1.0, alias="__opacity")
    offset_x: Number = Field(0.0, alias="__pxTotalOffsetX")
    offset_y: Number = Field(0.0, alias="__pxTotalOffsetY")
    tileset: int | None = Field(None, alias="__tilesetDefUid")
    layer_def_uid: int = -1
    visible: bool = True
    int_grid_csv: Any = None
    auto_layer_tiles: Many[Tile] = ()
    grid_tiles: Many[Tile] = ()
    entity_instances: Many[Entity] = ()


class Framing(Node):
    top_left_px: tuple[Number, Number]
    scale: tuple[Number, Number]
    crop_rect: tuple[Number, Number, Number, Number]


class Level(Node, Placed):
    identifier: str
    px_wid: Natural
    px_hei: Natural
    background: Color | None = Field(None, alias="__bgColor")
    bg_rel_path: str | None = None
    bg_pos: str | None = None
    framing: Framing | None = Field(None, alias="__bgPos")
    external_rel_path: str | None = None
    layer_instances: Any = None
    """Checked only for the level that is played."""


class Layers(Node):
    layer_instances: Annotated[Many[Layer], Field(max_length=MAX_LAYERS)]


class World(Node):
    levels: Many[Level] = ()


class Project(World):
    defs: Defs
    worlds: Many[World] = ()
