"""Runs the physics of one world, and keeps the tracks of its last two steps."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import Anchor, Extent, Footing, Position, Velocity
from tumble.core.component import ColumnOf, column_of
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.events import event
from tumble.core.store import Records, Rows, Store
from tumble.core.world import BaseWorld
from tumble.kernels import Array2D, kernel
from tumble.physics.components import ANY_BODY, BODY, GRAVITY, SOLID, Body, Edges, Gravity, Hitbox, Solid
from tumble.physics.contact import Contact
from tumble.physics.edges import SIDES, find_exits, wrap_or_pick
from tumble.physics.flight import launch
from tumble.physics.grid import TOUCHES, make_grids
from tumble.physics.inquiry import Inquiry, Question, Touch, listed_rows
from tumble.physics.mover import MOST_HITS, MOST_MEETINGS, move_bodies
from tumble.physics.records import (
    BEND,
    KICK,
    LIMIT,
    MOVER,
    PIECE,
    PLAN,
    QUESTION,
    ROOM,
    STEP,
    TOUCH,
    TRACK,
    Scene,
    TrackArray,
)
from tumble.physics.tile_search import make_tables
from tumble.physics.tiles import Tile, Tiles
from tumble.physics.touch import Tracks, find_touches

_NO_LAYERS: dict[int, Tiles] = {}
_NO_BENDS = np.zeros(0, BEND)
_INQUIRIES_KEPT = 256
CRUSH = event("crush", "A moving solid starts to squeeze a body against something.")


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


def _lengthened(array: Records, length: int) -> Records:
    if len(array) >= length:
        return array
    longer = np.zeros(length, array.dtype)
    longer[: len(array)] = array
    return longer


class Space:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._step = np.zeros(1, STEP)
        self._figures = self._step[0]
        self._steps: tuple[Tracks, Tracks] = tuple((np.zeros(0, TRACK), np.zeros(0, BEND)) for _ in "ab")  # type: ignore[assignment]
        """The latest first."""
        self._bends_used = (0, 0)
        self._scratch = (np.zeros(64, TOUCH), np.zeros(64, PIECE), np.zeros(1, TRACK))
        self._blocks = np.zeros((0, 0), bool)
        self._blocks_at: object = None
        self._layers: dict[int, Tiles] = {}
        self._inquiries: dict[tuple[str, str, bool], Inquiry] = {}
        self._stepped_at = -1
        self._capacity = 0
        self.fit()

    def resize(
        self, size: tuple[float, float], dt: float, origin: tuple[float, float], window: tuple[int, int]
    ) -> None:
        figures = self._figures
        figures.window_width, figures.window_height = window
        figures.left, figures.top, figures.dt = *origin, dt
        figures.right, figures.bottom = origin[0] + size[0], origin[1] + size[1]

    def fit(self) -> None:
        """Makes the buffers as large as the store, and the tile tables those of its layers."""
        store, layers = self.store, self.store.objects.get(Tiles, _NO_LAYERS)
        if self._capacity != store.capacity:
            self._capacity = rows = store.capacity
            self._steps = tuple((_lengthened(t, rows), _lengthened(b, 2 * MOST_HITS)) for t, b in self._steps)  # type: ignore[assignment]
            self._grids, self._lists = make_grids(rows + 1), np.zeros((4, rows), np.int64)
            self._rooms, self._blocks_at = np.zeros(rows, ROOM), None
            self._peers = (np.zeros(rows, PLAN), np.zeros(MOST_MEETINGS, KICK))
            self._start_afresh()
        elif self._layers == layers:
            return
        self._layers = dict(layers)
        self._figures.scenery += 1
        self._tiles = make_tables(layers, store.capacity)
        self._bind()

    def _start_afresh(self) -> None:
        """Makes the next steps work out again what they keep from one step to the next."""
        self._figures.fixed = -1
        for tracks, _ in self._steps:
            tracks["revision"][: self.store.size] = 0

    def _bind(self) -> None:
        """Packs the kernels' arguments once, and not in every tick."""
        store = self.store
        columns = store.columns(Position, Velocity, Gravity, Solid, Body, Edges, Footing)
        rest: tuple[Any, ...] = (self._scratch[1], *self._peers, *self._lists, self._blocks, self._grids, self._tiles)
        mover = np.zeros(1, MOVER)
        self._scenes = tuple(
            Scene._make((self._step, mover, store.mask, *columns, self._rooms, *step, *rest)) for step in self._steps
        )
        self._where = (self._grids, self._tiles, self._scratch)
        self.shapes = store.columns(Hitbox, Extent, Anchor)
        self._flags = self._step.view(np.int64).data

    def _grow_scratch(self) -> None:
        touches, pieces, spare = self._scratch
        self._scratch = (np.zeros(4 * len(touches), TOUCH), np.zeros(4 * len(pieces), PIECE), spare)
        self._bind()

    def step(self, world: BaseWorld) -> None:
        store = self.store
        self.fit()
        self._steps, self._scenes = self._steps[::-1], self._scenes[::-1]
        self._stepped_at = store.now
        waiting = launch(self._scenes[0], store.header, self.shapes, store.size)
        if waiting < 0:
            raise self.not_finite(-1 - waiting)
        if waiting:
            if self._flags[_PICKY]:
                self._work_out_blocks()
            done = move_bodies(self._scenes[0], 0, store.picked)
            while done < waiting:
                self._grow_buffer()
                done = move_bodies(self._scenes[0], done, store.picked)
            if crushed := self._flags[_CRUSHED]:
                for row in store.by_id(store.picked[:crushed]).tolist():
                    world.emit(CRUSH, store.entity(row))
        self._bends_used = (self._flags[_BENDS], self._bends_used[0])

    def _grow_buffer(self) -> None:
        (tracks, bends), earlier = self._steps
        if self._scenes[0].mover[0].short_of_room:
            self._grow_scratch()
        else:
            self._steps = ((tracks, _lengthened(bends, 2 * len(bends))), earlier)
            self._bind()

    def not_finite(self, row: int) -> GameError:
        entity = self.store.entity(row)
        state = ", ".join(
            f"{cls.__name__.lower()} {tuple(entity[cls])}" for cls in (Position, Velocity) if cls in entity
        )
        return GameError(
            f"{entity!r} has {state}, which is not finite or is past {LIMIT:g}. "
            "Look for a division by zero, or a value that grows in every tick, in the systems that write to it."
        )

    def _work_out_blocks(self) -> None:
        """For each `blocks` list that a solid has, which rows are on it."""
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

    def find_footing(self, world: BaseWorld) -> None:
        """Works out which bodies start on the ground, by trying a step and taking it back."""
        store = self.store
        vectors, tracks, reports = (
            (store.positions.copy(), store.velocities.copy()),
            self.copy_state(),
            world.events[:],
        )
        self.step(world)
        rows = store.having(BODY | GRAVITY)
        standing = rows[store[Footing]["on_ground"][rows] & (store.positions[rows, 1] == vectors[0][rows, 1])]
        store[Footing].view(np.uint8).fill(0)
        store[Footing]["on_ground"][standing] = True
        store.positions[:], store.velocities[:] = vectors
        self.restore_state(tracks)
        world.events = reports

    def wrap_and_destroy(self) -> None:
        if self._flags[_OPEN_EDGES]:
            store = self.store
            columns = store.columns(Position, Velocity, Edges, Hitbox, Extent, Anchor)
            self.fit()
            steps = (self._step, self._steps[0][0], self._steps[1][0])
            if count := wrap_or_pick(store.size, store.header, columns, steps, store.picked):
                store.destroy_picked(count)

    def exits(self, who: str) -> list[tuple[Entity, str]]:
        """Those that left the level in the latest step, in id order, each with its side."""
        store = self.store
        self.fit()
        columns = (self._steps[0][0], self._steps[1][0], store[Edges], self._step)
        if count := find_exits(store.matching(who), store.header, columns, store.picked):
            found = [(store.entity(code // 4), SIDES[code % 4]) for code in store.picked[:count].tolist()]
            return sorted(found, key=lambda exit: exit[0].id)
        return []

    def find(
        self, questions: Records, lists: Records, counts: Rows, posed: tuple[Rows, Records] | None = None
    ) -> list[Touch]:
        """In order of impact and then id. `posed` gives ids and tracks to use in place of those of the steps."""
        self.fit()
        ids, steps = (posed[0], ((posed[1], _NO_BENDS),) * 2) if posed else (self.store.ids, self._steps)
        while (count := find_touches(questions, lists, counts, ids, steps, self._where)) < 0:
            self._grow_scratch()
        if not count:
            return []
        found: list[Touch] = sorted(self._scratch[0][:count].tolist())
        if self._layers:
            # A tile with several colliders is touched once.
            return sorted({(touch[3:7], touch[-1]): touch for touch in reversed(found)}.values())
        return found

    def between(self, first: Rows, second: Rows) -> list[Touch]:
        """The latest step's touches between two sorted arrays of rows."""
        return self.find(np.array([(0, 1, False, False, TOUCHES, -1)], QUESTION), *listed_rows(first, second))

    def entity(self, row: int, cell: int) -> Entity:
        return self.store.entity(row) if cell < 0 else Tile(self.store, row, cell)

    def contact(self, touch: Touch) -> Contact:
        time, _, _, a, b, cell_a, cell_b, nx, ny, _ = touch
        return Contact(self.entity(a, cell_a), self.entity(b, cell_b), (nx, ny), time)

    def touches(self, first: str, second: str, began: bool) -> list[Touch]:
        key = (first, second, began)
        if key not in self._inquiries:
            if len(self._inquiries) == _INQUIRIES_KEPT:
                self._inquiries.clear()
            self._inquiries[key] = Inquiry(self, [Question(first, second, "touch" if began else "touching")])
        return self._inquiries[key].ask()

    def travel(self, rows: Rows) -> Records:
        """How far each row moved in the latest tick: nothing, if it has been put somewhere else since."""
        store = self.store
        self.fit()
        moved = np.zeros((len(rows), 2))
        if self._stepped_at == store.now:
            _travel(np.ascontiguousarray(rows, np.int64), store.ids, store[Position], self._steps[0][0], moved)
        return moved

    def copy_state(self, memo: object = None) -> SavedTracks:
        buffers = []
        for (tracks, bends), used in zip(self._steps, self._bends_used, strict=True):
            buffers += [tracks[: self.store.size].tobytes(), bends[:used].tobytes()]
        return SavedTracks(tuple(buffers), self._stepped_at)

    def restore_state(self, saved: SavedTracks, memo: object = None) -> None:
        self.fit()
        used = self._bends_used = (len(saved.buffers[1]) // BEND.itemsize, len(saved.buffers[3]) // BEND.itemsize)
        if any(len(bends) < count for (_, bends), count in zip(self._steps, used, strict=True)):
            self._steps = tuple((t, _lengthened(b, max(used))) for t, b in self._steps)  # type: ignore[assignment]
            self._bind()
        for array, data in zip((*self._steps[0], *self._steps[1]), saved.buffers, strict=True):
            array.view(np.uint8).data[: len(data)] = data
        for (tracks, _), data in zip(self._steps, saved.buffers[::2], strict=True):
            # Ids are used again after a restore, so a later entity must not find an abandoned track.
            tracks[len(data) // TRACK.itemsize :].view(np.uint8).fill(0)
        self._stepped_at = saved.stepped_at
        self._start_afresh()


_BENDS, _PICKY, _OPEN_EDGES, _CRUSHED = (
    STEP.fields[name][1] // 8  # type: ignore[index]
    for name in ("bends", "picky", "open_edges", "crushed")
)
