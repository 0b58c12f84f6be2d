"""Maps drawn in the level itself, as rows of symbols."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tumble.core.blueprint import Blueprint
from tumble.core.errors import Fault, LevelError, Place, unknown
from tumble.core.values import listed
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.context import MapContent, MapContext
from tumble.levels.maps.floors import flattened, is_floor_symbol
from tumble.levels.maps.limits import MAX_CELLS, MAX_FAULTS, MAX_MAP_ENTITIES
from tumble.levels.maps.scenery import as_tile, is_scenery, ranked, tile_layer, tile_recipe
from tumble.levels.maps.spec import MapSpec

EMPTY = ". "
TILE = (32.0, 32.0)
MANY = 4096
"""With more cells of scenery than this, scenery is stored as tile layers."""


def _lines(spec: MapSpec, context: MapContext) -> list[tuple[str, Place]]:
    """Each row, and the place of its first symbol."""
    lines = []
    for text in spec.rows:
        start, exact = context.place_of(text), hasattr(text, "place")
        for number, line in enumerate(text.rstrip("\n").split("\n")):
            lines.append((line, replace(start, line=start.line + number) if exact else Place(start.file)))
    return lines


def _legend_faults(spec: MapSpec, context: MapContext) -> list[Fault]:
    faults = []
    for symbol, entry in spec.legend.items():
        if len(symbol) != 1:
            faults.append(Fault(context.place_of(symbol), f"the symbol {symbol!r} must be one character."))
        elif symbol in EMPTY:
            faults.append(Fault(context.place_of(symbol), f"{symbol!r} is an empty cell. Use another symbol."))
        for prefab in (name for name in listed(entry) if name not in context.prefabs):
            faults.append(Fault(context.place_of(prefab), unknown("prefab", prefab, context.prefabs)))
    return faults


def _unknown_symbols(lines: list[tuple[str, Place]], spec: MapSpec, context: MapContext) -> list[Fault]:
    """The first use of each symbol that the legend lacks."""
    faults, seen = [], {*spec.legend, *EMPTY}
    cure = f"Add it to the legend, or use one of: {' '.join([*spec.legend, '.'][-40:])}"
    for line, start in lines:
        for column in sorted(map(line.index, list(set(line) - seen)[:MAX_FAULTS])):
            seen.add(line[column])
            place = replace(start, column=start.column + column) if start.line else context.place
            faults.append(Fault(place, f"unknown map symbol {line[column]!r}. {cure}"))
        if len(faults) >= MAX_FAULTS:
            break
    return faults


def _grid(lines: list[str], width: int) -> NDArray[np.uint32]:
    """The code point in each cell."""
    return np.array(lines, f"U{width}").view(np.uint32).reshape(len(lines), width)


def build_rows(spec: MapSpec, context: MapContext) -> MapContent:
    lines = _lines(spec, context)
    width = max(1, *(len(line) for line, _ in lines))
    deepest = max((len(listed(entry)) for entry in spec.legend.values()), default=1)
    if width * len(lines) * deepest > MAX_CELLS:
        extent = f"{width:,} x {len(lines):,}" + f" x {deepest:,}" * (deepest > 1)
        message = f"this map is {extent}, and the limit is {MAX_CELLS:,} cells. Split it."
        refuse(context.place, message)
    if faults := _legend_faults(spec, context) + _unknown_symbols(lines, spec, context):
        raise LevelError(*faults)

    grid, size = _grid([line for line, _ in lines], width), spec.tile or TILE
    counts = np.bincount(grid.ravel(), minlength=1 + max(map(ord, spec.legend), default=0))
    # By the symbol's code, and the place in its list.
    prefabs = {
        (ord(symbol), depth): context.prefabs[name]
        for symbol, entry in spec.legend.items()
        for depth, name in enumerate(listed(entry) if counts[ord(symbol)] else ())
    }
    for symbol, entry in spec.legend.items():
        for name in filter(None, (context.prefabs[each].name for each in listed(entry))):
            if (count := counts[ord(symbol)]) > 1:
                message = f"only one entity can be named {name!r}, and {count} cells are. Use `tag`."
                refuse(context.place_of(symbol), message)
    prefabs |= {key: flattened(prefab) for key, prefab in prefabs.items() if is_floor_symbol(prefab, size, context)}
    scenery = [key for key, prefab in prefabs.items() if not prefab.name and is_scenery(prefab, context)]
    if sum(counts[code] for code, _ in scenery) <= MANY:
        scenery = []
    loose = [key for key in prefabs if key not in scenery]
    if sum(counts[code] for code, _ in loose) > MAX_MAP_ENTITIES:
        commonest = chr(max((code for code, _ in loose), key=lambda code: counts[code]))
        message = (
            f"this map has more than {MAX_MAP_ENTITIES:,} cells that are not scenery. Use fewer of "
            f"{commonest!r}, or leave its prefab only a hitbox, solid, tags and a fixed shape or sprite."
        )
        refuse(context.place, message)

    content = MapContent(size=(width * size[0], len(lines) * size[1]))
    levels = range(1 + max((depth for _, depth in prefabs), default=0))
    is_loose = np.stack([np.isin(grid, [code for code, depth in loose if depth == n]) for n in levels], axis=-1)
    rows, columns, depths = np.nonzero(is_loose)
    gaps = [0] * (len(rows) + 1)
    if scenery:
        # Tiles and the rest take their ids in reading order, as they would in a smaller map.
        filled = [np.isin(grid, [code for code, depth in prefabs if depth == n]) for n in levels]
        ranks = ranked(np.stack(filled, axis=-1))
        gaps = (np.diff(ranks[rows, columns, depths], prepend=0, append=ranks[-1, -1, -1] + 1) - 1).tolist()
        by_depth = [np.ascontiguousarray(ranks[..., n]) for n in levels]
        content.entities = [_layer(prefabs[code, n], grid == code, size, by_depth[n], context) for code, n in scenery]
        content.entities[-1] = replace(content.entities[-1], tiles_after=gaps[0])
    keys = zip(grid[rows, columns].tolist(), depths.tolist(), strict=True)
    placed = zip(map(prefabs.__getitem__, keys), columns.tolist(), rows.tolist(), gaps[1:], strict=True)
    content.entities += [prefab.at(x * size[0], y * size[1], prefab.name, gap) for prefab, x, y, gap in placed]
    return content


def _layer(
    prefab: Blueprint,
    filled: NDArray[np.bool_],
    size: tuple[float, float],
    ranks: NDArray[np.int32],
    context: MapContext,
) -> Blueprint:
    recipe, palette = tile_recipe([prefab]), (as_tile(prefab, context),)
    return tile_layer(prefab, (0.0, 0.0), filled.astype(np.uint16), size, palette, context, lambda _: recipe, ranks)
