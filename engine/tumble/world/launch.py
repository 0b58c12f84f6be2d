"""What a game's Python program is started with, when a command or a test runs it to get its world."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from tumble.world.level import Level
from tumble.world.save import Save


class Launch(NamedTuple):
    seed: int
    """For a world that names none."""
    save_for: Callable[[Level], Save | None]


LAUNCH: ContextVar[Launch | None] = ContextVar("launch", default=None)
