"""One level of an LDtk project, as a Plan."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.errors import Place, unknown
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.cells import decode
from tumble.levels.maps.files import Files, checked, path_in_property
from tumble.levels.maps.ldtk.fitting import fitted
from tumble.levels.maps.ldtk.model import (
    Cell,
    Entity,
    EntityDef,
    Layer,
    LayerDef,
    Layers,
    Level,
    Project,
    Tile,
    Tileset,
)
from tumble.levels.maps.limits import MAX_LDTK_ELEMENTS
from tumble.levels.maps.plan import Grid, MapLayer, MapObject, Piece, Plan, check_variety, numbered
from tumble.physics.tiles import Collider
from tumble.visuals.images import image_size
from tumble.visuals.shape import Shape
from tumble.visuals.tiles import TileLook, TilePicture

WHAT = "a project from LDtk"


def _chosen(project: Project, name: str | None, place: Place) -> Level:
    levels = [level for world in (project, *project.worlds) for level in world.levels]
    if not levels:
        refuse(place, "this LDtk project has no levels. Add one.")
    choices = {str(n): level for n, level in enumerate(levels)} | {lv.identifier: lv for lv in levels[::-1]}
    if name is not None and name not in choices:
        refuse(place, unknown("LDtk level", name, (level.identifier for level in levels)))
    return choices[name or "0"]


class _Reader:
    def __init__(self, path: Path, place: Place, files: Files) -> None:
        self.files, self.home = files, Place(path)
        """Paths are from the project's folder, even in a level's own file."""
        self.project = checked(Project, files.json(path, place, MAX_LDTK_ELEMENTS), self.home, WHAT)
        defs, self.place, self.plan = self.project.defs, self.home, Plan()
        self.tilesets = {tileset.uid: tileset for tileset in defs.tilesets}
        self.layers = {layer.uid: layer for layer in defs.layers}
        self.entities = {entity.uid: entity for entity in defs.entities}
        self.plan.labels.update(entity.identifier for entity in defs.entities)
        for tileset in defs.tilesets:
            self.plan.tile_counts[tileset.identifier] = tileset.columns * tileset.rows
            self.plan.labels.update(tag.enum_value_id for tag in tileset.enum_tags)

    def read(self, level: Level) -> Plan:
        plan, data = self.plan, {"layerInstances": level.layer_instances}
        plan.part = level.identifier
        plan.parts = tuple(each.identifier for world in (self.project, *self.project.worlds) for each in world.levels)
        self.place = level.place or self.place
        if level.layer_instances is None and level.external_rel_path:
            self.place = Place(self.files.find(level.external_rel_path, level.place or self.home))
            data = self.files.json(self.place.file, self.home, MAX_LDTK_ELEMENTS)
        layers = checked(Layers, data, self.place, WHAT).layer_instances
        plan.size, plan.background = (level.px_wid, level.px_hei), level.background
        plan.spend(sum(layer.columns * layer.rows for layer in layers if not layer.entity_instances), self.place)
        if level.bg_rel_path:
            plan.add(MapLayer(self.place, objects=[self.background(level, level.bg_rel_path)]))
        for layer in reversed(layers):
            self.place = layer.place or self.place
            definition = self.layers.get(layer.layer_def_uid) or LayerDef(uid=0)
            map_layer = MapLayer(
                self.place,
                (layer.name,),
                (layer.offset_x, layer.offset_y),
                (1 - definition.parallax_factor_x, 1 - definition.parallax_factor_y),
                layer.opacity,
                visible=layer.visible,
            )
            objects = [self.map_object(entity, layer) for entity in layer.entity_instances]
            plan.add(replace(map_layer, grids=self.values(layer, definition), objects=objects))
            for grid in self.tiles(layer):
                plan.add(replace(map_layer, grids=[grid]))
        return plan

    def picture(self, name: str, region: tuple[int, int, int, int], owner: Level | Tileset) -> TilePicture:
        """Cut down to the image, since the last tiles of a sheet may hang over its edge."""
        place = owner.place or self.home
        image = self.files.image(name, place)
        (x, y, width, height), whole = region, image_size(image)
        if not (0 <= x < whole[0] and 0 <= y < whole[1] and width > 0 and height > 0):
            refuse(place, f"a tile at {x}, {y} lies outside {name}. Reload the image in LDtk.")
        return TilePicture(image, (x, y, min(width, whole[0] - x), min(height, whole[1] - y)))

    def background(self, level: Level, name: str) -> MapObject:
        title, framing = "the background", level.framing
        if framing is None or level.bg_pos == "Repeat":
            repeat = "both" if level.bg_pos == "Repeat" else "none"
            extra = {"backdrop": {"image": self.files.image(name, level.place or self.home), "repeat": repeat}}
            return MapObject(Piece(Collider(0, 0, 0, 0)), (0.0, 0.0), self.place, title, extra=extra)
        (x, y, width, height), (across, down) = framing.crop_rect, framing.scale
        box = Collider(0.0, 0.0, abs(width * across), abs(height * down))
        picture = self.picture(name, (round(x), round(y), round(width), round(height)), level)
        return MapObject(Piece(box, look=TileLook(box[:4], (picture,))), framing.top_left_px, self.place, title)

    def values(self, layer: Layer, definition: LayerDef) -> list[Grid]:
        """An IntGrid. It shows as its colours unless it has tiles."""
        box, pieces = Collider(0.0, 0.0, layer.cell, layer.cell), {}
        groups = {group.uid: group.identifier for group in definition.int_grid_values_groups}
        for each in definition.int_grid_values:
            names = (
                f"{layer.name}/{each.value}",
                str(each.value),
                each.identifier,
                groups.get(each.group_uid),
            )
            look = TileLook(box[:4], shape=Shape(fill=each.color)) if layer.tileset is None else None
            pieces[each.value] = Piece(box, tuple(filter(None, names)), look)
            self.plan.labels.update(pieces[each.value].labels)
        if not layer.int_grid_csv:
            return []
        grid = decode(layer.int_grid_csv, (layer.columns, layer.rows), layer.name, self.place)
        values, (cells,) = numbered([grid], self.place)
        palette = [pieces.get(value) or Piece(box, (f"{layer.name}/{value}", str(value))) for value in values]
        return [Grid((0.0, 0.0), (box.width, box.height), cells, palette)]

    def tiles(self, layer: Layer) -> list[Grid]:
        """Tiles can be stacked, so each goes in the first grid above all that it covers."""
        tiles, size = layer.auto_layer_tiles + layer.grid_tiles, layer.cell
        if not (tiles and layer.columns and layer.rows):
            return []
        tileset = self.tilesets.get(-1 if layer.tileset is None else layer.tileset)
        if tileset is None:
            refuse(self.place, f"the layer {layer.name!r} has tiles but no tileset. Give it one in LDtk.")
        numbers: dict[tuple[Any, ...], int] = {}
        palette: list[Piece] = []
        planes: list[NDArray[np.uint16]] = []
        self.plan.spend(layer.columns * layer.rows * bool(layer.entity_instances), self.place)
        heights, reach = np.zeros((layer.rows, layer.columns), np.int32), tileset.tile_grid_size
        for tile in tiles:
            column = min(max(0, int(tile.px[0] // size)), layer.columns - 1)
            row = min(max(0, int(tile.px[1] // size)), layer.rows - 1)
            x, y = tile.px[0] - column * size, tile.px[1] - row * size
            key = (x, y, tile.src, tile.f, tile.a)
            if key not in numbers:
                palette.append(self.piece(tile, tileset, Collider(x, y, reach, reach)))
                numbers[key] = len(palette)
                check_variety(len(palette), self.place)
            across, down = (max(1, int(-(-(start + reach) // size))) for start in (x, y))
            covered = heights[row : row + down, column : column + across]
            height = int(covered[0, 0] if across == down == 1 else covered.max())
            covered[:] = height + 1
            if height == len(planes):
                self.plan.spend(heights.size * bool(planes), self.place)
                planes.append(np.zeros(heights.shape, np.uint16))
            planes[height][row, column] = numbers[key]
        return [Grid((0.0, 0.0), (size, size), cells, palette, bool(layer.int_grid_csv)) for cells in planes]

    def piece(self, tile: Tile, tileset: Tileset, box: Collider) -> Piece:
        tags = (tag.enum_value_id for tag in tileset.enum_tags if tile.t in tag.tile_ids)
        look, side = None, tileset.tile_grid_size
        if tileset.rel_path:
            picture = self.picture(tileset.rel_path, (*tile.src, side, side), tileset)
            flip_x, flip_y, (width, height) = bool(tile.f & 1), bool(tile.f & 2), picture.region[2:]
            shown = (box.x + flip_x * (side - width), box.y + flip_y * (side - height), width, height)
            look = TileLook(shown, (picture,), False, flip_x, flip_y, tile.a)
        return Piece(box, (f"{tileset.identifier}/{tile.t}", *tags), look)

    def map_object(self, entity: Entity, layer: Layer) -> MapObject:
        box = Collider(-entity.pivot[0] * entity.width, -entity.pivot[1] * entity.height, entity.width, entity.height)
        look, tile, place = None, entity.tile, entity.place or self.place
        tileset = self.tilesets.get(tile.tileset_uid) if tile else None
        if tile and tileset and tileset.rel_path:
            picture = self.picture(tileset.rel_path, (tile.x, tile.y, tile.w, tile.h), tileset)
            definition = self.entities.get(entity.def_uid) or EntityDef(uid=0)
            look = fitted(picture, entity, definition, self.plan.derived, place)
        fields = {f.name: self.field(f.type, f.value, entity, layer) for f in entity.field_instances}
        title = f"the {entity.kind} at {entity.px[0]:g}, {entity.px[1]:g}"
        piece = Piece(box, (entity.kind, *entity.tags), look, properties=fields)
        return MapObject(piece, entity.px, place, title, entity.kind)

    def field(self, sort: str, value: Any, entity: Entity, layer: Layer) -> Any:
        """A field's value as a level would write it. A point is measured from the entity, as in `path`."""
        if sort.startswith("Array<") and isinstance(value, list):
            return [self.field(sort[6:-1].replace("Array<", ""), item, entity, layer) for item in value] or None
        if sort == "Point" and value is not None:
            cell = checked(Cell, value, self.place, WHAT)
            return [(cell.cx - entity.grid[0]) * layer.cell, (cell.cy - entity.grid[1]) * layer.cell]
        if sort == "FilePath" and isinstance(value, str):
            return path_in_property(value, self.home)
        return value


def read_ldtk(path: Path, place: Place, files: Files, level: str | None) -> Plan:
    reader = _Reader(path, place, files)
    return reader.read(_chosen(reader.project, level, getattr(level, "place", None) or place))
