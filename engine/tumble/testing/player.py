"""Plays a replay's input into a world, and checks that the same things happen."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tumble.core.errors import Fault, GameError, LevelError, NotFound, Place, TumbleError
from tumble.core.files import replacing
from tumble.core.input import Event
from tumble.levels import load
from tumble.testing.goals import Goal
from tumble.testing.recorder import Recorder, check_target
from tumble.testing.replay import DIGEST_EVERY, EVENTS, Entry, Replay, fingerprints
from tumble.world.level import Level
from tumble.world.world import World

_BEYOND = {"end": 0, "crash": 1, "unfinished": DIGEST_EVERY}
"""Ticks to play past the last line, so as to meet whatever stopped the recording."""


class Diverged(TumbleError, AssertionError):
    """A replay did not play as it was recorded."""


class Player:
    """Drives `world` from a replay. `level` is used in place of the one that the replay names."""

    def __init__(self, replay: Replay, level: str | Path | None = None) -> None:
        self.replay = replay
        self.world = world = load(level or replay.find_level(), replay.seed, replay.save)
        world.rounds_as_format_1 = replay.version == 1
        assert world.level.path
        self.last_tick = replay.ticks + _BEYOND[replay.entries[-1].word]
        self.changed: dict[str, None] = {}
        """The files met so far that are not as they were."""
        self.divergence: Fault | None = None
        """The first. Play can go on after it."""
        self._folder, self._files = world.level.path.parent, replay.files
        self._level: Level | None = None
        self._next = 0
        self._agreed: int | None = None
        self.feed()

    @property
    def done(self) -> bool:
        return self.world.tick >= self.last_tick

    def step(self, ticks: int = 1) -> World:
        """Plays this many ticks, or as many as are left."""
        for _ in range(min(ticks, self.last_tick - self.world.tick)):
            self.world.step()
            self.feed()
        return self.world

    def feed(self) -> None:
        """Sends and checks what is due. Whatever else steps the world calls this after each tick."""
        world, entries = self.world, self.replay.entries
        if world.level is not self._level and world.tick <= self.replay.ticks and not self.divergence:
            self._level = world.level
            now = fingerprints(world.level, self._folder)
            self.changed |= {name: None for name in now if now[name] != self._files.get(name)}
        while self._next < len(entries) and (entry := entries[self._next]).tick <= world.tick:
            self._next += 1
            if entry.word in EVENTS:
                self._send(entry)
            elif entry.word in ("digest", "end") and not self.divergence:
                self._compare(entry)

    def _send(self, entry: Entry) -> None:
        try:
            self.world.send((entry.word, *entry.values))
        except (GameError, NotFound) as error:
            self._diverge(entry, f"on tick {entry.tick}: {str(error).rstrip('.')}")

    def _compare(self, entry: Entry) -> None:
        if self.world.digest() == entry.values[0]:
            self._agreed = entry.tick
        elif self._agreed is None:
            self._diverge(entry, "at its start, on tick 0")
        else:
            self._diverge(entry, f"by tick {entry.tick}, having last matched on tick {self._agreed}")

    def _diverge(self, entry: Entry, where: str) -> None:
        self.divergence = self.divergence or Fault(Place(self.replay.path, entry.line), f"the run diverges {where}.")

    def _reached_its_goal(self) -> bool:
        return not self.replay.until or Goal(self.replay.until)(self.world)

    def notes(self) -> list[str]:
        """What is worth knowing about a run, even one that matched."""
        last, notes = self.replay.entries[-1], []
        if self.changed:
            notes.append(f"The level has changed since it was recorded: {', '.join(self.changed)}.")
        if self.done and last.word == "crash":
            notes.append(f"Tick {last.tick + 1} no longer fails with {last.values[0]}")
        if self.done and last.word == "unfinished":
            notes.append(f"The recording was cut short, soon after tick {last.tick}.")
        return notes

    def verify(self) -> None:
        """Plays to the end. Raises Diverged at the first sign of a difference, or whatever the game raises."""
        __tracebackhide__ = True
        try:
            while not (self.done or self.divergence):
                self.step()
        except Exception as error:
            for note in () if isinstance(error, LevelError) else self.notes():
                error.add_note(note)
            raise
        if self.divergence:
            cure = (
                f"If that was meant, run: tumble replay {self.replay.path} --update"
                if self.changed
                else "The level's files are as they were. Look for a system that uses the clock, the `random` "
                "module or a global variable, or for a change to the replay or to Tumble's version."
            )
            raise Diverged("\n".join([str(self.divergence), *self.notes(), cure]))
        if not self._reached_its_goal():
            raise Diverged(f"{self.replay.path}: the run does not end with {' and '.join(self.replay.until)}.")


def check_replay(path: str | Path, level: str | Path | None = None) -> World:
    """Plays a replay with no window and returns the world at its end. Fails if it does not go as recorded."""
    __tracebackhide__ = True
    player = Player(Replay.read(path), level)
    player.verify()
    return player.world


def update_replay(replay: Replay, level: str | Path | None = None) -> World:
    """Records the same input again, on the level as it is now. The file is untouched if that fails."""
    events = [(entry.tick, (entry.word, *entry.values)) for entry in replay.entries if entry.word in EVENTS]
    world = load(level or replay.find_level(), replay.seed, replay.save)
    end = replay.ticks + (replay.entries[-1].word == "crash")
    write_replay(world, Script(tuple(events), end), replay.path, replay.until)
    return world


class Script(NamedTuple):
    """Input, each event with the ticks done before it, and the tick to stop on."""

    events: tuple[tuple[int, Event], ...]
    end: int

    def play(self, world: World) -> None:
        for tick, event in self.events:
            world.step(tick - world.tick)
            world.send(event)
        world.step(self.end - world.tick)


def write_replay(world: World, script: Script, path: Path, until: tuple[str, ...] = ()) -> None:
    """Plays a new world by the script, and keeps the recording only if it replays from the level's files."""
    check_target(path)
    level = world.program or world.level.path
    with replacing(path) as draft:
        with Recorder(world, draft, until):
            script.play(world)
        Player(replace(Replay.read(draft), path=path), level).verify()
