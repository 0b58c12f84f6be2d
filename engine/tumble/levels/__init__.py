"""Files to entities: YAML, prefabs, rules, maps and the schema."""

from pathlib import Path

from tumble.gameplay.world import World
from tumble.levels.library import bundled
from tumble.levels.reader import collector_paused, read_level
from tumble.levels.report import describe

__all__ = ["bundled", "describe", "load", "read_level"]


def load(level: str | Path, seed: int = 0) -> World:
    """A World from a level's path, or a bundled game's name. Raises LevelError."""
    with collector_paused():
        return World(read_level(level), seed)
