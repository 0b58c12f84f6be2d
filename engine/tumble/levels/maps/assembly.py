"""A Plan and its mapping to entities: tile layers for scenery, and an entity for everything else."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from tumble.core.blueprint import Blueprint
from tumble.core.errors import Fault, LevelError, Place
from tumble.core.grid import TileRecipe
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.floors import flattened, is_floor_tile, sample_tile
from tumble.levels.maps.limits import MAX_FAULTS, MAX_MAP_ENTITIES
from tumble.levels.maps.objects import HITBOX, EntityMaker, colliders_for, has_art, has_size, layer_keys
from tumble.levels.maps.outlines import Outline, flipping
from tumble.levels.maps.plan import Grid, MapLayer, MapObject, Piece, Plan
from tumble.levels.maps.prefab_mapping import Material, PrefabMapping
from tumble.levels.maps.scenery import SOLID, as_tile, is_scenery, tile_layer, tile_recipe
from tumble.levels.maps.snapping import Snap
from tumble.physics.tiles import Collider, TileType


def _orders(layers: list[MapLayer], front: tuple[str, ...]) -> list[int]:
    """Later entities on an order are in front. A backdrop is behind them all, so it starts a new order."""
    orders, behind, ahead = [0] * len(layers), 0, 1
    fronts = [any(label in front for label in map_layer.labels) for map_layer in layers]
    backdrops = [any("backdrop" in obj.extra for obj in map_layer.objects) for map_layer in layers]
    for index in range(len(layers)):
        if fronts[index]:
            ahead += backdrops[index]
            orders[index] = ahead
    for index in reversed(range(len(layers))):
        if not fronts[index]:
            orders[index] = behind
            behind -= backdrops[index]
    return orders


def _as_object(grid: Grid, number: int, map_layer: MapLayer) -> MapObject:
    piece = replace(grid.palette[number], properties={})
    return MapObject(piece, grid.corner, map_layer.place, f"the tile {piece.labels[0]}")


class Assembly:
    def __init__(self, plan: Plan, mapping: PrefabMapping) -> None:
        self.plan, self.mapping, self.context, self.maker = plan, mapping, mapping.context, EntityMaker(plan, mapping)
        self.entities: list[Blueprint] = []
        self.faults: dict[Fault, None] = {}
        self.names = Counter(obj.name for map_layer in plan.layers for obj in map_layer.objects)
        outlines = (outline for piece in plan.tiles() for outline in piece.outlines)
        self.snap = Snap((point for outline in outlines for point in outline.points), plan.cell)

    def build(self) -> list[Blueprint]:
        if faults := self.mapping.faults(self.plan):
            raise LevelError(*faults)
        self.check_count(self.names.total(), self.context.place)
        for map_layer, order in zip(self.plan.layers, _orders(self.plan.layers, self.mapping.spec.front), strict=True):
            for grid in map_layer.grids:
                self.add_grid(grid, map_layer, order)
            for obj in map_layer.objects:
                with self.gathering():
                    self.add_object(obj, map_layer, order)
        if self.faults:
            raise LevelError(*self.faults)
        return self.entities

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except LevelError as error:
            self.faults |= dict.fromkeys(error.faults)
            if len(self.faults) >= MAX_FAULTS:
                raise LevelError(*self.faults) from None

    def check_count(self, count: int, place: Place) -> None:
        if len(self.entities) + count > MAX_MAP_ENTITIES:
            refuse(place, f"this map makes more than {MAX_MAP_ENTITIES:,} entities. Make more of it scenery.")

    def add_object(self, obj: MapObject, map_layer: MapLayer, order: int) -> None:
        """A name that several entities would share becomes their tag."""
        material, shared = self.mapping.material_of(obj, map_layer.labels), self.names[obj.name] > 1
        made, (x, y) = self.maker.entities(obj, material, map_layer, order, (obj.name,) * shared)
        self.check_count(len(made), obj.place)
        placed = [blueprint.at(x, y) for blueprint in made]
        if len(made) == 1 and (name := made[0].name or (not shared and obj.name)):
            placed = [replace(placed[0], name=name)]
        self.entities += placed

    def add_grid(self, grid: Grid, map_layer: MapLayer, order: int) -> None:
        """Each material is a tile layer of its own, since a layer's tiles share their tags and `solid`."""
        numbers: dict[Material, list[int]] = defaultdict(list)
        for number in np.flatnonzero(np.bincount(grid.cells.ravel())[1:]).tolist():
            labels = grid.palette[number].labels + (() if grid.decoration else map_layer.labels)
            numbers[self.mapping.material(labels)].append(number)
        for material, chosen in numbers.items():
            with self.gathering():
                prefab = self.maker.prefab(material)
                source = self.maker.make(material.written() | layer_keys(map_layer, order, prefab), map_layer.place)
                if is_scenery(source, self.context):
                    self.add_tiles(grid, chosen, material, source, map_layer, order)
                else:
                    self.add_cells(grid, chosen, material, map_layer, order)

    def add_tiles(
        self, grid: Grid, chosen: list[int], material: Material, source: Blueprint, map_layer: MapLayer, order: int
    ) -> None:
        tiles = {number: self.tile(grid.palette[number], grid, material, source, map_layer) for number in chosen}
        floors = {n: tile for n, tile in tiles.items() if is_floor_tile(tile, source, grid.size, self.context)}
        self.add_layer(grid, floors, material, source, map_layer, order, flat=True)
        others = {number: tile for number, tile in tiles.items() if number not in floors}
        self.add_layer(grid, others, material, source, map_layer, order, flat=False)

    def add_layer(
        self,
        grid: Grid,
        tiles: dict[int, TileType],
        material: Material,
        source: Blueprint,
        map_layer: MapLayer,
        order: int,
        flat: bool,
    ) -> None:
        chosen, palette = list(tiles), tuple(tiles.values())
        if not any(tile.colliders or (tile.look and map_layer.visible) for tile in palette):
            return
        renumbered = np.zeros(len(grid.palette) + 1, np.uint16)
        renumbered[np.array(chosen) + 1] = np.arange(1, len(chosen) + 1)
        corner = (grid.corner[0] + map_layer.offset[0], grid.corner[1] + map_layer.offset[1])

        def recipe(number: int) -> TileRecipe:
            obj, colliders = _as_object(grid, chosen[number - 1], map_layer), palette[number - 1].colliders
            made, shift = self.maker.entities(obj, material, map_layer, order, colliders=colliders)
            return tile_recipe(list(map(flattened, made)) if flat else made, shift)

        cells, chosen_recipe = renumbered[grid.cells], recipe if material.label else None
        source = flattened(source) if flat else source
        self.entities.append(tile_layer(source, corner, cells, grid.size, palette, self.context, chosen_recipe))

    def tile(self, piece: Piece, grid: Grid, material: Material, source: Blueprint, map_layer: MapLayer) -> TileType:
        """A tile's own colliders come first, then its prefab's hitbox, then its whole box."""
        if not material.label:
            return TileType((), piece.look)
        like, look, outlines = as_tile(source, self.context, grid.size), piece.look, list(piece.outlines)
        if SOLID in source.data:
            outlines = list(map(self.snap, outlines))
        if not outlines and like.colliders and (has_size(source) or HITBOX in source.data):
            flips = (look.flip_diagonal, look.flip_x, look.flip_y) if look else (False, False, False)
            move, (width, height) = flipping(Collider(0, 0, *grid.size), *flips), grid.size
            outlines = [Outline.of(like.colliders[0]).mapped(lambda x, y: move(x / width, y / height))]
        title = f"the tile {piece.labels[0]} in the layer {map_layer.labels[0] if map_layer.labels else ''!r}"
        colliders = colliders_for(outlines or [Outline.of(piece.box)], SOLID in source.data, title, map_layer.place)
        return TileType(tuple(colliders), like.look if has_art(source) else look)

    def add_cells(self, grid: Grid, chosen: list[int], material: Material, map_layer: MapLayer, order: int) -> None:
        """Tiles whose prefab does more than stand there are entities."""
        rows, columns = np.nonzero(np.isin(grid.cells, np.array(chosen) + 1))
        kinds = {}
        for number in chosen:
            made, shift = self.maker.entities(_as_object(grid, number, map_layer), material, map_layer, order)
            if self.context.y_sort and made:
                flat = is_floor_tile(sample_tile(made[0], self.context), made[0], grid.size, self.context)
                made = list(map(flattened, made)) if flat else made
            kinds[number + 1] = made, shift
        self.check_count(len(rows) * max(len(made) for made, _ in kinds.values()), map_layer.place)
        for row, column, number in zip(*(a.tolist() for a in (rows, columns, grid.cells[rows, columns])), strict=True):
            made, (x, y) = kinds[number]
            self.entities += [each.at(x + column * grid.size[0], y + row * grid.size[1]) for each in made]
