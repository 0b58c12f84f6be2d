"""Steps sprites through the frames of their sheets."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator

from tumble.core.basics import FOOTING, VELOCITY, Footing, Velocity
from tumble.core.component import column, column_of, component
from tumble.core.errors import unknown
from tumble.core.store import Records, Rows, Store
from tumble.core.values import Count, Duration, to_ticks
from tumble.core.world import BaseWorld
from tumble.physics.components import GRAVITY
from tumble.physics.jit import kernel
from tumble.visuals.look import Look
from tumble.visuals.sprite import SPRITE, Sprite

MAX_FRAMES = 10_000
Ending = Literal["loop", "hold", "destroy"]
LOOP, HOLD, DESTROY = range(3)
IDLE, RUN, JUMP, FALL = range(4)
_STAND_INS = (
    ("idle", "run"),
    ("run", "idle"),
    ("jump", "fall", "run", "idle"),
    ("fall", "jump", "run", "idle"),
)
_HAS_FOOTING, _HAS_VELOCITY = FOOTING.bit, VELOCITY.bit
_CLIP = np.dtype((np.record, [("first", "i8"), ("length", "i8"), ("ending", "i8")]))


def _counted(frames: Any) -> Any:
    if isinstance(frames, int) and frames > MAX_FRAMES:
        raise ValueError(f"an animation can have {MAX_FRAMES:,} frames at most")
    return range(frames) if isinstance(frames, int) else frames


Frames = Annotated[tuple[Count, ...], BeforeValidator(_counted, json_schema_input_type=Count | list[Count])]


@component
@dataclass(frozen=True)
class Clip:
    """A run of frames."""

    frames: Frames
    """The frames' numbers, or how many to take from the start of the sheet."""
    every: Duration | tuple[Duration, ...] = 0.1
    """How long each frame shows, or a list with a time for each."""
    then: Ending = "loop"
    """What happens after the last frame."""

    def __post_init__(self) -> None:
        if not self.frames or (isinstance(self.every, tuple) and len(self.every) != len(self.frames)):
            raise ValueError("a clip needs at least one frame, and one time in `every` or one for each frame")


class Clips(dict[str, Clip]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))


@column(reel=tuple, state=int, step=int, shown=int)
class Animation:
    """Changes the sprite's frame as time passes."""

    NEEDS = (Look,)
    frames: Frames = ()
    """The frames' numbers, or how many to take from the start of the sheet."""
    every: Duration = 0.1
    """How long each frame shows."""
    then: Ending = "loop"
    """What happens after the last frame."""
    clips: Annotated[dict[str, Clip], AfterValidator(Clips)] | None = None
    """Named runs of frames. Those called idle, run, jump and fall are chosen by how the entity moves."""
    play: str | None = None
    """The clip to show, whatever the entity does."""
    face: Literal["left", "right"] | None = None
    """Which way the art faces. The sprite is then mirrored to face the way it moves."""

    def __post_init__(self) -> None:
        if not self.frames and not self.clips:
            raise ValueError("an animation needs `frames` or `clips`")
        if self.play is not None and self.play not in (self.clips or ()):
            raise ValueError(unknown("clip", self.play, self.clips or ()))

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        """Works out the clip for each of the four states."""
        record = store[Animation][row]
        frames, every, then, clips, play = (ANIMATION.read(store, row, name) for name in ANIMATION.fields[:5])
        clips = clips or {}
        usual = Clip(frames, every, then) if frames else next(iter(clips.values()))
        wanted = [(play,)] * 4 if play else [names[:1] if frames else names for names in _STAND_INS]
        reel = tuple(next((clips[name] for name in names if name in clips), usual) for names in wanted)
        if reel != ANIMATION.read(store, row, "reel"):
            ANIMATION.write(store, row, "reel", reel)
            record.step = record.shown = 0


ANIMATION = column_of(Animation)


@lru_cache(maxsize=8)
def _tables(reels: int, tick_rate: int) -> tuple[Records, Rows, Rows]:
    """Four clips for each reel in the pool; then the frame and the ticks of each step of each clip."""
    clips, frames, ticks = [(0, 0, 0)] * 4, [0], [1]
    firsts: dict[Clip, int] = {}
    for clip in (clip for reel in ANIMATION.pool("reel")[1:reels] for clip in reel):
        if clip not in firsts:
            firsts[clip] = len(frames)
            frames += clip.frames
            times = clip.every if isinstance(clip.every, tuple) else [clip.every] * len(clip.frames)
            ticks += [max(1, to_ticks(seconds, tick_rate)) for seconds in times]
        clips.append((firsts[clip], len(clip.frames), ("loop", "hold", "destroy").index(clip.then)))
    return np.array(clips, _CLIP), np.array(frames), np.array(ticks)


@kernel
def _animate(
    rows: Rows, header: Rows, now: int, columns: tuple[Records, ...], tables: tuple[Records, ...], ended: Rows
) -> int:
    animations, sprites, looks, velocities, footings = columns
    clips, frames, ticks = tables
    count = 0
    for row in rows:
        animation, mask, newborn = animations[row], header[0, row], header[3, row] == now
        state = IDLE
        if mask & _HAS_VELOCITY:
            velocity = velocities[row]
            if mask & GRAVITY and mask & _HAS_FOOTING and not footings[row].on_ground:
                state = JUMP if velocity.y < 0 else FALL
            elif velocity.x != 0 or (velocity.y != 0 and not mask & GRAVITY):
                state = RUN
            if animation.face and velocity.x != 0:
                looks[row].flip_x = (velocity.x > 0) == (animation.face == 1)
        clip = clips[4 * animation.reel + state]
        if clip.first != clips[4 * animation.reel + animation.state].first:
            animation.step = animation.shown = 0
        elif not newborn:
            animation.shown += 1
        animation.state = state
        if animation.shown >= ticks[clip.first + animation.step]:
            animation.shown = 0
            if animation.step + 1 < clip.length:
                animation.step += 1
            elif clip.ending == LOOP:
                animation.step = 0
            elif clip.ending == DESTROY:
                ended[count] = row
                count += 1
        sprites[row].frame = frames[clip.first + animation.step]
    return count


def animate(world: BaseWorld) -> None:
    store = world.store
    rows = store.having(ANIMATION.bit | SPRITE.bit)
    tables = _tables(len(ANIMATION.pool("reel")), world.tick_rate)
    columns = store.columns(Animation, Sprite, Look, Velocity, Footing)
    if count := _animate(rows, store.header, store.now, columns, tables, store.picked):
        store.destroy_picked(count)
