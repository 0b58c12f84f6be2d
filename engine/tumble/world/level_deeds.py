"""The deeds that leave the level."""

from tumble.core.deeds import deed
from tumble.core.values import Duration, VarNames
from tumble.world.level import LevelFile
from tumble.world.world import World


@deed
def restart(world: World, keep: VarNames = (), fade: Duration = 0.0) -> None:
    """Starts the level again, with its vars as they were when it was entered. Settings are kept.

    keep: Vars that keep their present values.
    fade: How long the picture takes to fade out, and then in.
    """
    world.restart(keep, fade)


@deed
def goto(world: World, level: LevelFile, keep: VarNames = (), fade: Duration = 0.0) -> None:
    """Loads another level.

    level: Its file.
    keep: Vars to carry over.
    fade: How long the picture takes to fade out, and then in.
    """
    world.goto(level, keep, fade)
