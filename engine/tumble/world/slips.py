"""Watches a world for slips, and reports each once. It runs only when something was not found, or is new."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tumble.core.errors import Fault, Place
from tumble.core.game_code import GameCode
from tumble.core.kind import kind_of
from tumble.core.settings import Settings
from tumble.core.slips import caller, meant, place_of, warn
from tumble.core.vars import Vars, dot_cure
from tumble.physics.components import Hitbox
from tumble.world.exits import Reachable
from tumble.world.level import Level, Need
from tumble.world.needs import changed_by_rules, givers, has
from tumble.world.travel import TravelWorld

_EVERY = 30
"""Ticks between looks at what a rule needs, until something of that name has been spawned."""
_MOST_WORDS = 1000
"""How many unknown words are looked into. A game may make up any number."""


class _VarName:
    """Stands on a class under a var's name. Unlike `__getattr__`, it does not slow the other attributes."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, owner: Any, cls: type) -> Any:
        if owner is not None and self._name in vars(owner):
            return vars(owner)[self._name]
        if owner is not None and self._name in (owner if isinstance(owner, Vars) else owner.vars):
            raise AttributeError(dot_cure(self._name, "setting" if isinstance(owner, Settings) else "var"))
        raise AttributeError(f"{cls.__name__!r} object has no attribute {self._name!r}", name=self._name, obj=owner)

    def __set__(self, world: Any, value: Any) -> None:
        # A program may keep what it likes on a world, so this is no error.
        if self._name not in vars(world) and self._name in getattr(world, "vars", ()):
            world.slips.report(place_of(caller()), f"this does not change the var. {dot_cure(self._name)}")
        vars(world)[self._name] = value

    def __delete__(self, world: Any) -> None:
        self.__get__(world, type(world))
        del vars(world)[self._name]


def _words_of(level: Level) -> set[str]:
    blueprints = (*level.entities, *level.prefabs.values())
    return {word for each in blueprints for word in (each.name, *each.tags) if isinstance(word, str)}


class Slips:
    def __init__(self, world: TravelWorld) -> None:
        self._world = world
        self.found: dict[Fault, None] = {}
        self._words: set[tuple[str, str]] = set()
        self._needs: dict[Need, None] = {}
        self._level: Level | None = None

    def report(self, place: Place, message: str) -> None:
        if (slip := Fault(place, message)) not in self.found:
            self.found[slip] = None
            warn(slip)

    def _is_new(self, sort: str, word: str) -> bool:
        if (sort, word) in self._words or len(self._words) >= _MOST_WORDS or not isinstance(word, str):
            return False
        self._words.add((sort, word))
        return True

    def _code(self, *more: Path) -> GameCode:
        return GameCode([*self._world.level.files, *self._world.first_level.files, *more])

    def guard_vars(self, names: Iterable[str]) -> None:
        """Makes `world.score` and `world.vars.score` say how a var is written."""
        world = self._world
        for name in names:
            if self._is_new("attribute", name) and name.isidentifier():
                for cls, owner in ((TravelWorld, world), (Vars, world.vars)):
                    if not (name in vars(cls) or hasattr(type(owner), name) or hasattr(owner, name)):
                        setattr(cls, name, _VarName(name))

    def new_var(self, name: str) -> None:
        frame = caller()
        if name in frame.f_code.co_consts and self._is_new("var", name):
            self.guard_vars([name])
            if name not in (declared := self._world.level.vars) and (other := meant(name, declared)):
                cure = f"Did you mean {other!r}? If not, declare it under `vars`."
                self.report(place_of(frame), f"this makes a new var, {name!r}. {cure}")

    def unknown_who(self, who: str) -> None:
        """Nothing has this name, and nothing has had this tag."""
        if not (self._is_new("who", who) and who in (frame := caller()).f_code.co_consts):
            return
        world, place = self._world, place_of(frame)
        known = {*_words_of(world.level), *world.store.named, *world.store.tag_index.numbers}
        if who in known or (code := self._code(place.file)).may_give(who):
            return
        other = meant(who, known | code.names_given())
        if other and not any(who in _words_of(level) for level in Reachable.of(world.first_level).levels.values()):
            self.report(place, f"nothing is ever called {who!r}. Did you mean {other!r}?")

    def new_touch(self, first: str, second: str) -> None:
        """Python has asked, for the first time, whether these touch."""
        for who in (first, second):
            if self._is_new("touch", who):
                self._world.store.matching(who)  # Tells of a word that nothing has.
                self._needs[Need(who, Hitbox, place_of(caller()))] = None
        self.look()

    def level_started(self) -> None:
        world, level = self._world, self._world.level
        if level is not self._level:
            self._level, self._needs = level, dict.fromkeys(level.needs)
            for slip in level.slips:
                self.report(slip.place, slip.message)
        world.look_at = world.tick if self._needs else None

    def look(self) -> None:
        world = self._world
        for need in [need for need in self._needs if need.who in world]:
            del self._needs[need]
            if self._is_unmet(need):
                self.report(need.place, need.message)
        world.look_at = world.tick + _EVERY if self._needs else None

    def _is_unmet(self, need: Need) -> bool:
        level, wanted = self._world.level, kind_of(need.component)
        if any(each.is_called(need.who) and has(each, wanted) for each in (*level.prefabs.values(), *level.entities)):
            return False
        if any(need.component in entity for entity in self._world.tagged(need.who)):
            return False
        kinds = givers(wanted, level.kinds.values())
        return not (kinds & changed_by_rules(level) or self._code(need.place.file).may_add(k.key for k in kinds))
