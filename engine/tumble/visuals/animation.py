"""Steps sprites through the frames of their sheets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import AfterValidator, BeforeValidator

from tumble.core.basics import FOOTING, VELOCITY, Footing, Velocity
from tumble.core.component import column, column_of, component
from tumble.core.errors import unknown
from tumble.core.store import BORN, MASK, Records, Rows, Store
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
WAYS = ("left", "right", "up", "down")
LEFT, RIGHT, UP, DOWN = range(1, 5)
_REEL = 20
"""A reel has four states for before the entity has moved, and four for each way."""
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


def _first(clips: Mapping[str, Clip], names: Iterable[str | None], usual: Clip) -> Clip:
    return next((clips[name] for name in names if name and name in clips), usual)


def _ways_in(name: str) -> list[str]:
    return [way for way in WAYS if name == way or name in [f"{names[0]}_{way}" for names in _STAND_INS]]


def _turned(clips: Mapping[str, Clip], state: int, way: str, usual: Clip) -> Clip:
    """`left` means `run_left`. With no idle clip, it stands on the first frame of its run."""
    names = [n for name in _STAND_INS[state] for n in (f"{name}_{way}", way if name == "run" else None, name)]
    clip = _first(clips, names, usual)
    return _first(clips, names[:3], Clip(clip.frames[:1])) if state == IDLE else clip


@column(reel=tuple, state=int, way=int, step=int, shown=int)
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
    """Named runs of frames. Those called idle, run, jump and fall are chosen by how the entity moves, and left, right,
    up and down by the way that it last moved. Join the two for more: `idle_left`."""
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
        """Works out the clip for each of the four states, and each way that has clips of its own."""
        record = store[Animation][row]
        frames, every, then, clips, play = (ANIMATION.read(store, row, name) for name in ANIMATION.fields[:5])
        clips = clips or {}
        usual = Clip(frames, every, then) if frames else next(iter(clips.values()))
        wanted = [(play,)] * 4 if play else [names[:1] if frames else names for names in _STAND_INS]
        reel: tuple[Clip | None, ...] = tuple(_first(clips, names, usual) for names in wanted)
        if not play and (ways := [way for name in clips for way in _ways_in(name)]):
            reel = tuple(
                _turned(clips, state, way, usual) if way in ways else None
                for way in (ways[0], *WAYS)
                for state in range(4)
            )
        if reel != ANIMATION.read(store, row, "reel"):
            ANIMATION.write(store, row, "reel", reel)
            record.step = record.shown = 0


ANIMATION = column_of(Animation)


@lru_cache(maxsize=8)
def _tables(reels: int, tick_rate: int) -> tuple[Records, Rows, Rows]:
    """The clips of each reel in the pool, empty for a way that it lacks; then each step's frame and ticks."""
    clips, frames, ticks = [(0, 0, 0)] * _REEL, [0], [1]
    firsts: dict[Clip, int] = {}
    padded = (reel + (None,) * (_REEL - len(reel)) for reel in ANIMATION.pool("reel")[1:reels])
    for clip in chain.from_iterable(padded):
        if clip is None:
            clips.append((0, 0, 0))
            continue
        if clip not in firsts:
            firsts[clip] = len(frames)
            frames += clip.frames
            times = clip.every if isinstance(clip.every, tuple) else [clip.every] * len(clip.frames)
            ticks += [max(1, to_ticks(seconds, tick_rate)) for seconds in times]
        clips.append((firsts[clip], len(clip.frames), get_args(Ending).index(clip.then)))
    return np.array(clips, _CLIP), np.array(frames), np.array(ticks)


@kernel
def _animate(
    rows: Rows, header: Rows, now: int, columns: tuple[Records, ...], tables: tuple[Records, ...], ended: Rows
) -> int:
    animations, sprites, looks, velocities, footings = columns
    clips, frames, ticks = tables
    count = 0
    for row in rows:
        animation, mask, newborn = animations[row], header[MASK, row], header[BORN, row] == now
        state, way, reel = IDLE, animation.way, _REEL * animation.reel
        if mask & _HAS_VELOCITY:
            velocity = velocities[row]
            if mask & GRAVITY and mask & _HAS_FOOTING and not footings[row].on_ground:
                state = JUMP if velocity.y < 0 else FALL
            elif velocity.x != 0 or (velocity.y != 0 and not mask & GRAVITY):
                state = RUN
            if animation.face and velocity.x != 0:
                looks[row].flip_x = (velocity.x > 0) == (animation.face == 1)
            across, down = RIGHT if velocity.x > 0 else LEFT, DOWN if velocity.y > 0 else UP
            x = abs(velocity.x) if clips[reel + 4 * across].length else 0.0
            y = abs(velocity.y) if clips[reel + 4 * down].length else 0.0
            if x or y:
                way = across if x >= y else down
        # `play` shows one clip whatever the way, which is remembered for afterward.
        clip = clips[reel + state + (4 * way if clips[reel + 4 * way].length else 0)]
        last = clips[reel + animation.state + (4 * animation.way if clips[reel + 4 * animation.way].length else 0)]
        if clip.first != last.first:
            animation.step = animation.shown = 0
        elif not newborn:
            animation.shown += 1
        animation.state, animation.way = state, way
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
