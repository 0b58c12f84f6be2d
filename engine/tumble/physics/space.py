"""The buffers of one world's physics, among them the tracks of its last two steps."""

from typing import NamedTuple

import numpy as np

from tumble.core.basics import Anchor, Extent, Footing, Position, Velocity
from tumble.core.column import ColumnOf, column_of
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.store import ID, Header, Records, Rows, Store
from tumble.kernels import Array2D, kernel
from tumble.physics.boxes import box_at
from tumble.physics.components import ANY_BODY, SOLID, Body, Edges, Gravity, Hitbox, Solid
from tumble.physics.grid import make_grids
from tumble.physics.records import (
    CLEARANCE,
    IMPULSE,
    LIMIT,
    MOST_BODY_HITS,
    MOST_HITS,
    MOVER,
    OBSTACLE,
    PLAN,
    STEP,
    TOUCH,
    TRACK,
    WAYPOINT,
    WAYPOINTS,
    Grids,
    Shapes,
    StepBuffers,
    TileTables,
    TrackArray,
)
from tumble.physics.shortlist import Shortlist, make_shortlist
from tumble.physics.tile_search import make_tables
from tumble.physics.tiles import Tiles
from tumble.physics.tracks import no_tracks, shape_track

_NO_LAYERS: dict[int, Tiles] = {}


class SavedTracks(NamedTuple):
    buffers: tuple[bytes, ...]
    stepped_at: int

    @property
    def nbytes(self) -> int:
        return sum(map(len, self.buffers))


@kernel
def _travel(
    rows: Rows, ids: Rows, positions: ColumnOf[Position], tracks: TrackArray, moved: Array2D[np.float64]
) -> None:
    for index in range(len(rows)):
        track, position = tracks[rows[index]], positions[rows[index]]
        if track.id == ids[rows[index]] and track.x1 == position.x and track.y1 == position.y:
            moved[index, 0], moved[index, 1] = track.x1 - track.x0, track.y1 - track.y0


@kernel
def _stand_in(
    row: int, layer_row: int, header: Header, positions: ColumnOf[Position], shapes: Shapes, tracks: TrackArray
) -> None:
    track, position = tracks[row], positions[row]
    if tracks[layer_row].id == header[ID, layer_row] and shape_track(track, row, header, shapes):
        track.x0, track.y0, track.x1, track.y1 = position.x, position.y, position.x, position.y
        track.status, track.waypoints, track.revision = tracks[layer_row].status, 0, 0


def _lengthened(array: Records, length: int) -> Records:
    if len(array) >= length:
        return array
    longer = np.zeros(length, array.dtype)
    longer[: len(array)] = array
    return longer


class Space:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.step = np.zeros(1, STEP)
        self.counters = self.step.view(np.int64).data
        """The step's whole numbers, which Python reads faster this way."""
        self.latest, self.earlier = no_tracks(), no_tracks()
        self._earlier_waypoints = 0
        """How many are in use. The step has the count for the latest tracks."""
        self.scratch = (np.zeros(64, TOUCH), np.zeros(64, OBSTACLE), np.zeros(2, TRACK))
        self._blocks = np.zeros((0, 0), bool)
        self._blocks_at: object = None
        self.layers: dict[int, Tiles] = {}
        self.bounds = (0.0, 0.0, 0.0, 0.0)
        """The left, top, right and bottom of the level."""
        self._stepped_at = -1
        self._capacity, self._fitted_at = 0, -1
        self.version = 0
        """Rises whenever the tracks change, or the tags of an entity that has one."""
        store.on_retag = self._retagged
        store.tiles.on_unpack, store.box_at = self._inherit_tracks, box_at
        self.fit()

    def resize(
        self, size: tuple[float, float], dt: float, origin: tuple[float, float], window: tuple[int, int]
    ) -> None:
        step = self.step[0]
        step.window_width, step.window_height = window
        self.bounds = (*origin, origin[0] + size[0], origin[1] + size[1])
        step.left, step.top, step.right, step.bottom, step.dt = *self.bounds, dt
        self._clear_caches()

    def fit(self) -> None:
        """Makes the buffers as large as the store, and brings `solids` and the tile tables up to date."""
        if self._fitted_at == self.store.version:
            return
        store, layers = self.store, self.store.objects.get(Tiles, _NO_LAYERS)
        self._fitted_at, self.solids = store.version, store.having(SOLID)
        if self._capacity != store.capacity:
            self._capacity = rows = store.capacity
            self._lengthen_tracks(2 * MOST_HITS)
            self._grids, self._lists = make_grids(rows + 1), np.zeros((5, rows), np.int64)
            self.clearances, self._plans, self._blocks_at = np.zeros(rows, CLEARANCE), np.zeros(rows, PLAN), None
            self.revisions, self._shortlist = np.zeros(rows, np.int64), make_shortlist(rows)
            self._clear_caches()
        elif self.layers == layers:
            return
        self.layers = dict(layers)
        self.step[0].fixed = -1
        self._tiles = make_tables(layers, store.capacity)
        self._bind()

    def _lengthen_tracks(self, waypoints: int) -> None:
        self.latest, self.earlier = (
            (_lengthened(tracks[0], self._capacity), _lengthened(tracks[1], waypoints))
            for tracks in (self.latest, self.earlier)
        )

    def _clear_caches(self) -> None:
        """Has the next steps rebuild the grid of fixed solids, and every track's box and clearance."""
        step = self.step[0]
        step.fixed, step.had_open_edges = -1, 0
        step.inner_left, step.inner_top, step.inner_right, step.inner_bottom = -LIMIT, -LIMIT, LIMIT, LIMIT
        self.revisions[: self.store.size] = 0
        for tracks, _ in (self.latest, self.earlier):
            tracks["revision"][: self.store.size] = 0

    def _bind(self) -> None:
        """Packs the kernels' arguments once, and not in every tick."""
        store, mover, impulses = self.store, np.zeros(1, MOVER), np.zeros(MOST_BODY_HITS, IMPULSE)
        columns = store.columns(Position, Velocity, Gravity, Solid, Body, Edges, Footing)
        first = (self.step, mover, store.mask, *columns, self.clearances, self.revisions)
        rest = (self.scratch[1], self._plans, impulses, *self._lists, self._blocks, self._grids, self._tiles)
        self.buffers = StepBuffers._make((*first, *self.latest, *rest))
        self._next_buffers = StepBuffers._make((*first, *self.earlier, *rest))
        self.shapes = store.columns(Hitbox, Extent, Anchor)

    def search_buffers(
        self, grids: Grids | None
    ) -> tuple[Grids, TileTables, tuple[Records, Records, Records], Shortlist]:
        """With the space's own grids, unless others are given."""
        return grids or self._grids, self._tiles, self.scratch, self._shortlist

    def _retagged(self, row: int) -> None:
        tracks = self.latest[0]
        if row < len(tracks) and tracks["id"][row] == self.store.id_at[row]:
            self.version += 1

    def begin_step(self) -> None:
        """Makes the latest tracks the earlier ones, and reuses the earlier ones for this step."""
        store = self.store
        if self._fitted_at != store.version:
            self.fit()
        self.version += 1
        self.latest, self.earlier = self.earlier, self.latest
        self.buffers, self._next_buffers = self._next_buffers, self.buffers
        self._earlier_waypoints, self._stepped_at = self.counters[WAYPOINTS], store.now

    def grow_scratch(self) -> None:
        touches, obstacles, spare = self.scratch
        self.scratch = (np.zeros(4 * len(touches), TOUCH), np.zeros(4 * len(obstacles), OBSTACLE), spare)
        self._bind()

    def grow_full_buffer(self) -> None:
        """Grows whichever of the obstacles and the waypoints a step ran out of."""
        if self.buffers.mover[0].overflowed:
            self.grow_scratch()
        else:
            self._lengthen_tracks(2 * len(self.latest[1]))
            self._bind()

    def _inherit_tracks(self, layer_row: int, row: int) -> None:
        """Gives a tile that has left its layer the past that it had there, or its touches would begin again."""
        store = self.store
        if self._capacity != store.capacity:
            self.fit()
        self.version += 1
        for tracks, _ in (self.latest, self.earlier):
            _stand_in(row, layer_row, store.header, store[Position], self.shapes, tracks)

    def update_block_filters(self) -> None:
        """Works out, for each `blocks` list that a solid has, which rows are on it."""
        store = self.store
        if self._blocks_at == (store.version, store.revision):
            return
        self._blocks_at = (store.version, store.revision)
        numbers = store[Solid]["blocks"][store.having(SOLID)].tolist()
        lists = column_of(Solid).pool(store, "blocks").values
        if self._blocks.shape != (len(lists), store.capacity):
            self._blocks = np.zeros((len(lists), store.capacity), bool)
            self._bind()
        for number in set(numbers) - {ANY_BODY}:
            self._blocks[number] = False
            for who in lists[number]:
                self._blocks[number, store.matching(who)] = True

    def not_finite(self, row: int) -> GameError:
        entity = self.store.entity(row)
        state = ", ".join(
            f"{cls.__name__.lower()} {tuple(entity[cls])}" for cls in (Position, Velocity) if cls in entity
        )
        return GameError(
            f"{entity!r} has {state}, which is not finite or is past {LIMIT:g}. "
            "Look for a division by zero, or a value that grows in every tick, in the systems that write to it."
        )

    def entity(self, row: int, cell: int) -> Entity:
        store = self.store
        return (store.handles[row] or store.entity(row)) if cell < 0 else store.tiles.at(row, cell)

    def travel(self, rows: Rows) -> Records:
        """How far each row moved in the latest tick: nothing, if it has been put somewhere else since."""
        store = self.store
        self.fit()
        moved = np.zeros((len(rows), 2))
        if self._stepped_at == store.now:
            _travel(np.ascontiguousarray(rows, np.int64), store.ids, store[Position], self.latest[0], moved)
        return moved

    def copy_state(self, memo: object = None) -> SavedTracks:
        buffers, counts = [], (self.counters[WAYPOINTS], self._earlier_waypoints)
        for (tracks, waypoints), count in zip((self.latest, self.earlier), counts, strict=True):
            buffers += [tracks[: self.store.size].tobytes(), waypoints[:count].tobytes()]
        return SavedTracks(tuple(buffers), self._stepped_at)

    def restore_state(self, saved: SavedTracks, memo: object = None) -> None:
        self.fit()
        counts = [len(data) // WAYPOINT.itemsize for data in saved.buffers[1::2]]
        self.counters[WAYPOINTS], self._earlier_waypoints = counts
        if max(counts) > len(self.latest[1]):
            self._lengthen_tracks(max(counts))
            self._bind()
        for array, data in zip((*self.latest, *self.earlier), saved.buffers, strict=True):
            array.view(np.uint8).data[: len(data)] = data
        for (tracks, _), data in zip((self.latest, self.earlier), saved.buffers[::2], strict=True):
            # Ids are used again after a restore, so a later entity must not find an abandoned track.
            tracks[len(data) // TRACK.itemsize :].view(np.uint8).fill(0)
        self._stepped_at = saved.stepped_at
        self.version += 1
        self._clear_caches()
