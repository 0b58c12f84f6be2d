"""Turns a world into quads on the screen, back to front. It needs no GL, and never changes the world."""

import numpy as np

from tumble.core.store import Records
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.culling import cull
from tumble.render.dialogue import DialogueBox
from tumble.render.layout import CELL, KEY, ROW, gather, lay_out
from tumble.render.lighting import darkness_quad
from tumble.render.marks import mark_quads
from tumble.render.particles import lay_out_particles
from tumble.render.pieces import Pieces
from tumble.render.polygons import PolygonCutter
from tumble.render.projection import BITS, Projection
from tumble.render.quads import QUAD
from tumble.render.riders import MOST_PLATFORMS
from tumble.visuals.areas import DRAWN
from tumble.visuals.order import FIRST_HUD_KEY, y_sorted
from tumble.visuals.shape import SHAPE, point_table
from tumble.visuals.sorting import sorted_by
from tumble.world.level import Level
from tumble.world.world import World


def projection_for(world: World, size: tuple[int, int], alpha: float = 1.0) -> Projection:
    """For a picture of this many pixels, `alpha` of the way through the latest tick."""
    view, lag, now = world.view, 1.0 - alpha, float(world.store.now)
    hud_scale = max(pixels / side for pixels, side in zip(size, view.window_size, strict=True))
    scale = hud_scale * view.camera.zoom
    left, top = (at + (was - at) * lag for was, at in zip(view.previous, view.corner, strict=True))
    shake = (0.0, 0.0)
    if world.shaking:
        shake = world.shaking[0].offset((now - lag - world.shaking[1]) * world.dt)
    shake_x, shake_y = (round(part * scale) for part in shake)
    timing = (lag, now, world.tick_rate, world.level.pixel_art)
    return Projection(*map(float, (left, top, scale, hud_scale, shake_x, shake_y, *size, *timing)))


class Scene:
    def __init__(self) -> None:
        self.art = Art()
        self._level: Level | None = None
        self._cutter, self._platforms = PolygonCutter(), np.empty(MOST_PLATFORMS, np.int64)
        self._reserve(1024)

    def _reserve(self, capacity: int) -> None:
        self._unsorted, self._sorted = np.empty(capacity, QUAD), np.empty(capacity, QUAD)
        self._runs = np.empty((5, capacity), np.int64)

    def quads(self, world: World, projection: Projection) -> Records:
        """The array is good until the next call."""
        if self.art.lettering.is_full or (world.level is not self._level and not self.art.worth_keeping()):
            self.art = Art()
        self._level = world.level
        store, particles = world.store, world.particles.recent
        pieces = Pieces(world, self.art, projection).tables()
        columns = store.columns(*DRAWN)
        rows = np.empty(store.size, np.int64)
        rows = rows[: cull(store.mask, pieces.group_of, columns, BITS, projection, rows)]
        on_level, on_hud = self._over_level(world, projection), self._over_hud(world, projection)
        capacity = 2 * len(rows) + self.art.groups.total + len(particles) + sum(map(len, on_level + on_hud))
        if capacity > len(self._sorted):
            self._reserve(2 * capacity)
        entities = (rows, world.space.travel(rows), store.header, store.earlier_ids, columns)
        runs, out, art = self._runs, self._sorted, (self.art.sprite_tables(store), pieces)
        arguments = (*entities, *art, BITS, projection, self._unsorted, runs, self._platforms)
        shown = lay_out(*arguments)
        if self.art.load_wanted():
            shown = lay_out(*arguments)

        keys = runs[KEY, :shown]
        if y_sort := world.y_sort:
            order = y_sorted(store, keys, runs[ROW, :shown], runs[CELL, :shown], y_sort)
        else:
            order = sorted_by(keys)
        in_level = np.count_nonzero(keys < FIRST_HUD_KEY)
        count = gather(order[:in_level], runs, self._unsorted, out, 0)
        count = lay_out_particles(particles, False, projection, out, count)
        count = _append(on_level, out, count)
        count = gather(order[in_level:], runs, self._unsorted, out, count)
        if store.used & BITS.hud:
            count = lay_out_particles(particles, True, projection, out, count)
        count = _append(on_hud, out, count)
        if len(SHAPE.pool(store, "points").values) > 1:
            return self._cutter.cut(out[:count], point_table(store), self.art.atlas, projection)
        return out[:count]

    def _over_level(self, world: World, projection: Projection) -> list[Records]:
        """What comes between the level and the HUD."""
        parts = [darkness_quad(world, self.art.atlas, projection)] if world.level.darkness and world.darkness else []
        return [*parts, mark_quads(world, self.art, projection, hud=False)] if world.draw.marks else parts

    def _over_hud(self, world: World, projection: Projection) -> list[Records]:
        parts = [mark_quads(world, self.art, projection, hud=True)] if world.draw.marks else []
        # Before the first tick, it would show empty behind a title screen.
        if world.tick and world.dialogue:
            parts.append(np.frombuffer(DialogueBox(world.dialogue, self.art, projection).quads(), QUAD))
        if faded := world.fade_at(projection.now - projection.lag):
            fade = quads.shape((0, 0, projection.width, projection.height), (0, 0, 0, round(255 * faded)))
            parts.append(np.frombuffer(fade, QUAD))
        return parts


def _append(parts: list[Records], out: Records, count: int) -> int:
    for part in parts:
        out[count : count + len(part)] = part
        count += len(part)
    return count
