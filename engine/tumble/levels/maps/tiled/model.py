"""The parts of Tiled's JSON format that Tumble reads. Its XML is first put into the same form."""

import re
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, Field, PlainValidator, model_validator

from tumble.core.values import WHITE
from tumble.levels.maps.json_places import Placed
from tumble.levels.maps.limits import MAX_LAYERS, Many, Natural, Number, Share, Side
from tumble.levels.maps.tiled import legacy


def argb(text: object) -> tuple[int, int, int, int]:
    """Tiled puts the alpha first."""
    if not isinstance(text, str) or not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
        raise ValueError(f"{text!r:.40} is not a colour")
    alpha, red, green, blue = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    return (red, green, blue, alpha)


def _tint(text: object) -> tuple[int, int, int, int]:
    """Tiled draws no tint for a colour that lacks its #."""
    color = argb(text)
    return color if str(text).startswith("#") else WHITE


Argb = Annotated[tuple[int, int, int, int], PlainValidator(argb)]
Class = Annotated[str, Field(validation_alias=AliasChoices("class", "type"))]
Offset = Annotated[int, Field(ge=-(10**7), le=10**7)]


class Property(BaseModel):
    name: str = ""
    type: str = "string"
    value: Any = None


class Vertex(BaseModel):
    x: Number = 0.0
    y: Number = 0.0


class TextObject(BaseModel):
    text: str = ""
    pixelsize: Number = 16.0
    color: Argb = (0, 0, 0, 255)
    bold: bool = False
    halign: Literal["left", "center", "right", "justify"] = "left"
    valign: Literal["top", "center", "bottom"] = "top"


class Object(Placed, Vertex):
    id: int = 0
    name: str = ""
    kind: Class = ""
    template: str = ""
    gid: Annotated[int, Field(ge=0, lt=2**32)] = 0
    width: Annotated[Number, Field(ge=0)] = 0.0
    height: Annotated[Number, Field(ge=0)] = 0.0
    rotation: Number = 0.0
    visible: bool = True
    opacity: Share = 1.0
    ellipse: bool = False
    capsule: bool = False
    polygon: Many[Vertex] = ()
    polyline: Many[Vertex] = ()
    text: TextObject | None = None
    properties: Many[Property] = ()

    _upgrade = model_validator(mode="before")(legacy.with_listed_properties)


class Chunk(Placed):
    x: Offset = 0
    y: Offset = 0
    width: Natural = 0
    height: Natural = 0
    data: Any = None


class Layer(Chunk):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "objectgroup"
    name: str = ""
    kind: Annotated[str, Field(alias="class")] = ""
    visible: bool = True
    opacity: Share = 1.0
    tintcolor: Annotated[tuple[int, int, int, int], PlainValidator(_tint)] = WHITE
    offsetx: Number = 0.0
    offsety: Number = 0.0
    parallaxx: Annotated[float, Field(ge=-1000, le=1000)] = 1.0
    parallaxy: Annotated[float, Field(ge=-1000, le=1000)] = 1.0
    encoding: str = ""
    compression: str = ""
    chunks: Many[Chunk] = ()
    draworder: str = "topdown"
    objects: Many[Object] = ()
    image: str = ""
    transparentcolor: Argb | None = None
    repeatx: bool = False
    repeaty: bool = False
    layers: Annotated["tuple[Layer, ...]", Field(fail_fast=True, max_length=MAX_LAYERS)] = ()

    _upgrade = model_validator(mode="before")(legacy.with_offset)


class Frame(BaseModel):
    tileid: Natural
    duration: Natural


class Tile(Placed):
    id: Natural
    kind: Class = ""
    image: str = ""
    x: Natural = 0
    y: Natural = 0
    width: Natural = 0
    height: Natural = 0
    animation: Many[Frame] = ()
    objectgroup: Layer | None = None
    properties: Many[Property] = ()

    _upgrade = model_validator(mode="before")(legacy.with_listed_properties)


class Tileset(Placed):
    firstgid: Natural = 1
    source: str = ""
    name: str = ""
    image: str = ""
    transparentcolor: Argb | None = None
    tilewidth: Natural = 0
    tileheight: Natural = 0
    margin: Natural = 0
    spacing: Natural = 0
    tileoffset: Vertex = Vertex()
    objectalignment: str = "unspecified"
    tilerendersize: Literal["tile", "grid"] = "tile"
    fillmode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    tiles: Many[Tile] = ()

    _upgrade = model_validator(mode="before")(legacy.with_listed_tiles)


class Template(Placed):
    object: Object
    tileset: Tileset | None = None


class Map(Placed):
    orientation: str = "orthogonal"
    width: Natural
    height: Natural
    tilewidth: Side
    tileheight: Side
    infinite: bool = False
    backgroundcolor: Argb | None = None
    tilesets: Many[Tileset] = ()
    layers: Annotated[Many[Layer], Field(max_length=MAX_LAYERS)] = ()
