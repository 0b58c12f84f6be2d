"""Times one feature at several counts, and checks that it acted."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import tumble
from tumble import Health, Look, Sprite, World

from ..measure import Result, require, times_of, typical
from . import feature_levels as levels
from .feature_levels import BOX, FLYING, SHEET, beside, counting, meeting, on_ledges, things
from .files import Level, write

WARM_UP = 70
"""Ticks: enough for every spawner to have fired and every crate to have landed."""
WARM_UP_SECONDS = 1.0
"""Cuts that short for a large level that is slow."""
Action = Callable[[], object]


def _ticking(world: World, path: Path) -> Action:
    return world.step


@dataclass
class Feature:
    level: Callable[[int], Level]
    sign: Callable[[World], object] | None = None
    """Something that the feature changes as the level plays."""
    action: Callable[[World, Path], Action] = _ticking
    """Makes the call to time, and checks it if there is no sign."""


def _last(world: World) -> Any:
    return world.tagged("thing")[-1]


def _place(world: World) -> object:
    return tuple(_last(world).position)


def _standing_place(world: World) -> object:
    """Where it is, so long as it has not fallen past what it should stand on."""
    require(_last(world).position.y < world.level.size[1], "a body fell out of the level")
    return _place(world)


def _events(world: World) -> object:
    return world.vars["events"]


def _jumping(world: World, path: Path) -> Action:
    def step() -> None:
        if world.tick % 4 == 0:
            world.release(("left", "right")[world.tick // 4 % 2])
            world.press(("right", "left")[world.tick // 4 % 2])
        if world.tick % 30 == 5:
            world.tap("space")
        world.step()

    return step


def _querying(query: Callable[[World, float, float], list[Any]], world: World, path: Path) -> Action:
    """A tick, since motion may make an index stale, and then 100 queries."""
    between = partial(random.Random(5).uniform, 0, world.level.size[0])
    points = [(between(), between()) for _ in range(100)]

    def step() -> int:
        world.step()
        return sum(len(query(world, x, y)) for x, y in points)

    require(sum(step() for _ in range(5)), "no query found anything")
    return step


def _drawing(world: World, path: Path) -> Action:
    from tumble.render.scene import projection_for
    from tumble.window.shot import studio

    from .drawing import draw

    def frame() -> None:
        world.step()
        draw(world)

    frame()
    quads = studio()[1].quads(world, projection_for(world, world.view.window_size, 1.0))
    require(len(quads), "nothing was drawn")
    return frame


def _snapshotting(world: World, path: Path) -> Action:
    before, snapshot = world.digest(), world.snapshot()
    world.step()
    world.restore(snapshot)
    require(world.digest() == before, "restoring a snapshot did not bring its state back")
    return lambda: world.restore(world.snapshot())


def _digesting(world: World, path: Path) -> Action:
    before = world.digest()
    world.step()
    require(world.digest() != before, "the digest did not change with the state")
    return world.digest


def _reloading(world: World, path: Path) -> Action:
    return lambda: require(tumble.load(path).count("thing") == world.count("thing"), "entities are missing")


def _checking(world: World, path: Path) -> Action:
    from click.testing import CliRunner

    from tumble.cli import main

    return lambda: require(CliRunner().invoke(main, ["check", str(path)]).exit_code == 0, "check failed")


def _with(**thing: Any) -> Callable[[int], Level]:
    return partial(things, **thing)


def _query(query: Callable[[World, float, float], list[Any]]) -> Feature:
    return Feature(_with(**BOX, **FLYING), action=partial(_querying, query))


def _touching(count: int) -> Level:
    return counting(beside(things(count, **BOX), count, 12, 12, **BOX), {"touching": ["thing", "other"]})


_BUSY = partial(meeting, **BOX, shape={"fill": "red"}, health={"points": 3})
_CONTROLS: dict[str, Any] = {
    "move": {"speed": 60, "left": "left", "right": "right"},
    "jump": {"action": "space", "height": 16},
}
FEATURES = {
    "spawners": Feature(levels.spawners, lambda world: [e.id for e in world.tagged("other")]),
    # The one that ends early shows that they are counted down.
    "lifetimes": Feature(
        lambda count: beside(things(count, lifetime=100_000), 1, 0, 0, lifetime=0.5),
        lambda world: world.count("other"),
    ),
    "animation": Feature(_with(sprite=SHEET, animation={"frames": 4}), lambda world: _last(world)[Sprite].frame),
    "patrol": Feature(partial(on_ledges, patrol={"speed": 40}), _standing_place),
    "move and jump": Feature(partial(on_ledges, **_CONTROLS), _standing_place, _jumping),
    "paths": Feature(_with(path={"points": [[20, 0], [20, 20]]}), _place),
    "walks": Feature(levels.walks, _place),
    "tweens": Feature(
        _with(tween={"move": [20, 0], "angle": 90, "then": "reverse"}), lambda world: _last(world)[Look].angle
    ),
    "particles": Feature(_with(particles={"count": 10}), lambda world: world.particles.made),
    "health": Feature(levels.health, lambda world: sum(e[Health].points for e in world.tagged("thing"))),
    "a rule firing for each, every tick": Feature(_touching, _events),
    "many against many": Feature(partial(meeting, **BOX), _events),
    "many tags": Feature(levels.many_tags, _events),
    "circles": Feature(partial(meeting, hitbox={"radius": 8}), _events),
    "slopes": Feature(levels.slopes, _standing_place),
    "moving platforms": Feature(levels.platforms, _standing_place),
    "aiming": Feature(levels.towers, lambda world: [e.id for e in world.tagged("shot")]),
    "pushing": Feature(levels.pushers, lambda world: world.tagged("thing")[-1].position.x),
    "crates": Feature(levels.crates, _standing_place),
    "mixed sizes": Feature(levels.mixed_sizes, _events),
    "one very fast body": Feature(levels.one_very_fast, _events),
    "many in one spot": Feature(levels.one_spot, _events),
    "100 point queries": _query(lambda world, x, y: world.at_point(x, y)),
    "100 box queries": _query(lambda world, x, y: world.in_box(x, y, 64, 64)),
    "100 rays": _query(lambda world, x, y: world.raycast((x, y), (x + 160, y + 120))),
    "drawing shapes and textures on 5 layers": Feature(levels.mixed_looks, _place, _drawing),
    "drawing lit polygons with y_sort": Feature(levels.lit_polygons, _place, _drawing),
    "drawing changing text": Feature(levels.changing_text, _events, _drawing),
    "drawing off-screen things": Feature(levels.off_screen, action=_drawing),
    "snapshot and restore": Feature(_BUSY, action=_snapshotting),
    "digest": Feature(_BUSY, action=_digesting),
    "reload": Feature(_BUSY, action=_reloading),
    "check": Feature(_BUSY, action=_checking),
}


def prepare(name: str, count: int) -> Action:
    """The call to time, warmed up. Raises NoWork if the feature has no effect."""
    feature = FEATURES[name]
    path = write(feature.level(count))
    world = tumble.load(path)
    if feature.sign is None:
        world.step()
        action = feature.action(world, path)
        action()
        return action
    before, action = feature.sign(world), feature.action(world, path)
    end = perf_counter() + WARM_UP_SECONDS
    for _ in range(WARM_UP):
        action()
        if count > 1000 and perf_counter() > end:
            break
    # A few things may take a while to meet.
    for _ in range(600 if count <= 100 and feature.sign(world) == before else 0):
        action()
    require(feature.sign(world) != before, f"{name} had no effect at {count:,}")
    return action


def names() -> Result:
    return {"names": list(FEATURES)}


def feature(name: str, counts: list[int], seconds: float) -> Result:
    return {"ms": [typical(times_of(prepare(name, count), seconds, least=2)) for count in counts]}
