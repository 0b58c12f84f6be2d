"""Tilesets and templates, and the tile that a number in a map stands for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from tumble.core.errors import Place
from tumble.core.values import Asset
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.derived import keyed
from tumble.levels.maps.files import Files, M, checked, path_in_property
from tumble.levels.maps.limits import MAX_DEPTH
from tumble.levels.maps.outlines import Outline, Point, flipping, turning
from tumble.levels.maps.plan import Piece
from tumble.levels.maps.tiled import markup
from tumble.levels.maps.tiled.model import Object, Property, Template, Tile, Tileset, argb
from tumble.physics.tiles import Collider
from tumble.visuals.images import image_size
from tumble.visuals.tiles import TileLook, TilePicture

FLIP_X, FLIP_Y, FLIP_DIAGONAL, NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1
JSON = (".tmj", ".tsj", ".tj", ".json")


def _plain(sort: object, value: Any, place: Place, depth: int = 0) -> Any:
    """A property's value as a level would write it."""
    if depth > MAX_DEPTH:
        refuse(place, f"a property is nested more than {MAX_DEPTH} deep. Simplify it.")
    if isinstance(value, dict):
        return {name: _plain(None, member, place, depth + 1) for name, member in value.items()}
    if isinstance(value, list):
        items = (item if isinstance(item, dict) else {"value": item} for item in value)
        return [_plain(item.get("type"), item.get("value"), place, depth + 1) for item in items]
    if sort in ("file", "color") and not value:
        return None
    if sort == "file":
        return path_in_property(str(value), place)
    try:
        return list(argb(value)) if sort == "color" else value
    except ValueError as error:
        refuse(place, f"the property's value {error}. Correct it.")


def properties_of(properties: Iterable[Property], place: Place) -> dict[str, Any]:
    return {each.name: _plain(each.type, each.value, place) for each in properties}


def outline_of(obj: Object) -> Outline:
    """Measured from the object's own x and y, before it is turned."""
    if points := obj.polygon or obj.polyline:
        return Outline(tuple((point.x, point.y) for point in points), "polygon" if obj.polygon else "polyline")
    box = Outline.of(Collider(0.0, 0.0, obj.width, obj.height))
    return replace(box, kind="ellipse" if obj.ellipse else "capsule" if obj.capsule else "polygon")


@dataclass(frozen=True)
class Resolved:
    """An object with its template filled in."""

    object: Object
    properties: dict[str, Any]
    sheets: "list[tuple[int, Sheet]] | None" = None
    """The template's tileset, where the tile is the template's."""


class Library:
    """The files that a map names, each read once."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._sheets: dict[Path, Sheet] = {}
        self._templates: dict[tuple[Path, str], tuple[Template, Place]] = {}

    def read(self, model: type[M], path: Path, place: Place) -> M:
        root = model.__name__.lower()
        if path.suffix.lower() in JSON:
            data = self.files.json(path, place)
        else:
            data = markup.parse(self.files.read(path, place), path, root)
        return checked(model, data, Place(path), f"a {root} from Tiled")

    def sheet(self, entry: Tileset, place: Place) -> "tuple[int, Sheet]":
        """A tileset and its first number."""
        place = entry.place or place
        if not entry.source:
            return entry.firstgid, Sheet(entry, place, self)
        path = self.files.find(entry.source, place)
        if path not in self._sheets:
            tileset = self.read(Tileset, path, place)
            self._sheets[path] = Sheet(tileset, tileset.place or Place(path), self)
        return entry.firstgid, self._sheets[path]

    def resolve(self, obj: Object, place: Place) -> Resolved:
        properties = properties_of(obj.properties, place)
        if not obj.template:
            return Resolved(obj, properties)
        key = (place.file, obj.template)
        if key not in self._templates:
            path = self.files.find(obj.template, place)
            self._templates[key] = (self.read(Template, path, place), Place(path))
        template, home = self._templates[key]
        merged = template.object.model_copy(update={n: getattr(obj, n) for n in obj.model_fields_set})
        sheets = None if obj.gid else [self.sheet(template.tileset, home)] if template.tileset else []
        return Resolved(merged, properties_of(template.object.properties, home) | properties, sheets)


class Sheet:
    """A tileset: one image cut into a grid, or a collection of images."""

    def __init__(self, tileset: Tileset, place: Place, library: Library) -> None:
        self.tileset, self.place, self.library = tileset, place, library
        self.tiles = {tile.id: tile for tile in tileset.tiles}
        self.piece = cache(self._piece)
        self.image: Asset | None = None
        self.columns, self.count = 0, max(self.tiles, default=-1) + 1
        if tileset.image:
            if not (tileset.tilewidth and tileset.tileheight):
                refuse(place, f"the tileset {tileset.name!r} has no tile size. Save it again from Tiled.")
            self.image = keyed(library.files.image(tileset.image, place), tileset.transparentcolor, place)
            # Tiled goes by the image as it is now, and not by the size noted in the tileset.
            self.columns, rows = (
                max(0, (side - tileset.margin + tileset.spacing) // (step + tileset.spacing))
                for side, step in zip(image_size(self.image), (tileset.tilewidth, tileset.tileheight), strict=True)
            )
            self.count = self.columns * rows

    def has(self, number: int) -> bool:
        return number < self.count if self.image else number in self.tiles and bool(self.tiles[number].image)

    def labels(self, tile: Tile) -> tuple[str, ...]:
        flags = (each.name for each in tile.properties if str(each.value).lower() == "true")
        return tuple(filter(None, (f"{self.tileset.name}/{tile.id}", str(tile.id), tile.kind, *flags)))

    def picture(self, number: int, milliseconds: int = 0) -> TilePicture:
        tileset = self.tileset
        if not self.has(number):
            refuse(self.place, f"the tileset {tileset.name!r} has no tile {number}. Fix its animations.")
        if self.image:
            image, width, height = self.image, tileset.tilewidth, tileset.tileheight
            x = tileset.margin + number % self.columns * (width + tileset.spacing)
            y = tileset.margin + number // self.columns * (height + tileset.spacing)
        else:
            tile = self.tiles[number]
            image = self.library.files.image(tile.image, tile.place or self.place)
            whole, x, y = image_size(image), tile.x, tile.y
            width, height = tile.width or whole[0], tile.height or whole[1]
            if x + width > whole[0] or y + height > whole[1]:
                refuse(tile.place or self.place, f"tile {number} lies outside its image. Fix its rectangle.")
        return TilePicture(image, (x, y, width, height), milliseconds / 1000)

    def _piece(self, number: int, flips: int, size: Point, bottom_left: Point) -> Piece:
        """The tile, drawn in a box of this size. As in Tiled, a diagonal flip keeps the bottom left still."""
        tile, offset = self.tiles.get(number) or Tile(id=number), self.tileset.tileoffset
        place, still = tile.place or self.place, self.picture(number)
        width, height = still.region[2:]
        across, down = size[0] / width, size[1] / height
        if self.tileset.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        diagonal, flip_x, flip_y = (bool(flips & bit) for bit in (FLIP_DIAGONAL, FLIP_X, FLIP_Y))
        order = -1 if diagonal else 1
        outer, inner = size[::order], (width * across, height * down)[::order]
        x = bottom_left[0] + (outer[0] - inner[0]) / 2 + offset.x * across
        y = bottom_left[1] - (outer[1] + inner[1]) / 2 + offset.y * down
        box = Collider(x, y, inner[0], inner[1])
        frames = tuple(self.picture(f.tileid, f.duration) for f in tile.animation if f.duration)
        move, outlines = flipping(box, diagonal, flip_x, flip_y), []
        for written in tile.objectgroup.objects if tile.objectgroup else ():
            part = self.library.resolve(written, written.place or place).object
            outline = outline_of(part).mapped(turning(part.rotation, (part.x, part.y)))
            if len(set(outline.points)) > 1:
                outlines.append(outline.mapped(lambda x, y: move(x / width, y / height)))
        look = TileLook(box[:4], frames or (still,), diagonal, flip_x, flip_y)
        return Piece(box, self.labels(tile), look, tuple(outlines), properties_of(tile.properties, place))


def find_tile(gid: int, sheets: list[tuple[int, Sheet]], user: str, place: Place) -> tuple[Sheet, int]:
    """The tileset that a number belongs to, and the tile's id in it."""
    number = gid & NUMBER
    first, sheet = max((e for e in sheets if e[0] <= number), key=lambda e: e[0], default=(0, None))
    if sheet is None or not sheet.has(number - first):
        refuse(place, f"{user} uses tile {number}, which no tileset has. Erase it, or restore its tileset.")
    return sheet, number - first
