"""A Tiled map's layers and objects, as a Plan."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from tumble.core.errors import Place
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.cells import decode
from tumble.levels.maps.derived import keyed
from tumble.levels.maps.files import Files
from tumble.levels.maps.outlines import bounds
from tumble.levels.maps.plan import Grid, MapLayer, MapObject, Piece, Plan, check_layers, numbered
from tumble.levels.maps.prefab_mapping import literal
from tumble.levels.maps.tiled.model import Chunk, Layer, Map, Object, TextObject
from tumble.levels.maps.tiled.tilesets import NUMBER, Library, Sheet, find_tile, outline_of
from tumble.physics.tiles import Collider

CHUNK = 16
"""Tiled measures an infinite map in squares of this many cells."""
_REPEATS = {(False, False): "none", (True, False): "x", (False, True): "y", (True, True): "both"}
_SHARES = {"center": 0.5, "right": 1.0, "bottom": 1.0}


def _span(chunks: list[Chunk]) -> Chunk:
    x, y = min(c.x for c in chunks), min(c.y for c in chunks)
    right, bottom = max(c.x + c.width for c in chunks), max(c.y + c.height for c in chunks)
    return Chunk.model_construct(x=x, y=y, width=right - x, height=bottom - y)


def _clusters(chunks: list[Chunk]) -> Iterator[tuple[Chunk, list[Chunk]]]:
    """Groups of chunks that each fill a fair part of their span, so that empty space costs nothing."""
    if not chunks:
        return
    span = _span(chunks)
    if span.width * span.height <= 4 * sum(chunk.width * chunk.height for chunk in chunks):
        yield span, chunks
        return
    chunks = sorted(chunks, key=lambda chunk: chunk.x if span.width > span.height else chunk.y)
    yield from _clusters(chunks[: len(chunks) // 2])
    yield from _clusters(chunks[len(chunks) // 2 :])


def _flattened(layers: Iterable[Layer], group: MapLayer) -> Iterator[tuple[Layer, MapLayer]]:
    for layer in layers:
        red, green, blue, alpha = (round(a * b / 255) for a, b in zip(group.tint, layer.tintcolor, strict=True))
        map_layer = MapLayer(
            layer.place or group.place,
            (*filter(None, (layer.name, layer.kind)), *group.labels),
            (group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety),
            (group.parallax[0] * layer.parallaxx, group.parallax[1] * layer.parallaxy),
            group.opacity * layer.opacity,
            (red, green, blue, alpha),
            group.visible and layer.visible,
        )
        yield layer, map_layer
        yield from _flattened(layer.layers, map_layer)


def _text(writing: TextObject, obj: Object) -> tuple[dict[str, object], Collider]:
    """The fields of a Text, and its anchor point."""
    align, size = writing.halign.replace("justify", "left"), min(512.0, max(1.0, writing.pixelsize))
    spare = obj.height - size * (1 + writing.text.count("\n"))
    text = literal(writing.text)
    fields = {"text": text, "size": size, "color": list(writing.color), "bold": writing.bold, "align": align}
    return fields, Collider(obj.width * _SHARES.get(align, 0), spare * _SHARES.get(writing.valign, 0), 0, 0)


class _Reader:
    def __init__(self, path: Path, place: Place, files: Files) -> None:
        self.library = Library(files)
        self.map = self.library.read(Map, path, place)
        self.place = self.map.place or Place(path)
        if self.map.orientation != "orthogonal":
            refuse(self.place, f"{self.map.orientation:.40} maps are not supported. Use an orthogonal map.")
        self.cell = (float(self.map.tilewidth), float(self.map.tileheight))
        self.sheets = [self.library.sheet(entry, self.place) for entry in self.map.tilesets]

    def plan(self) -> Plan:
        plan = Plan((self.map.width * self.cell[0], self.map.height * self.cell[1]))
        plan.background, plan.cell = self.map.backgroundcolor, self.cell
        for sheet in dict.fromkeys(sheet for _, sheet in self.sheets):
            plan.tile_counts[sheet.tileset.name] = sheet.count
            plan.labels.update(label for tile in sheet.tiles.values() for label in sheet.labels(tile))
        layers = []
        for layer, map_layer in _flattened(self.map.layers, MapLayer(self.place)):
            chunks = layer.chunks or ([] if self.map.infinite and not layer.data else [layer])
            clusters = list(_clusters([c for c in chunks if layer.type == "tilelayer" and c.width * c.height]))
            for span, members in clusters:
                plan.spend(max(span.width * span.height, sum(c.width * c.height for c in members)), map_layer.place)
            layers.append((layer, map_layer, clusters))
            check_layers(len(layers), map_layer.place)
        for layer, map_layer, clusters in layers:
            plan.labels.update(map_layer.labels)
            if layer.type != "group":
                grids, objects = self.grids(layer, clusters, map_layer.place), self.objects(layer, map_layer.place)
                plan.add(replace(map_layer, grids=grids, objects=objects))
        if self.map.infinite:
            self.measure(plan)
        return plan

    def measure(self, plan: Plan) -> None:
        """An infinite map is as large as what is painted on it."""
        corners = []
        for grid in (grid for map_layer in plan.layers for grid in map_layer.grids if grid.cells.any()):
            ends = []
            for axis, side in enumerate(self.cell):
                used = np.flatnonzero(grid.cells.any(axis=axis)) + round(grid.corner[axis] / side)
                ends.append([int(end // CHUNK) * CHUNK * side for end in (used[0], used[-1] + CHUNK)])
            corners += list(zip(*ends, strict=True))
        if corners:
            box = bounds(corners)
            plan.origin, plan.size = (box.x, box.y), (box.width, box.height)

    def grids(self, layer: Layer, clusters: list[tuple[Chunk, list[Chunk]]], place: Place) -> list[Grid]:
        arrays = []
        for span, chunks in clusters:
            gids = np.zeros((span.height, span.width), np.uint32)
            for chunk in chunks:
                x, y, size = chunk.x - span.x, chunk.y - span.y, (chunk.width, chunk.height)
                found = decode(chunk.data, size, layer.name, chunk.place or place, layer.encoding, layer.compression)
                gids[y : y + chunk.height, x : x + chunk.width] = np.where(found & NUMBER, found, 0)
            arrays.append(gids)
        values, numbers = numbered(arrays, place)
        palette = [self.piece(gid, layer, place) for gid in values]
        return [
            Grid((span.x * self.cell[0], span.y * self.cell[1]), self.cell, cells, palette)
            for (span, _), cells in zip(clusters, numbers, strict=True)
        ]

    def piece(self, gid: int, layer: Layer, place: Place) -> Piece:
        sheet, number = find_tile(gid, self.sheets, f"the layer {layer.name!r}", place)
        size = self.cell if sheet.tileset.tilerendersize == "grid" else sheet.picture(number).region[2:]
        return sheet.piece(number, gid & ~NUMBER, size, (0.0, self.cell[1]))

    def objects(self, layer: Layer, place: Place) -> list[MapObject]:
        if layer.type == "imagelayer" and layer.image:
            image = keyed(self.library.files.image(layer.image, place), layer.transparentcolor, place)
            extra = {"backdrop": {"image": image, "repeat": _REPEATS[layer.repeatx, layer.repeaty]}}
            return [MapObject(Piece(Collider(0, 0, 0, 0)), (0.0, 0.0), place, f"the layer {layer.name!r}", extra=extra)]
        objects = [self.map_object(written, written.place or place) for written in layer.objects]
        return sorted(objects, key=lambda obj: obj.at[1]) if layer.draworder == "topdown" else objects

    def map_object(self, written: Object, place: Place) -> MapObject:
        resolved = self.library.resolve(written, place)
        obj, extra = resolved.object, {}
        title, kind = f"object {obj.id}" + (f" ({obj.name})" if obj.name else ""), obj.kind
        if obj.gid:
            sheet, number = find_tile(obj.gid, resolved.sheets or self.sheets, title, place)
            piece = _tile_object(obj, sheet, number)
            kind = kind or (sheet.tiles[number].kind if number in sheet.tiles else "")
        elif obj.text:
            extra["text"], point = _text(obj.text, obj)
            piece = Piece(point)
        else:
            outline = outline_of(obj)
            piece = Piece(bounds(outline.points), outlines=(outline,))
        labels = tuple(filter(None, (obj.name, kind, *piece.labels)))
        piece = replace(piece, labels=labels, properties={**piece.properties, **resolved.properties})
        at = (obj.x, obj.y)
        return MapObject(piece, at, place, title, kind, obj.name, obj.rotation, obj.visible, obj.opacity, extra)


def _tile_object(obj: Object, sheet: Sheet, number: int) -> Piece:
    """Its x and y are of its bottom left, unless its tileset aligns objects in another way."""
    region, align = (
        sheet.picture(number).region,
        sheet.tileset.objectalignment.replace("unspecified", "bottomleft"),
    )
    width, height = obj.width or region[2], obj.height or region[3]
    across = 0.0 if "left" in align else 1.0 if "right" in align else 0.5
    down = 0.0 if "top" in align else 1.0 if "bottom" in align else 0.5
    return sheet.piece(number, obj.gid & ~NUMBER, (width, height), (-across * width, (1 - down) * height))


def read_tiled(path: Path, place: Place, files: Files) -> Plan:
    return _Reader(path, place, files).plan()
