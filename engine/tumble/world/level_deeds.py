"""The deeds that leave the level, or save the game."""

from tumble.core.deeds import deed
from tumble.core.values import Duration, LevelName, VarNames, Who, WithVars
from tumble.core.variable import bound_names, fill
from tumble.world.world import World


@deed
def restart(world: World, keep: VarNames = (), fade: Duration = 0.0) -> None:
    """Starts the level again as it was entered: its vars, the arrival point and what is remembered. Settings are kept.

    keep: Vars that keep their present values.
    fade: How long the picture takes to fade out, and then in.
    """
    world.restart(keep, fade)


@deed
def goto(world: World, level: LevelName, keep: VarNames = (), fade: Duration = 0.0, at: WithVars | None = None) -> None:
    """Loads another level. With `at`, the player goes as through a portal.

    level: A level's file, a map's file, or a level of the same LDtk world. It may hold a `"{var}"`.
    keep: Vars to carry over. By default none, or with `at`, all.
    fade: How long the picture takes to fade out, and then in.
    at: The name or tag of what the player is to stand on there. It may hold a `"{var}"`.
    """
    there = world.level_named(fill(level, world.values, as_text=True), trusted=not bound_names(level))
    world.goto(there, keep, fade, at and fill(at, world.values, as_text=True))


@deed
def save_game(world: World, at: Who | None = None) -> None:
    """Saves the room, the arrival point, the vars, the player's health and all that is remembered.

    at: The name or tag of what the player is to stand on. By default, where they came in.
    """
    world.save_game(at)


@deed
def load_game(world: World, fade: Duration = 0.0) -> None:
    """Goes back to the saved game. If there is none, a new game starts.

    fade: How long the picture takes to fade out, and then in.
    """
    world.load_game(fade)


@deed
def new_game(world: World, fade: Duration = 0.0) -> None:
    """Goes to the first level, with its own vars and nothing remembered. The saved game stays.

    fade: How long the picture takes to fade out, and then in.
    """
    world.new_game(fade)
