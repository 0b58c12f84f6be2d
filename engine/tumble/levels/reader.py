"""Reads a level's file, and all that it names, into a checked Level."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from tumble.core.blueprint import Blueprint
from tumble.core.collector import collector_paused
from tumble.core.errors import Place, unknown
from tumble.core.game_code import GameCode
from tumble.core.schedule import is_system
from tumble.core.store import MAX_ENTITIES
from tumble.core.values import Scope
from tumble.levels import entity_list
from tumble.levels.checking.checker import Checker
from tumble.levels.checking.faults import TooManyFaults
from tumble.levels.checking.lints import doubts, open_needs, report_lints
from tumble.levels.entities import Entities
from tumble.levels.exits import exits_of
from tumble.levels.library import locate
from tumble.levels.maps.context import MapContent
from tumble.levels.maps.key import read_map, with_map_of
from tumble.levels.named_values import read_controls, read_darkness, read_saved, read_values
from tumble.levels.open_words import OpenWords
from tumble.levels.prefabs import Prefabs
from tumble.levels.rules import Rules
from tumble.levels.sibling_maps import LazyWords, SiblingMaps
from tumble.levels.systems import Code, Written, add_all, declared, read_systems, unmarked_systems
from tumble.levels.text.entity_limit import too_many
from tumble.levels.text.includes import Sections
from tumble.levels.text.nodes import Map, Text
from tumble.world.level import Level
from tumble.world.room import Room

_AS_WRITTEN = ("id", "title", "icon", "size", "background", "pixel_art", "font", "camera", "music", "menu", "dialogue")


def read_level(level: str | Path | Room, siblings: SiblingMaps | None = None) -> Level:
    """From a path, a room or a bundled game's name. Raises LevelError, with every fault."""
    room = level if isinstance(level, Room) else Room(locate(level))
    if room.file.suffix == ".py":
        # Only the running program can say what is in it, so the way there is not checked.
        return Level(path=room.file.resolve(), room=Room(room.file.resolve()), files=(room.file.resolve(),))
    if not (siblings and siblings.file == room.file.resolve()):
        siblings = SiblingMaps(room.file.resolve(), _skim)
    return _read(_Reader(room, siblings))


def read_written(file: Path, written: Written, room: Room | None = None) -> Level:
    """A level that is written in this Python file, or a room that it leads to."""
    if room and room.file.resolve() != file.resolve():
        return read_level(room)
    level = _read(_Reader(room._replace(file=file) if room else Room(file), None, written))
    return replace(level, read=partial(read_written, file, written))


def _read(reader: _Reader) -> Level:
    with collector_paused(), suppress(TooManyFaults), reader.faults.gathered():
        reader.sections.add(reader.path, written_as=reader.written and reader.written.keys)
        made = reader.level()
        if not reader.faults.count:
            return made
    error = reader.faults.error()
    error.files = tuple(reader.checker.files)
    raise error


def _skim(room: Room) -> tuple[Level, set[str], set[str]]:
    reader = _Reader(room)
    with suppress(TooManyFaults), reader.faults.gathered():
        reader.sections.add(reader.path)
        return reader.level(), reader.words, reader.content.labels
    raise reader.faults.error()


def read_code(level: str | Path) -> Code:
    """Only the components and systems, which an editor wants even while the rest of the level is faulty."""
    reader = _Reader(Room(locate(level)))
    code = None
    with suppress(TooManyFaults), reader.faults.gathered():
        reader.sections.add(reader.path)
        code = reader.code()
    if code is None:
        raise reader.faults.error()
    return code


class _Reader:
    def __init__(self, room: Room, siblings: SiblingMaps | None = None, written: Written | None = None) -> None:
        """With no `siblings`, names, tags and a map's labels are not checked."""
        self.room, self.path, self.siblings, self.checker = room, room.file, siblings, Checker()
        self.written = written
        self.checker.files.update(dict.fromkeys(written.files if written else ()))
        self.words: set[str] = set()
        self.content = MapContent()
        self.faults, self.sections = self.checker.faults, Sections(self.checker)

    def code(self) -> Code | None:
        if "systems" not in self.sections.single:
            return Code()
        with self.faults.gathered():
            if file := self.sections.key("systems"):
                return read_systems(Path(file), self.sections.single["systems"][1], self.checker)
        self.faults.suppress_unknown("component", "deed", "when field")
        return None

    def level(self) -> Level:
        checker, sections, path = self.checker, self.sections, self.path.resolve()
        tick_rate = self.sections.key("tick_rate") or Level.tick_rate
        checker.scope = Scope(tick_rate, path.parent)
        self._check_count(0)
        code = self.code() or Code()
        if self.written:
            # Its systems may be written further down, so the world adds those when it starts.
            own = [value for value in declared(self.written.names, path.parent) if not is_system(value)]
            with self.faults.gathered():
                add_all(own, code, path, self.path)
        variables, controls = read_values(sections), read_controls(sections)
        checker.know("prefab", set(sections.named["prefabs"]))

        names = self.written.names if self.written else vars(code.module) if code.module else {}
        entities = Entities(checker, code.kinds, names)
        prefabs = Prefabs(entities, sections.named["prefabs"])
        for written in sections.entities:
            entities.note_words(written)
        rules = Rules(prefabs, sections.rules, code)
        y_sort = bool(self.sections.key("y_sort"))
        content = self.content = self._map(prefabs, rules, y_sort)
        words = self.words = entities.words - {""}
        if self.siblings:
            checker.know("name or tag", LazyWords(words, self.siblings.names) if content.file else words)
        elif self.written:
            checker.know("name or tag", OpenWords(words, GameCode(checker.files)))
        self._check_count(len(content.entities))
        self._check_names(content.entities)
        blueprints = (*content.entities, *entity_list.blueprints(chain.from_iterable(sections.entities), prefabs))
        checked_rules = rules.finish()
        for name, draft in prefabs.drafts.items():
            # A prefab that is never spawned itself may leave fields to those that use it, here or in another level.
            alone = name not in prefabs.used and draft.node.place.file == self.path
            prefabs.check(name, whole=alone or name in entities.spawned)

        self._check_ldtk_names()
        keys: dict[str, Any] = {
            "size": content.size if all(content.size) else None,
            "background": content.background,
        }
        keys |= {name: value for name in _AS_WRITTEN if (value := self.sections.key(name)) is not None}
        keys["origin"] = None if "size" in sections.single else content.origin
        level = Level(
            path=path,
            tick_rate=tick_rate,
            y_sort=y_sort,
            darkness=read_darkness(sections),
            vars=variables,
            saved=read_saved(sections, variables),
            settings=checker.settings,
            controls=controls,
            kinds=entities.kinds,
            events=code.events,
            deeds=code.deeds,
            systems=tuple(code.systems),
            processors=tuple(code.processors),
            prefabs={name: prefabs.blueprints[name] for name in prefabs.drafts},
            entities=blueprints,
            rules=checked_rules,
            files=tuple(checker.files),
            room=Room(path, content.file, content.part),
            borrows_map=bool(self.room.map),
            map_parts=content.parts,
            exits=exits_of((*blueprints, *prefabs.blueprints.values()), checked_rules, Place(self.path, 1, 1)),
            read=partial(read_level, siblings=self.siblings),
            **{name: value for name, value in keys.items() if value is not None},
        )
        if self.faults.count or not (self.siblings or self.written):
            return level
        if not (self.written or "systems" in sections.single):
            report_lints(level, entities)
            return level
        slips = doubts(level, entities)
        if code.module:
            slips += unmarked_systems(vars(code.module), list(level.files))
        return replace(level, needs=tuple(open_needs(level, entities)), slips=tuple(slips))

    def _map(self, prefabs: Prefabs, rules: Rules, y_sort: bool) -> MapContent:
        single = self.sections.single
        if self.room.map:
            single["map"] = with_map_of(self.room, single.get("map"), Place(self.path, 1, 1))
        if "map" not in self.sections.single:
            return MapContent()
        for name in prefabs.drafts:
            prefabs.check(name)
        key, node = self.sections.single["map"]
        elsewhere = LazyWords((), self.siblings.labels) if self.siblings else None
        content = read_map(key, node, prefabs, rules.deeds.changed, y_sort, elsewhere)
        if content is None and not (isinstance(node, Map) and "rows" in node):
            self.faults.suppress_unknown("name or tag")
        return content or MapContent()

    def _check_ldtk_names(self) -> None:
        content = self.content
        for name in self.checker.ldtk_names if content.entities or "map" not in self.sections.single else ():
            if not content.parts:
                self.checker.asset(name)
            elif name not in content.parts:
                self.faults.add(name, f"in {content.part}: {unknown('LDtk level', str(name), content.parts)}")

    def _check_names(self, from_map: list[Blueprint]) -> None:
        owners: dict[str | None, Text | None] = dict.fromkeys(blueprint.name for blueprint in from_map)
        for name in chain.from_iterable(written.names for written in self.sections.entities):
            if name in owners:
                first = None if (owner := owners[name]) is None else owner.place
                where = f"at {first.file.name}:{first.line}" if first else "in the map"
                cure = "Names are unique. To find several things by one word, use `tag`."
                self.faults.add(name, f"an entity {where} is named {str(name)!r} too. {cure}")
            owners.setdefault(name, name)

    def _check_count(self, from_map: int) -> None:
        lists = self.sections.entities
        if from_map + sum(written.count for written in lists) > MAX_ENTITIES:
            lasts = [written.last for written in lists if written.last is not None]
            raise too_many((lasts[-1] if lasts else self.sections.single["map"][0]).place)
