"""Writes a replay while a world is played."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from tumble.core.files import replacing
from tumble.core.game_code import GameCode
from tumble.core.input import Event
from tumble.core.serialize import encode
from tumble.levels.library import bundled_folder
from tumble.testing.replay import DIGEST_EVERY, MAGIC, VERSION, ReplayError, fingerprints, line_for, relative
from tumble.world.level import Level
from tumble.world.world import World


def check_target(path: Path) -> None:
    """Refuses to put a replay in place of any other sort of file."""
    try:
        if path.exists():
            if not path.is_file():
                raise ReplayError(f"cannot write {path}: it is not a file. Give a name such as run.replay.")
            with path.open("rb") as file:
                start = file.read(64)
            if start and MAGIC.encode() not in start:
                raise ReplayError(f"{path} is not a replay, so it has been left alone. Choose another name.")
    except OSError as error:
        raise ReplayError(f"cannot write {path}: {error.strerror}") from None


class _Mark(NamedTuple):
    """A place in the file that a rewind can go back to."""

    tick: int
    sent: object
    """The last of `world.sent` by then."""
    length: int


class Recorder:
    """Records a world from its start until `close`, or the end of a `with` block.

    The file is a whole replay after every write, so it outlasts even a process that is killed.
    Restoring an earlier snapshot cuts what came after it.
    """

    def __init__(self, world: World, path: str | Path, until: Iterable[str] = ()) -> None:
        if world.level.path is None or world.tick:
            raise ReplayError("a recording starts at tick 0 of a world that was loaded from a level's file")
        if world.level.in_python:
            if not (world.program or GameCode([world.level.path]).plays()):
                cure = "Build the world in a file that ends with `tumble.play(world)`, and `tumble.load` that."
                raise ReplayError(
                    f"a replay runs the game's file again, and {world.level.path.name} is not one. {cure}"
                )
            world.prepare()
        self.world, self.path = world, Path(path)
        self._folder, start = world.level.path.parent, world.program or world.level.path
        self._level: Level | None = None
        self._files: set[str] = set()
        self._tick = 0
        self._marks: list[_Mark] = []
        check_target(self.path)
        lines = [
            *self._head(start, tuple(until)),
            *self._new_files(),
            *self._so_far(),
            self._digest(),
        ]
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.path) as draft:
                length = draft.write_bytes("".join(lines).encode())
            self._file = self.path.open("r+b", buffering=0)
        except OSError as error:
            raise ReplayError(f"cannot write {self.path}: {error.strerror}") from None
        self._marks.append(_Mark(0, self._sent(1), length))
        world.on_input.append(self._input)
        world.on_tick.append(self._ticked)
        self._write("")

    def _head(self, level: Path, until: tuple[str, ...]) -> list[str]:
        if level.resolve().is_relative_to(bundled_folder()) and level.suffix == ".yaml":
            name = line_for("game", relative(level.with_suffix(""), bundled_folder()))
        else:
            name = line_for("level", relative(level, self.path.parent))
        save = self.world.first_save
        saved = line_for("save", save) if save.settings or save.keys or save.vars or save.game else ""
        goal = line_for("until", *until) if until else ""
        return [f"{MAGIC} {VERSION}\n", name, line_for("seed", self.world.seed), saved, goal]

    def _so_far(self) -> list[str]:
        """What was set between loading the level and now."""
        world, level, save = self.world, self.world.level, self.world.first_save
        settings = {n: s.default for n, s in level.settings.items()}
        events: list[Event] = [
            *(("setting", n, v) for n in settings if (v := world.settings[n]) != settings[n] or n in save.settings),
            *(("var", n, v) for n in level.saved if encode(v := world.vars[n]) != encode(world.entry_vars[n])),
            *(("bind", action, keys) for action, keys in world.rebound.items() if keys != save.keys.get(action)),
            *world.input.waiting,
        ]
        return [line_for(*event, tick=0) for event in events]

    def _new_files(self) -> list[str]:
        self._level = self.world.level
        new = {name: crc for name, crc in fingerprints(self._level, self._folder).items() if name not in self._files}
        self._files |= new.keys()
        return [line_for("file", *item, tick=self.world.tick) for item in new.items()]

    def _digest(self, word: str = "digest") -> str:
        return line_for(word, self.world.digest(), tick=self.world.tick)

    def _sent(self, back: int) -> object:
        return self.world.sent[-back] if len(self.world.sent) >= back else None

    def _go_back_to(self, tick: int, sent: object) -> bool:
        """Drops what a restored snapshot has undone. False if it is not of this run, which ends the recording."""
        if tick < self._tick or sent is not self._marks[-1].sent:
            kept = len(self._marks)
            while kept and (self._marks[kept - 1].tick > tick or self._marks[kept - 1].sent is not sent):
                kept -= 1
            if not kept:
                self._stop("the world went to a moment that is not part of it")
                return False
            del self._marks[kept:]
            self._level, self._files = None, set()
        return True

    def _input(self, event: Event) -> None:
        if self._go_back_to(self.world.tick, self._sent(2)):
            self._tick = self.world.tick
            self._write(line_for(*event, tick=self._tick))

    def _ticked(self) -> None:
        if self._go_back_to(self.world.tick - 1, self._sent(1)):
            self._tick = self.world.tick
            lines = self._new_files() if self.world.level is not self._level else []
            if self._tick % DIGEST_EVERY == 0:
                lines.append(self._digest())
            if lines:
                self._write("".join(lines))

    def _write(self, text: str, ending: str | None = None) -> None:
        """Writes over the last ending, and puts a new one in the same call."""
        start, data = self._marks[-1].length, text.encode()
        whole = data + (ending or line_for("unfinished", tick=self._tick)).encode()
        try:
            self._file.seek(start)
            while whole:
                whole = whole[self._file.write(whole) :]
            self._file.truncate()
            if ending:
                os.fsync(self._file.fileno())
        except OSError as error:
            self._stop(error.strerror)
        self._marks.append(_Mark(self._tick, self._sent(1), start + len(data)))

    def _stop(self, trouble: str | None = None) -> None:
        if trouble:
            print(f"Tumble: the recording {self.path} stops at tick {self._tick}: {trouble}", file=sys.stderr)
        self._file.close()
        # New lists, as the world may be iterating over the old ones.
        self.world.on_input = [listener for listener in self.world.on_input if listener != self._input]
        self.world.on_tick = [listener for listener in self.world.on_tick if listener != self._ticked]

    def close(self, error: BaseException | None = None) -> None:
        """Ends the file. If a tick was left half done, it says so, with the error."""
        if self._file.closed:
            return
        world = self.world
        if world.store.now > world.tick or (error and world.tick > self._tick):
            cause = f"{type(error).__name__}: {error}"[:200] if error else "an error"
            self._write("", line_for("crash", cause.encode(errors="replace").decode(), tick=self._tick))
        elif self._go_back_to(world.tick, self._sent(1)):
            self._write("", self._digest("end"))
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, sort: object, error: BaseException | None, traceback: object) -> None:
        self.close(error)
