"""What is done to each feature's level while it is timed, and the signs that the feature acts."""

import random
from collections.abc import Callable
from functools import partial
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

import tumble
from tumble import Entity, World

from ..measure import require
from .feature_levels import GAP

Action = Callable[[], object]


def ticking(world: World, path: Path) -> Action:
    return world.step


def last(world: World) -> Any:
    return world.tagged("thing")[-1]


def place(world: World) -> object:
    return tuple(last(world).position)


def all_places(world: World) -> object:
    return [tuple(thing.position) for thing in world.tagged("thing")]


def standing_place(world: World) -> object:
    """Where it is, so long as it has not fallen past what it should stand on."""
    require(last(world).position.y < world.level.size[1], "a body fell out of the level")
    return place(world)


def events(world: World) -> object:
    return world.vars["events"]


def trips(world: World) -> object:
    """How many portals the player has met, so long as they have sent it home."""
    require(world["player"].position.x < GAP, "a portal did not take the player")
    return events(world)


def jumping(world: World, path: Path) -> Action:
    def step() -> None:
        if world.tick % 4 == 0:
            world.release(("left", "right")[world.tick // 4 % 2])
            world.press(("right", "left")[world.tick // 4 % 2])
        if world.tick % 30 == 5:
            world.tap("space")
        world.step()

    return step


def querying(query: Callable[[World, float, float], list[Any]], world: World, path: Path) -> Action:
    """A tick, since motion may make an index stale, and then 100 queries."""
    between = partial(random.Random(5).uniform, 0, world.level.size[0])
    points = [(between(), between()) for _ in range(100)]

    def step() -> int:
        world.step()
        return sum(len(query(world, x, y)) for x, y in points)

    require(sum(step() for _ in range(5)), "no query found anything")
    return step


def _some(world: World) -> list[Entity]:
    """Ten things, from all over the level."""
    things = world.tagged("thing")
    return things[:: len(things) // 10]


def clicking(world: World, path: Path) -> Action:
    """A click in every tick, which a rule must count."""
    things = cycle(_some(world))

    def step() -> None:
        before = world.vars["events"]
        world.click(next(things))
        world.step()
        require(world.vars["events"] == before + 1, "a click missed")

    return step


def moving_focus(world: World, path: Path) -> Action:
    """An arrow key in every tick."""
    world.focus, keys = _some(world)[0], cycle(("right", "down", "left", "up"))

    def step() -> None:
        before = world.focus
        world.tap(next(keys))
        world.step()
        require(world.focus != before, "the focus did not move")

    return step


def typing(world: World, path: Path) -> Action:
    """In every tick, a click in another box, and a letter in place of the last."""
    boxes, letters = cycle(_some(world)), cycle("abc")

    def step() -> None:
        world.click(box := next(boxes))
        world.tap("end")
        world.tap("backspace")
        world.type(letter := next(letters))
        world.step()
        require(world.focus == box and world.vars["word"] == letter, "the letter did not reach the box")

    return step


def dragging(world: World, path: Path) -> Action:
    """In every tick, one is picked up, dropped on another, and goes back."""
    pairs = cycle(pairwise(_some(world)))

    def step() -> None:
        before = world.vars["events"]
        world.drag(*next(pairs))
        world.step()
        require(world.vars["events"] == before + 1, "nothing was dropped")

    return step


def pointing(world: World, path: Path) -> Action:
    def step() -> None:
        world.point(world.tick % 97 * 2, 40)
        world.step()

    return step


def drawing(least: Callable[[int], int], world: World, path: Path) -> Action:
    """`least` gives how many quads so many things must make."""
    from tumble.render.scene import projection_for
    from tumble.window.shot import studio

    from .drawing import draw

    def frame() -> None:
        world.step()
        draw(world)

    frame()
    quads = studio()[1].quads(world, projection_for(world, world.view.window_size, 1.0))
    require(len(quads) >= least(world.count("thing")), "some things were not drawn")
    return frame


def returning(world: World, path: Path) -> Action:
    """Leaves the room and comes back, to find each thing where it had flown to."""

    def visit() -> None:
        world.step()
        before = last(world), place(world)
        world.goto(world.level)
        require(last(world) != before[0] and place(world) == before[1], "a thing was not remembered")

    return visit


def snapshotting(world: World, path: Path) -> Action:
    before, snapshot = world.digest(), world.snapshot()
    world.step()
    world.restore(snapshot)
    require(world.digest() == before, "restoring a snapshot did not bring its state back")
    return lambda: world.restore(world.snapshot())


def digesting(world: World, path: Path) -> Action:
    before = world.digest()
    world.step()
    require(world.digest() != before, "the digest did not change with the state")
    return world.digest


def reloading(world: World, path: Path) -> Action:
    return lambda: require(tumble.load(path).count("thing") == world.count("thing"), "entities are missing")


def checking(world: World, path: Path) -> Action:
    from click.testing import CliRunner

    from tumble.cli import main

    return lambda: require(CliRunner().invoke(main, ["check", str(path)]).exit_code == 0, "check failed")
