"""The last ten seconds of a world: a few snapshots, and the input that leads on from each."""

import time
from collections import defaultdict
from typing import NamedTuple

from tumble.core.input import Event
from tumble.world.snapshot import Snapshot
from tumble.world.world import World

SECONDS = 10
MEMORY = 256_000_000
"""Bytes, by `Snapshot.nbytes`. Half is for play, and half for the extra snapshots that make rewinding smooth."""
MIN_GAP = 0.1
"""The fewest seconds between snapshots."""
TIME_SHARE = 0.005
"""The most of the game's time that snapshots may take."""
MAX_SNAPSHOT_TIME = 0.03
"""Seconds of CPU time, which a busy machine does not stretch.

A world whose snapshots keep taking longer has no history unless it is `wanted`.
"""


class Keyframe(NamedTuple):
    snapshot: Snapshot
    events_sent: int
    """How many of its tick's events it holds already."""
    tick: int
    nbytes: int


def _bytes_of(frames: list[Keyframe]) -> int:
    return sum(frame.nbytes for frame in frames)


class History:
    """After a `seek` the future is kept, until a tick or some input starts another."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.wanted = False
        world.on_input.append(self._on_input)
        world.on_tick.append(self._ticked)
        self.clear()

    def clear(self) -> None:
        self.failure = ""
        """Why there is no history, if there is none."""
        self.last = self._at = self._due = self.world.tick
        self._frames: list[Keyframe] = []
        self._extras: list[Keyframe] = []
        self._events: dict[int, list[tuple[tuple[int, Event], ...]]] = defaultdict(list)
        """By tick, `world.sent` as each event left it. A recorder finds its place by their identity."""
        self._costs = [0.0] * 3
        self._retry_below = 0
        """How few entities a world that was given up on must have to be tried again."""
        self._keep()

    @property
    def first(self) -> int:
        """The earliest tick that can be gone back to."""
        return max(self._frames[0].tick, self.last - SECONDS * self.world.tick_rate) if self._frames else self.last

    @property
    def nbytes(self) -> int:
        return _bytes_of(self._frames) + _bytes_of(self._extras)

    def want(self, wanted: bool) -> None:
        self.wanted = wanted
        if wanted and not self._frames and self.world.store.now == self.world.tick:
            self.clear()

    def _keyframe(self) -> Keyframe:
        snapshot = self.world.snapshot()
        return Keyframe(snapshot, len(self._events.get(snapshot.tick, ())), snapshot.tick, snapshot.nbytes)

    def _give_up(self, failure: str) -> None:
        self.failure, self._frames, self._extras = failure, [], []
        self._events.clear()
        self._retry_below = len(self.world.store.row_of) // 2

    def _keep(self) -> None:
        world, frames, start = self.world, self._frames, time.thread_time()
        try:
            frame = self._keyframe()
        # A game's own component may hold anything, and that is no reason to stop the game.
        except Exception as error:
            return self._give_up(f"the game holds something that cannot be copied ({error})")
        self._costs = [*self._costs[1:], time.thread_time() - start]
        size, cost = frame.nbytes, max(self._costs[1:])
        if 2 * size > MEMORY / 2:
            return self._give_up("the world is too large")
        if min(self._costs) > MAX_SNAPSHOT_TIME and not self.wanted:
            return self._give_up("the world is slow to copy")
        frames.append(frame)
        # Two are spare: the one from before the ten seconds began, and one for a world that is growing.
        gap = max(MIN_GAP, cost / TIME_SHARE, SECONDS / max(1, MEMORY / 2 // size - 2))
        self._due = world.tick + round(min(SECONDS, gap) * world.tick_rate)
        while len(frames) > 1 and frames[1].tick <= self.first:
            del frames[0]
        while _bytes_of(frames) > MEMORY / 2:
            # Drops the inner keyframe whose loss leaves the smallest gap.
            between = range(1, len(frames) - 1)
            del frames[min(between, key=lambda at: frames[at + 1].tick - frames[at - 1].tick, default=0)]
        for tick in [tick for tick in self._events if tick < frames[0].tick]:
            del self._events[tick]

    def _branch(self) -> None:
        """Drops the future."""
        if self._at < self.last:
            self._frames = [frame for frame in self._frames if frame.tick <= self._at]
            for tick in [tick for tick in self._events if tick > self._at]:
                del self._events[tick]
            self._due -= self.last - self._at
            self.last = self._at
        self._extras = []

    def _on_input(self, event: Event) -> None:
        if self._frames:
            self._branch()
            self._events[self._at].append(self.world.sent)

    def _ticked(self) -> None:
        if self._frames and self.world.tick != self._at + 1:
            return self.clear()  # The game has restored a snapshot of its own.
        if len(self.world.store.row_of) < self._retry_below:
            return self.clear()
        self._branch()
        self.last = self._at = self.world.tick
        if self._frames and self._at >= self._due:
            self._keep()

    def seek(self, tick: int) -> None:
        """Puts the world as it was at this tick, or the nearest that is kept. Its listeners are not called."""
        if not self._frames:
            return
        world, tick = self.world, max(self.first, min(self.last, tick))
        self._extras = [frame for frame in self._extras if frame.tick <= tick]
        start = max((f for f in (*self._frames, *self._extras) if f.tick <= tick), key=lambda frame: frame.tick)
        outside = (world.on_input, world.on_tick, world.timings)
        world.on_input, world.on_tick, world.timings = [], [], None
        try:
            if not start.tick <= self._at <= tick or world.store.now != self._at:
                world.restore(start.snapshot)
                self._send(start.events_sent)
            self._play_to(tick, start.nbytes)
        finally:
            self._at = world.tick
            world.on_input, world.on_tick, world.timings = outside
            world.sounds.clear()

    def _send(self, events_sent: int = 0) -> None:
        for sent in self._events.get(self.world.tick, [])[events_sent:]:
            self.world.send(sent[-1][1])
            self.world.sent = sent

    def _play_to(self, tick: int, size: int) -> None:
        """Leaves a snapshot at each halving of the way, since the next seek is likely to be a little earlier."""
        world = self.world
        while (left := tick - world.tick) > 0:
            near = left <= 2 * MIN_GAP * world.tick_rate
            for _ in range(left if near else (left + 1) // 2):
                world.step()
                self._send()
            if not near and _bytes_of(self._extras) + 2 * size <= MEMORY / 2:
                self._extras.append(self._keyframe())
