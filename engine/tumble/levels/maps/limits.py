"""How large a map can be, and the types that hold its files to that."""

from typing import Annotated, TypeVar

from pydantic import Field

from tumble.visuals.images import MAX_IMAGE_SIDE

MAX_CELLS = 4096 * 4096
"""Over all of a map's layers."""
MAX_MAP_ENTITIES = 200_000
MAX_BYTES = 64 * 2**20
"""Of a map and the tilesets, templates and level files that it names, together."""
MAX_DEPTH = 64
MAX_ELEMENTS = 200_000
"""XML elements or JSON objects in one file, apart from the cells of layers."""
MAX_LDTK_ELEMENTS = 1_000_000
"""LDtk writes an object for each tile of each level."""
MAX_LAYERS = 1000
MAX_TILE_TYPES = 65_535
"""Different tiles in one layer, counting each flip."""
MAX_CORNERS = 256
"""Of a solid polygon."""
MAX_DERIVED_PIXELS = 2**27
"""Of the images that are made for one map's repeated and animated objects."""
MAX_COORDINATE = 1e9
MAX_FAULTS = 50

T = TypeVar("T")
Many = Annotated[tuple[T, ...], Field(fail_fast=True)]
"""Only the first bad item is reported, so the rest are not looked at."""
Number = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE, allow_inf_nan=False)]
Natural = Annotated[int, Field(ge=0, le=int(MAX_COORDINATE))]
Share = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(ge=1, le=MAX_IMAGE_SIDE)]
