"""Steps sprites through the frames of their sheets."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import WrapValidator, model_validator

from tumble.core.basics import FOOTING, VELOCITY, Footing, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.errors import GameError
from tumble.core.field_writes import draft_of, fields_key
from tumble.core.pools import GrowingArray
from tumble.core.store import BORN, MASK, Header, Records, Rows, Store
from tumble.core.timing import period_in_ticks
from tumble.core.values import Duration
from tumble.core.world import BaseWorld
from tumble.kernels import Array, inlined, kernel
from tumble.physics.components import GRAVITY
from tumble.visuals.clip import Clip as Clip
from tumble.visuals.clip import Ending, Frames, WrittenClip
from tumble.visuals.clip_table import (
    FALL,
    IDLE,
    JUMP,
    RUN,
    Clips,
    ClipTable,
    clip_named,
    clip_table,
    joined,
    played_once,
)
from tumble.visuals.look import Look
from tumble.visuals.sheets.sheet import Sheet
from tumble.visuals.sprite import ON_NEW_SHEET, SPRITE, Sprite, fit_frames

LOOP, HOLD, DESTROY, RESUME = range(4)
LEFT, RIGHT, UP, DOWN = range(1, 5)
_TABLE_SIZE = 20
"""A clip table has four states for before the entity has moved, and four for each direction."""
_HAS_FOOTING, _HAS_VELOCITY = FOOTING.bit, VELOCITY.bit
_CLIP = np.dtype((np.record, [("first", "i8"), ("length", "i8"), ("ending", "i8")]))
_ClipArrays = tuple[Annotated[Records, _CLIP], Array[np.int64], Array[np.float64]]
_SHARED = ("every", "then")
_RESIZED = 1
"""What `_animate` reports of a row, besides DESTROY and RESUME."""
_NOISE = 1e-9
_NO_CLIPS = Clips({})


def _as_clips(written: Any, check: Callable[[Any], Any]) -> Clips:
    return written if isinstance(written, Clips) else Clips(check(written))


@column(
    bit=29, table=tuple, state=int, direction=int, step=int, shown=int, carried=float, asked=int, faced=int, once=bool
)
class Animation:
    """Changes the sprite's frame as time passes."""

    NEEDS = (Look,)
    DIGEST_KEYS = {"table": "reel", "direction": "way", "asked": None, "faced": None}  # noqa: RUF012
    frames: Frames = ()
    """The frames' numbers or names, or how many to take from the start of the sheet."""
    every: Duration = 0.1
    """How long each frame shows."""
    then: Ending = "loop"
    """What happens after the last frame."""
    clips: Annotated[dict[str, WrittenClip], WrapValidator(_as_clips)] | None = None
    """Named runs of frames. Those called idle, run, jump and fall are chosen by how the entity moves, and left, right,
    up and down by the way that it last moved. Join the two for more: `idle_left`."""
    play: str | None = None
    """The clip to show, whatever the entity does. Setting it again replays a clip that has reached its last frame."""
    face: Literal["left", "right"] | None = None
    """Which way the art faces. The sprite is then mirrored to face the way it moves."""

    @model_validator(mode="wrap")
    @classmethod
    def _checked(cls, fields: Any, build: Callable[[Any], "Animation"]) -> "Animation":
        made = build(fields)
        is_on_sprite = isinstance(made.clips, Clips) and made.clips.written is not None
        if not is_on_sprite and isinstance(fields, dict) and "frames" not in fields and fields.keys() & _SHARED:
            made.clips = Clips(made.clips or {})
            made.clips.shared = tuple(name for name in _SHARED if name in fields)
        return made

    def __post_init__(self) -> None:
        if isinstance(self.clips, Clips) and self.clips.written is not None:
            # It is on a sprite already, so a bad change can be refused before it is stored.
            self.with_sheet(self.clips.sheet, strict=False)

    def _clips_with(self, sheet: Sheet | None, strict: bool) -> Clips:
        clips = self.clips if isinstance(self.clips, Clips) else _NO_CLIPS
        written = clips if clips.written is None else clips.written
        given = (name for name in _SHARED if name in written.shared or getattr(self, name) != getattr(Animation, name))
        shared = tuple((name, getattr(self, name)) for name in given) if sheet and not self.frames else ()
        return joined(written, sheet, shared, strict and clips.written is None)

    def with_sheet(self, sheet: Sheet | None, strict: bool = True) -> tuple[Clips, ClipTable]:
        """Its clips and its clip table, on a sprite with this sheet or with none. Raises ValueError."""
        clips = self._clips_with(sheet, strict)
        return clips, clip_table(Clip(self.frames, self.every, self.then) if self.frames else None, clips, self.play)

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        record = store.record(row, ANIMATION)
        if store.has(row, SPRITE):
            same = not _load_table(store, row, SPRITE.read(store, row, "sheet"))
            # Setting `play` in every tick continues the clip. Setting it after a pause restarts a finished one.
            if same and not record.asked and record.faced == record.face and ANIMATION.read(store, row, "play"):
                clip = ANIMATION.read(store, row, "table")[0]
                if clip.then in ("hold", "resume") and 0 < record.step == len(clip.frames) - 1:
                    record.step = record.shown = record.carried = 0
        else:
            # A sheet that comes later may supply what it lacks.
            with suppress(GameError):
                _load_table(store, row, None)
        record.asked, record.faced = 2, record.face


ANIMATION = column_of(Animation)


def _load_table(store: Store, row: int, sheet: Sheet | None) -> bool:
    """Returns whether the clip table changed."""
    key = fields_key(store, row, ANIMATION), sheet
    try:
        known = store.scope.remembered.get(key)
        clips, table = known or store.scope.remember(key, draft_of(store, row, ANIMATION).with_sheet(sheet))
    except ValueError as error:
        raise GameError(f"animation: {error}") from None
    if store.has(row, SPRITE):
        ANIMATION.write(store, row, "clips", clips or None)
    stored, record = ANIMATION.read(store, row, "table"), store.record(row, ANIMATION)
    record.once = record.once and record.play != 0 and played_once(table) == stored
    if record.once or table == stored:
        return False
    ANIMATION.write(store, row, "table", table)
    record.step = record.shown = record.carried = 0
    return True


def _follow_sheet(store: Store, row: int, plays: bool) -> None:
    if not store.has(row, ANIMATION):
        if plays:
            store.put(row, Animation())
        return
    animation, sheet = draft_of(store, row, ANIMATION), SPRITE.read(store, row, "sheet")
    if isinstance(animation.clips, Clips) and animation.clips.sheet:
        # Drop the clips that came from the old sheet.
        clips = animation._clips_with(sheet, strict=False)
        if not (clips or animation.frames):
            store.remove(row, ANIMATION)
            return
        if animation.play and not clip_named(animation.play, clips):
            ANIMATION.write(store, row, "play", None)
    _load_table(store, row, sheet)


ON_NEW_SHEET.append(_follow_sheet)


class _ClipTables:
    """The clips of every table in the pool, empty for a missing direction; then each step's frame and ticks."""

    def __init__(self, tick_rate: int, rounded: bool) -> None:
        self._timing = (tick_rate, rounded)
        self._clips, self._frames, self._ticks = GrowingArray(_CLIP), GrowingArray("i8", [0]), GrowingArray("f8", [1])

    def add(self, value: ClipTable | None) -> None:
        table = value or ()
        records: dict[Clip | None, tuple[int, int, int]] = {None: (0, 0, 0)}
        for clip in table:
            if clip and clip not in records:
                records[clip] = (len(self._frames.array), len(clip.frames), get_args(Ending).index(clip.then))
                times = clip.every if isinstance(clip.every, tuple) else [clip.every] * len(clip.frames)
                self._frames.extend(clip.frames)
                self._ticks.extend([period_in_ticks(seconds, *self._timing) for seconds in times])
        self._clips.extend([records[clip] for clip in table + (None,) * (_TABLE_SIZE - len(table))])
        self.arrays: _ClipArrays = (self._clips.array, self._frames.array, self._ticks.array)


@inlined
def _advance(animation: Any, clip: Any, ticks: Records) -> bool:
    """Moves past each frame that ends nearest to this tick, and carries the difference. Returns whether it ended."""
    ended = False
    while not ended:
        length = ticks[clip.first + animation.step]
        over = animation.shown + animation.carried - length
        if over < _NOISE - min(0.5, length / 2):
            break
        ended = animation.step + 1 >= clip.length and clip.ending != LOOP
        animation.shown, animation.carried = 0, over if abs(over) > _NOISE and not ended else 0.0
        if not ended:
            animation.step = animation.step + 1 if animation.step + 1 < clip.length else 0
    return ended


@kernel
def _animate(
    rows: Rows,
    header: Header,
    now: int,
    columns: Columns[Animation, Sprite, Look, Velocity, Footing],
    arrays: _ClipArrays,
    out: Rows,
) -> int:
    """Lists the rows that need more done, each as four times the row plus what it needs. Returns how many."""
    animations, sprites, looks, velocities, footings = columns
    clips, frames, ticks = arrays
    count = 0
    for row in rows:
        animation, mask, newborn = animations[row], header[MASK, row], header[BORN, row] == now
        state, direction, table = IDLE, animation.direction, _TABLE_SIZE * animation.table
        if mask & _HAS_VELOCITY:
            velocity = velocities[row]
            if mask & GRAVITY and mask & _HAS_FOOTING and not footings[row].on_ground:
                state = JUMP if velocity.y < 0 else FALL
            elif velocity.x != 0 or (velocity.y != 0 and not mask & GRAVITY):
                state = RUN
            if animation.face and velocity.x != 0:
                looks[row].flip_x = (velocity.x > 0) == (animation.face == 1)
            across, down = RIGHT if velocity.x > 0 else LEFT, DOWN if velocity.y > 0 else UP
            x = abs(velocity.x) if clips[table + 4 * across].length else 0.0
            y = abs(velocity.y) if clips[table + 4 * down].length else 0.0
            if x or y:
                direction = across if x >= y else down
        # `play` shows one clip whatever the direction, which is remembered for afterward.
        clip = clips[table + state + (4 * direction if clips[table + 4 * direction].length else 0)]
        last = clips[
            table + animation.state + (4 * animation.direction if clips[table + 4 * animation.direction].length else 0)
        ]
        if clip.first != last.first:
            animation.step = animation.shown = 0
            animation.carried = 0.0
        elif not newborn:
            animation.shown += 1
        animation.state, animation.direction, animation.asked = state, direction, max(0, animation.asked - 1)
        ended = _advance(animation, clip, ticks)
        sprite, frame = sprites[row], frames[clip.first + animation.step]
        need = _RESIZED if sprite.resizes and sprite.frame != frame else 0
        if ended and (clip.ending == DESTROY or (clip.ending == RESUME and animation.play)):
            need = clip.ending
        sprite.frame = frame
        if need:
            out[count] = 4 * row + need
            count += 1
    return count


_ANIMATED = ANIMATION.bit | SPRITE.bit


def animate(world: BaseWorld, rows: Rows | None = None) -> None:
    """Moves on the clips of these rows, or of all."""
    store = world.store
    rows = store.having(_ANIMATED) if rows is None else rows
    arrays = ANIMATION.pool(store, "table").derived(_ClipTables, world.tick_rate, world.rounds_as_format_1).arrays
    columns = store.columns(Animation, Sprite, Look, Velocity, Footing)
    if not (count := _animate(rows, store.header, store.now, columns, arrays, store.picked)):
        return
    rows, needs = np.divmod(store.picked[:count], 4)
    if (resized := store[Sprite]["resizes"][rows]).any():
        fit_frames(store, rows[resized])
    for row in store.by_id(rows[needs == DESTROY]).tolist():
        store.destroy(row)
    if len(resumed := rows[needs == RESUME]):
        for row in resumed.tolist():
            ANIMATION.write(store, row, "play", None)
            store.written(row, ANIMATION)
        animate(world, resumed)
