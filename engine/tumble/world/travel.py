"""The part of a world that leaves its level: restarts, gotos, portals and saved games."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tumble.core.errors import Fault, GameError, LevelError, Place
from tumble.core.state import nested, shared
from tumble.gameplay.portal import PLAYER
from tumble.world.exits import Reachable, missing_arrival
from tumble.world.journey import Journey
from tumble.world.level import Level
from tumble.world.level_world import Departure, LevelWorld
from tumble.world.room import Room
from tumble.world.save import Progress, game_vars
from tumble.world.saved_game import Arrival, SavedGame, relative


class TravelWorld(LevelWorld):
    first_level: Level = shared()
    _folder: Path = shared()
    arrived = shared((0, 0))
    """The tick that the level began on, and how many it takes to fade in."""
    journey: Journey = nested()
    _progress: Progress = shared()
    _saved_on = shared(-1)
    """The latest tick during which the game was saved."""

    def __init__(self, level: Level, seed: int) -> None:
        super().__init__(seed)
        self.first_level, self._folder = level, level.path.parent if level.path else Path()
        self.journey = Journey(self, self._folder)
        self._named: dict[tuple[Room, str], Level] = {}
        self._read: dict[Room, Level] = {}

    def forget_levels(self) -> None:
        """Makes `goto` read its files again."""
        self._named.clear()
        self._read.clear()

    def _room(self, doing: str) -> Room:
        if self.level.room is None:
            raise GameError(f"{doing} needs a world with a file: load a level, or give World a key such as `title`")
        return self.level.room

    def _level_for(self, room: Room) -> Level:
        if self.first_level.in_python and room in (self.first_level.room, Room(self.first_level.path or Path())):
            return self.first_level
        if room.file.suffix == ".py" and room.file != self.level.path:
            cure = "Write the other level in YAML or as a map, or pass `World(...).level`."
            raise GameError(f"{room.file.name} is another program, and a game has only one. {cure}")
        if room not in self._read:
            assert self.level.read
            level = self.level.read(room)
            self._read[room] = self._read.setdefault(level.room or room, level)
        return self._read[room]

    def _is_in_game(self, room: Room) -> bool:
        """Loading a level runs its Python, so a save or a var must not name one from elsewhere on the disk."""
        if all(file.is_relative_to(self._folder) for file in (room.file, room.map) if file):
            return True
        reachable = Reachable.of(self.first_level).levels
        return any(room.file == known.file and room.map in (None, known.map) for known in reachable)

    def level_named(self, name: str | Path, trusted: bool = True) -> Level:
        """From this level's folder. Unless it is `trusted`, it has to be one of the game's."""
        here, name = self._room("goto"), str(name)
        if (here, name) not in self._named:
            try:
                room = here.named(name)
            except ValueError as error:
                raise LevelError(Fault(Place(here.file), str(error))) from None
            if not (trusted or any(name == way.level for way in self.level.exits) or self._is_in_game(room)):
                raise GameError(f"{name!r} is outside the game's folder. Move it inside, or name it in a `goto`.")
            self._named[here, name] = self._level_for(room)
        return self._named[here, name]

    def restart(self, keep: Iterable[str] = (), fade: float | str = 0) -> None:
        """Starts the level again, at once or when the tick under way ends. It keeps settings and does not reseed."""
        self._leave(self.level, keep, fade, restart=True)

    def goto(
        self, level: str | Path | Level, keep: Iterable[str] = (), fade: float | str = 0, at: str | None = None
    ) -> None:
        """Loads another level, named from this one's folder, at once or when the tick under way ends.

        With `at`, it works as a portal does: the player stands on that entity, and all vars are kept unless some are.
        """
        there = level if isinstance(level, Level) else self.level_named(level)
        if at:
            self._go_through(there, Arrival(who=PLAYER, at=at), fade, keep)
        else:
            self._leave(there, keep, fade)

    def _go_through(self, level: Level, door: Arrival, fade: float | str, keep: Iterable[str] = ()) -> None:
        if door.at and (problem := missing_arrival(level, door.at)):
            raise GameError(problem)
        self._leave(level, keep or self.vars, fade, door=door)

    def use_portals(self) -> None:
        if self.leaving or not (portal := self.journey.portal_taken()):
            return
        if portal.level:
            door = Arrival(who=portal.who, at=portal.at or None)
            self._go_through(self.level_named(portal.level, trusted=False), door, portal.fade)
            # Rules run before portals, so one that saves on touching a door means the far side.
            if self._saved_on == self.store.now:
                self.save_game()
        elif portal.at:
            self.journey.stand(self.tagged(portal.who), self.tagged(portal.at) or [self[portal.at]])
            self.journey.hold_portals()

    def _leave(
        self,
        level: Level,
        keep: Iterable[str],
        fade: float | str,
        restart: bool = False,
        door: Arrival | None = None,
        game: SavedGame | None = None,
    ) -> None:
        if self.leaving is None:
            ticks, names = self.ticks(fade), (keep,) if isinstance(keep, str) else tuple(keep)
            self.leaving = Departure(level, names, restart, self.store.now + ticks, ticks, door, game)
            self.frozen = max(self.frozen, ticks)
            if not (ticks or self.stepping or self.rules.starting):
                self.depart()

    def fade_at(self, tick: float) -> float:
        """How far the picture has faded, 0 to 1, at a moment that may lie between ticks."""
        if self.leaving and self.leaving.fade:
            return max(0.0, min(1.0, 1 - (self.leaving.due - tick) / self.leaving.fade))
        start, fade = self.arrived
        return max(0.0, min(1.0, 1 - (tick - start) / fade)) if fade else 0.0

    @property
    def saved_game(self) -> SavedGame | None:
        """What `load_game` would go on from."""
        return self._progress.save.game

    def save_game(self, at: str | None = None) -> None:
        """Saves the room, the arrival point or else `at`, the vars, and all that is remembered."""
        room, folder = self._room("save_game"), self._folder
        if self.leaving or self.rules.starting:
            # The first level starts behind the title screen, where saving would replace the game to be continued.
            self.save_due = (at,)
            return
        if at and (problem := missing_arrival(self.level, at)):
            raise GameError(problem)
        if self.stepping:
            self._saved_on = self.store.now
        came = self.journey.entry.arrival or Arrival()
        game = SavedGame(
            level=relative(room.file, folder),
            map=relative(room.map, folder) if room.map else None,
            part=room.part,
            arrival=self.journey.arrival_now(Arrival(who=came.who, at=at or came.at)),
            vars=game_vars(self.vars),
            rooms=dict(self.journey.rooms_now()),
        )
        self._progress = replace(self._progress, save=self._progress.save.model_copy(update={"game": game}))

    def save_if_due(self) -> None:
        if self.save_due and not self.leaving:
            (at,), self.save_due = self.save_due, None
            self.save_game(at)

    def load_game(self, fade: float | str = 0) -> None:
        """Goes back to the saved game, or with none, starts a new one."""
        if self.rules.starting and self.journey.entry.loaded:
            return
        if (game := self.saved_game) is None:
            return self.new_game(fade)
        if level := self._saved_level(game):
            self._leave(level, (), fade, game=game)
        else:
            anywhere = Arrival(who=game.arrival.who, travellers=game.arrival.travellers)
            self._leave(
                self._first_room(),
                (),
                fade,
                game=SavedGame(level="", arrival=anywhere, vars=game.vars, rooms=game.rooms),
            )

    def _saved_level(self, game: SavedGame) -> Level | None:
        """None if the author has renamed or removed it."""
        self._room("load_game")
        file = (self._folder / game.level).resolve()
        for room in (Room(file, (self._folder / game.map).resolve() if game.map else None, game.part), Room(file)):
            if all(map(os.path.isfile, filter(None, room[:2]))) and self._is_in_game(room):
                # An LDtk world may no longer have the level. Any other fault is the author's to see.
                with suppress(*(LevelError,) * bool(room.part)):
                    return self._level_for(room)
        return None

    def _first_room(self) -> Level:
        return self._level_for(Room(self.first_level.path)) if self.first_level.path else self.first_level

    def new_game(self, fade: float | str = 0) -> None:
        """Goes to the first level with nothing kept or remembered. The saved game stays until the next is saved."""
        if self.level.path is None:
            return self.restart(fade=fade)
        self._leave(self._first_room(), (), fade, game=SavedGame(level=""))
