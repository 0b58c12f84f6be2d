"""Files to a checked Level. Start at `reader`, which calls the rest in this order.

1. `text/` reads YAML into nodes, and joins included files under the level's `keys`.
2. `checking/` converts nodes to data, validates it, and words the faults.
3. `systems`, `prefabs`, `entities`, `rules`, `deeds` and `maps/` make the level's parts.

`python_level` gives it the keywords of `World` in place of a file, and `programs` runs a game that is Python.
`schema` describes the same keys to an editor.
"""

from collections.abc import Callable
from pathlib import Path

from tumble.core.collector import collector_paused
from tumble.levels.library import bundled
from tumble.levels.programs import is_program, run_program
from tumble.levels.python_deeds import read_deeds
from tumble.levels.python_level import add_marked_systems, read_keys
from tumble.levels.reader import read_level
from tumble.levels.report import describe
from tumble.world.launch import LAUNCH, Launch
from tumble.world.level import Level
from tumble.world.save import Save
from tumble.world.world import World

__all__ = ["bundled", "describe", "load", "read_level"]

World.read_deeds, World.read_keys, World.add_marked_systems = read_deeds, read_keys, add_marked_systems


def load(level: str | Path, seed: int = 0, save: Save | None = None) -> World:
    """A World from a level's path, a Python game's, or a bundled game's name. Raises LevelError."""
    if (outer := LAUNCH.get()) and save is None:
        return launch(level, seed or outer.seed, outer.save_for)
    return launch(level, seed, lambda _: save)


def launch(level: str | Path, seed: int, save_for: Callable[[Level], Save | None]) -> World:
    if is_program(level):
        return run_program(level, Launch(seed, save_for)).world
    with collector_paused():
        read = read_level(level)
        return World(read, seed, save_for(read))
