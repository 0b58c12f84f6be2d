"""The part of a world that has a level and its rules, which is all that the steps of a tick need."""

from abc import abstractmethod
from typing import NamedTuple

from tumble.core.state import nested, shared
from tumble.rules.runner import RuleRunner
from tumble.ui.world import InterfaceWorld
from tumble.world.level import Level
from tumble.world.saved_game import Arrival, SavedGame


class Departure(NamedTuple):
    """A restart or a goto that is waiting for the end of a tick, or for the picture to fade."""

    level: Level
    keep: tuple[str, ...]
    restart: bool
    due: int
    fade: int
    door: Arrival | None = None
    game: SavedGame | None = None
    """One to go on from, in place of all that has happened."""


class LevelWorld(InterfaceWorld):
    level: Level = shared()
    leaving: Departure | None = shared(None)
    save_due: tuple[str | None] | None = shared(None)
    """The `at` of a `save_game` that waits for an arrival, or for the end of a launch's first tick."""
    rules: RuleRunner = nested()

    def _deeds_starting(self) -> None:
        self.rules.check_vars()

    @abstractmethod
    def depart(self) -> None: ...

    @abstractmethod
    def use_portals(self) -> None: ...

    @abstractmethod
    def save_if_due(self) -> None: ...
