"""Follows portals and gotos to every room that a game's YAML can reach."""

import glob
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, product
from pathlib import Path
from typing import Any

from tumble.core.errors import Fault, LevelError, unknown
from tumble.core.values import is_number
from tumble.core.variable import BINDING, bound_names, fill, is_binding
from tumble.rules.deeds import VarValues
from tumble.world.level import Level
from tumble.world.room import Exit, Room

MAX_NAMES = 1000
"""How many combinations of vars are tried in one name."""


def scalars(value: Any) -> Iterator[Any]:
    """The value, or the options of a draw."""
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from scalars(part)
    else:
        yield value


def missing_arrival(level: Level, at: str) -> str | None:
    """What is wrong, if nothing in the level has this name or tag."""
    if level.in_python or any(blueprint.name == at for blueprint in level.entities):
        return None
    if any(at in blueprint.tags for blueprint in level.entities):
        return None
    names = {word for blueprint in level.entities for word in (blueprint.name, *blueprint.tags) if word}
    return f"in {level.room.label() if level.room else 'this world'}: {unknown('arrival point', at, names)}"


@dataclass
class Reachable:
    """The levels that can be reached from one, which comes first, and the faults on the way."""

    _shown: Callable[[Path], Path]
    levels: dict[Room, Level] = field(default_factory=dict)
    faults: dict[Fault, None] = field(default_factory=dict)
    _read: dict[Room, Level | None] = field(default_factory=dict)
    _values: dict[str, dict[Any, None]] = field(default_factory=lambda: defaultdict(dict))
    """What each var starts as or is set to, in any of the levels."""

    @staticmethod
    def of(first: Level, shown: Callable[[Path], Path] = Path) -> "Reachable":
        """`shown` gives a level's path as its faults are to have it."""
        found, seen = Reachable(shown), 0
        found._add(first)
        # A level that is found late may give an earlier one's var a new value.
        while seen < len(found.levels):
            levels = list(found.levels.values())
            for index, level in enumerate(levels):
                for way in level.exits:
                    if index >= seen or bound_names(way.level):
                        found._follow(level, way)
            seen = len(levels)
        return found

    def _add(self, level: Level) -> None:
        if level.room and level.room not in self.levels:
            self.levels[level.room] = self._read[level.room] = level
            deeds = (deed.fields for rule in level.rules for deed in rule.all_deeds)
            sets = (fields.values for fields in deeds if type(fields) is VarValues)
            choices = {name: setting.choices for name, setting in level.settings.items()}
            for values in (level.vars, choices, *sets):
                for name, value in values.items():
                    self._values[name] |= dict.fromkeys(scalars(value))

    def _follow(self, level: Level, way: Exit) -> None:
        assert level.room and level.read
        for name in self._names(level, way.level) if way.level else ():
            try:
                room = level.room.named(name)
            except ValueError as error:
                self.faults[Fault(way.place, f"{way.level} may be {name!r}, and {error}")] = None
                continue
            if room not in self._read:
                self._read[room] = None
                try:
                    self._add(read := level.read(room._replace(file=self._shown(room.file))))
                    self._read[room] = read
                except LevelError as error:
                    self.faults |= dict.fromkeys(error.faults)
            there = self._read[room]
            if there and way.at and not bound_names(way.at) and (problem := missing_arrival(there, way.at)):
                self.faults[Fault(way.place, problem)] = None

    def _names(self, level: Level, written: str) -> list[str]:
        """What a name may come to. A var that counts may be any number."""
        if not (names := sorted(bound_names(written))):
            return [written]
        if not is_binding(written) and any(is_number(value) for name in names for value in self._values[name]):
            return _fitting(level, written)
        options = islice(product(*(self._values[name] for name in names)), MAX_NAMES)
        made = (fill(written, dict(zip(names, values, strict=True))) for values in options)
        # A var often starts as a word that means "nowhere yet".
        texts = (name for name in made if isinstance(name, str) and not bound_names(name))
        return [name for name in texts if "." in name or name in level.map_parts]


def _fitting(level: Level, written: str) -> list[str]:
    assert level.path
    fixed = BINDING.sub("\0", written).split("\0")
    files: list[str] = []
    with suppress(OSError, ValueError):
        files = sorted(glob.glob("*".join(map(glob.escape, fixed)), root_dir=level.path.parent))
    pattern = re.compile(r"\w*\d".join(map(re.escape, fixed)))
    return [name for name in (*files, *level.map_parts) if pattern.fullmatch(name.replace("\\", "/"))]
