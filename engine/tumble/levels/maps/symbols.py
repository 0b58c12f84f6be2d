"""Maps drawn in the level itself, as rows of symbols."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tumble.core.blueprint import Blueprint
from tumble.core.errors import Fault, LevelError, Place, unknown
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
    for symbol, prefab in spec.legend.items():
        if len(symbol) != 1:
            faults.append(Fault(context.place_of(symbol), f"the symbol {symbol!r} must be one character."))
        elif symbol in EMPTY:
            faults.append(Fault(context.place_of(symbol), f"{symbol!r} is an empty cell. Use another symbol."))
        if prefab not in context.prefabs:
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
    if width * len(lines) > MAX_CELLS:
        message = f"this map is {width:,} x {len(lines):,}, and the limit is {MAX_CELLS:,} cells. Split it."
        refuse(context.place, message)
    if faults := _legend_faults(spec, context) + _unknown_symbols(lines, spec, context):
        raise LevelError(*faults)

    grid, size = _grid([line for line, _ in lines], width), spec.tile or TILE
    counts = np.bincount(grid.ravel(), minlength=1 + max(map(ord, spec.legend), default=0))
    prefabs = {ord(s): context.prefabs[name] for s, name in spec.legend.items() if counts[ord(s)]}
    for symbol in spec.legend:
        if counts[ord(symbol)] > 1 and (name := prefabs[ord(symbol)].name):
            message = f"only one entity can be named {name!r}, and {counts[ord(symbol)]} cells are. Use `tag`."
            refuse(context.place_of(symbol), message)
    prefabs |= {code: flattened(prefab) for code, prefab in prefabs.items() if is_floor_symbol(prefab, size, context)}
    scenery = [code for code, prefab in prefabs.items() if not prefab.name and is_scenery(prefab, context)]
    if counts[scenery].sum() <= MANY:
        scenery = []
    loose = [code for code in prefabs if code not in scenery]
    if counts[loose].sum() > MAX_MAP_ENTITIES:
        commonest = chr(max(loose, key=lambda code: counts[code]))
        message = (
            f"this map has more than {MAX_MAP_ENTITIES:,} cells that are not scenery. Use fewer of "
            f"{commonest!r}, or leave its prefab only a hitbox, solid, tags and a fixed shape or sprite."
        )
        refuse(context.place, message)

    content = MapContent(size=(width * size[0], len(lines) * size[1]))
    rows, columns = np.nonzero(np.isin(grid, loose))
    gaps = [0] * (len(rows) + 1)
    if scenery:
        # Tiles and the rest take their ids in reading order, as they would in a smaller map.
        ranks = ranked(np.isin(grid, list(prefabs)))
        gaps = (np.diff(ranks[rows, columns], prepend=0, append=ranks[-1, -1] + 1) - 1).tolist()
        content.entities = [_layer(prefabs[code], grid == code, size, ranks, context) for code in scenery]
        content.entities[-1] = replace(content.entities[-1], tiles_after=gaps[0])
    placed = zip(grid[rows, columns].tolist(), columns.tolist(), rows.tolist(), gaps[1:], strict=True)
    content.entities += [prefabs[c].at(x * size[0], y * size[1], prefabs[c].name, gap) for c, x, y, gap in placed]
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
