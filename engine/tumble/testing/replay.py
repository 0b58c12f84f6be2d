"""The replay file: a few lines that name a level and a seed, then a line for each thing that happened.

    tumble replay 2
    level "../levels/cave.yaml"
    seed 7
    0 file "cave.yaml", "5d41402a"
    12 key "right", true
    30 digest "9b1de5c0a4f7e233"
    41 end "03c7a8d1b2e94f60"

A number is how many ticks had been played, and what follows a word is JSON.
"""

import os
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError
from pydantic_core import to_json

from tumble.core.errors import Fault, Place, TumbleError, unknown
from tumble.core.game_code import GameCode
from tumble.core.input import printable
from tumble.core.serialize import decode, encode
from tumble.core.values import Key
from tumble.levels.library import bundled_folder
from tumble.world.level import Level
from tumble.world.save import Save

MAGIC, VERSION = "tumble replay", 2
DIGEST_EVERY = 30
"""Ticks."""
MAX_BYTES = 64_000_000
MAX_GAP = 600
"""Ticks from one line to the next, so that a damaged number cannot ask for years of play."""

_Number = Annotated[float, Field(allow_inf_nan=False)]
_Text = Annotated[str, AfterValidator(printable)]
EVENTS = {
    "key": tuple[Key, bool],
    "action": tuple[str, bool],
    "point": tuple[_Number, _Number],
    "click": tuple[_Number, _Number],
    "answer": tuple[str | None, None],
    "text": tuple[_Text, None],
    "edit": tuple[_Text, Annotated[int, Field(ge=0)]],
    "bind": tuple[str, tuple[Key, ...]],
    "setting": tuple[str, JsonValue],
    "var": tuple[str, JsonValue],
    "restart": tuple[None, None],
    "continue": tuple[None, None],
}
_HEAD: dict[str, Any] = {"level": tuple[str], "game": tuple[str], "seed": tuple[int], "until": tuple[str, ...]}
_HEAD["save"] = tuple[Save]
_ENDINGS = {"end": tuple[str], "crash": tuple[str], "unfinished": tuple[()]}
_BODY: dict[str, Any] = EVENTS | _ENDINGS | {"digest": tuple[str], "file": tuple[str, str]}
_LINE = re.compile(r"(?:([0-9]{1,12}) )?([a-z]+)(?: (.*))?")


class ReplayError(TumbleError):
    """A replay cannot be read or written."""


class Entry(NamedTuple):
    tick: int
    word: str
    values: tuple[Any, ...]
    line: int


def line_for(word: str, *values: Any, tick: int | None = None) -> str:
    values = (values[0], encode(values[1])) if word == "var" else values
    parts = ("" if tick is None else str(tick), word, ", ".join(to_json(value).decode() for value in values))
    return " ".join(filter(None, parts)) + "\n"


def relative(path: Path, folder: Path) -> str:
    """The same on any system, and wherever the two are moved to together."""
    path, folder = path.resolve(), folder.resolve()
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def fingerprints(level: Level, folder: Path) -> dict[str, str]:
    """A checksum of each of the level's files, by its path from the folder. Line endings do not count."""
    return {relative(file, folder): _fingerprint(file) for file in level.files if file.is_file()}


def _fingerprint(file: Path) -> str:
    return f"{zlib.crc32(b' '.join(file.read_bytes().splitlines())):08x}"


@cache
def _adapter(word: str) -> TypeAdapter[tuple[Any, ...]]:
    return TypeAdapter((_HEAD | _BODY)[word], config=ConfigDict(strict=True))


@dataclass(frozen=True)
class Replay:
    path: Path
    version: int
    level: str
    """From the folder that the replay was written in, or for a bundled game, from that of the games."""
    bundled: bool
    seed: int
    save: Save | None
    """What the game was started from."""
    until: tuple[str, ...]
    """What must hold at the end, if the solver wrote it."""
    entries: tuple[Entry, ...]
    """The last is "end", "crash" or "unfinished"."""

    @staticmethod
    def read(path: str | Path) -> "Replay":
        path = Path(path)
        head: dict[str, tuple[Any, ...]] = {}
        entries: list[Entry] = []
        version, lines = _read(path)
        for number, tick, word, values in _parsed(path, version, lines):
            last = entries[-1] if entries else Entry(0, "", (), 0)
            if last.word in _ENDINGS:
                raise _damaged(path, number, "there is more after its end")
            if tick is None:
                head[word] = values
            elif 0 <= tick - last.tick <= MAX_GAP:
                entries.append(Entry(tick, word, values, number))
            else:
                raise _damaged(path, number, f"tick {tick} cannot follow tick {last.tick}")
        if "seed" not in head or ("level" in head) == ("game" in head) or not entries:
            raise _damaged(path, 0, "it needs a `level` or a `game` line, a `seed` line, and a run")
        if (last := entries[-1]).word not in _ENDINGS:
            cure = f"To play what is left, add the line `{last.tick} unfinished`."
            raise _damaged(path, last.line, "its end is missing", cure)
        (level,) = head.get("level") or head["game"]
        (save,), (seed,) = head.get("save", (None,)), head["seed"]
        return Replay(path, version, level, "game" in head, seed, save, head.get("until", ()), tuple(entries))

    @property
    def ticks(self) -> int:
        return self.entries[-1].tick

    @property
    def files(self) -> dict[str, str]:
        """The fingerprints of what it was played with, by path from the first level's folder."""
        return dict(entry.values for entry in self.entries if entry.word == "file")

    def find_level(self) -> Path:
        """The replay or the project may have moved, so each ending of the path is tried in each folder above."""
        parts, here = Path(self.level).parts, self.path.resolve().parent
        if self.bundled:
            places = [] if ".." in parts or Path(self.level).anchor else [bundled_folder() / f"{self.level}.yaml"]
        else:
            tails = [Path(*parts[n:]) for n in range(len(parts))[-16:] if parts[n] != ".."]
            folders = (here, *here.parents, Path.cwd())
            places = [here / self.level, *(folder / tail for tail in tails for folder in folders)]
        # A replay is data, so it must not be able to run just any script.
        files = (place for place in places if os.path.isfile(place))
        found = [file for file in files if file.suffix != ".py" or GameCode([file]).plays()]
        if not found:
            cure = "Put the replay in the game's project, or name the level with --level."
            raise ReplayError(f"{self.path}: cannot find the level {self.level!r}. {cure}")
        if found[0] == places[0]:
            return found[0].resolve()
        return max(found, key=lambda place: self.files.get(place.name) == _fingerprint(place)).resolve()


def _damaged(path: Path, line: int, cause: str, cure: str = "Restore it, or record it again.") -> ReplayError:
    return ReplayError(Fault(Place(path, line), f"the replay is damaged: {cause.rstrip('.')}. {cure}"))


def _read(path: Path) -> tuple[int, list[str]]:
    """The format, and the lines after the first."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ReplayError(f"{path}: a replay can be {MAX_BYTES:,} bytes at most, and this is more.")
        first, *others = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise ReplayError(f"{path}: cannot read the file: {error.strerror}.") from None
    except UnicodeError:
        raise ReplayError(f"{path}: this is not a replay, or it is damaged: it is not UTF-8 text.") from None
    if not first.startswith(MAGIC):
        raise ReplayError(f"{path}:1: this is not a replay. Make one with `tumble play LEVEL --record FILE`.")
    if (version := first.removeprefix(MAGIC).strip()) not in ("1", str(VERSION)):
        raise ReplayError(f"{path}:1: this replay's format is {version[:20]!r}, not {VERSION}. Try a newer Tumble.")
    return int(version), others


def _parsed(path: Path, version: int, lines: list[str]) -> Iterator[tuple[int, int | None, str, tuple[Any, ...]]]:
    for number, text in enumerate(lines, 2):
        if not text.strip() or text.startswith("#"):
            continue
        if not (match := _LINE.fullmatch(text.strip())):
            raise _damaged(path, number, f"{text[:40]!r} is not a tick, a word and its values")
        tick, word, written = match.groups()
        if word not in (words := _BODY if tick else _HEAD):
            raise _damaged(path, number, unknown("word", word[:40], words), "")
        try:
            values = _adapter(word).validate_json(f"[{written or ''}]")
            if word == "var" and version > 1:
                values = (values[0], decode(values[1]))
        except ValidationError as error:
            raise _damaged(path, number, f"`{word}` has wrong values ({error.errors()[0]['msg']})") from None
        except ValueError as error:
            raise _damaged(path, number, str(error)) from None
        yield number, int(tick) if tick else None, word, values
