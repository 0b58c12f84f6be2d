"""Files to a checked Level. Start at `reader`, which calls the rest in this order.

1. `text/` reads YAML into nodes, and joins included files under the level's `keys`.
2. `checking/` converts nodes to data, validates it, and words the faults.
3. `systems`, `prefabs`, `entities`, `rules`, `deeds` and `maps/` make the level's parts.

`schema` describes the same keys to an editor.
"""

from pathlib import Path

from tumble.levels.library import bundled
from tumble.levels.python_deeds import read_deeds
from tumble.levels.reader import collector_paused, read_level
from tumble.levels.report import describe
from tumble.world.save import Save
from tumble.world.world import World

__all__ = ["bundled", "describe", "load", "read_level"]

World.read_deeds = read_deeds


def load(level: str | Path, seed: int = 0, save: Save | None = None) -> World:
    """A World from a level's path, or a bundled game's name. Raises LevelError."""
    with collector_paused():
        return World(read_level(level), seed, save)
