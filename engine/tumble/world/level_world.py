"""The part of a world that has a level and its rules, which is all that the steps of a tick need."""

from abc import abstractmethod
from typing import NamedTuple

from tumble.core.state import nested, shared
from tumble.rules.runner import RuleRunner
from tumble.ui.world import InterfaceWorld
from tumble.world.level import Level


class Departure(NamedTuple):
    """A restart or a goto that is waiting for the end of a tick, or for the picture to fade."""

    level: Level
    keep: tuple[str, ...]
    restart: bool
    due: int
    fade: int


class LevelWorld(InterfaceWorld):
    level: Level = shared()
    leaving: Departure | None = shared(None)
    rules: RuleRunner = nested()

    def _deeds_starting(self) -> None:
        self.rules.check_vars()

    @abstractmethod
    def depart(self) -> None: ...
