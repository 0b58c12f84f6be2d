"""Files to a checked Level. Start at `reader`, which calls the rest in this order.

1. YAML to `nodes`: `document` reads one file, and `includes` joins them under the level's `keys`.
2. Nodes to data: `values` converts them by their `forms`, and `checker` validates them.
3. Data to a level's parts: `systems`, `prefabs`, `entities`, `rules`, and through `layout`, `maps`.

All of them note `faults`, which `messages` and `slips` put into words. `census`, `packing` and `crowds` keep very
large levels quick. `schema` describes the same keys to an editor.
"""

from pathlib import Path

from tumble.gameplay.save import Save
from tumble.gameplay.world import World
from tumble.levels.library import bundled
from tumble.levels.reader import collector_paused, read_level
from tumble.levels.report import describe

__all__ = ["bundled", "describe", "load", "read_level"]


def load(level: str | Path, seed: int = 0, save: Save | None = None) -> World:
    """A World from a level's path, or a bundled game's name. Raises LevelError."""
    with collector_paused():
        return World(read_level(level), seed, save)
