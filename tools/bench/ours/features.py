"""Times one feature at several counts, and checks that it acted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import tumble
from tumble import Facing, Health, Look, Sprite, World

from ..measure import Result, require, times_of, typical
from . import feature_actions as act
from . import feature_levels as levels
from .feature_actions import Action
from .feature_levels import BOX, FLYING, GAP, SHEET, beside, counting, meeting, on_ledges, things
from .files import Level, write

WARM_UP = 70
"""Ticks: enough for every spawner to have fired and every crate to have landed."""
WARM_UP_SECONDS = 1.0
"""Cuts that short for a large level that is slow."""


@dataclass
class Feature:
    level: Callable[[int], Level]
    sign: Callable[[World], object] | None = None
    """Something that the feature changes as the level plays."""
    action: Callable[[World, Path], Action] = act.ticking
    """Makes the call to time, and checks it if there is no sign."""
    in_browser: bool = True
    """False if it needs OpenGL or the command line."""


def _with(**thing: Any) -> Callable[[int], Level]:
    return partial(things, **thing)


def _query(query: Callable[[World, float, float], list[Any]]) -> Feature:
    return Feature(_with(**BOX, **FLYING), action=partial(act.querying, query))


def _drawn(
    level: Callable[[int], Level], sign: Callable[[World], object] | None = None, quads_each: float = 1
) -> Feature:
    return Feature(level, sign, partial(act.drawing, lambda count: max(1, int(quads_each * count))), in_browser=False)


def _seen(**thing: Any) -> Callable[[int], Level]:
    return lambda count: levels.in_view(things(count, **FLYING, **thing))


def _clicked(**thing: Any) -> Feature:
    return Feature(lambda count: counting(things(count, **thing), {"click": "thing"}), act.events, act.clicking)


def _touching(count: int) -> Level:
    return counting(beside(things(count, **BOX), count, 12, 12, **BOX), {"touching": ["thing", "other"]})


_BUSY = partial(meeting, **BOX, shape={"fill": "red"}, health={"points": 3})
_CONTROLS: dict[str, Any] = {
    "move": {"speed": 60, "left": "left", "right": "right"},
    "jump": {"action": "space", "height": 16},
}
_BUTTON: dict[str, Any] = {"button": {"text": "Go", "size": [40, 20]}}
FEATURES = {
    "spawners": Feature(levels.spawners, lambda world: [e.id for e in world.tagged("other")]),
    # The one that ends early shows that they are counted down.
    "lifetimes": Feature(
        lambda count: beside(things(count, lifetime=100_000), 1, 0, 0, lifetime=0.5),
        lambda world: world.count("other"),
    ),
    "animation": Feature(_with(sprite=SHEET, animation={"frames": 4}), lambda world: act.last(world)[Sprite].frame),
    "patrol": Feature(partial(on_ledges, patrol={"speed": 40}), act.standing_place),
    "move and jump": Feature(partial(on_ledges, **_CONTROLS), act.standing_place, act.jumping),
    "paths": Feature(_with(path={"points": [[20, 0], [20, 20]]}), act.place),
    "walks": Feature(levels.walks, act.place),
    "tweens": Feature(
        _with(tween={"move": [20, 0], "angle": 90, "then": "reverse"}), lambda world: act.last(world)[Look].angle
    ),
    "particles": Feature(_with(particles={"count": 10}), lambda world: world.particles.made),
    "health": Feature(levels.health, lambda world: sum(e[Health].points for e in world.tagged("thing"))),
    "a rule firing for each, every tick": Feature(_touching, act.events),
    "many against many": Feature(partial(meeting, **BOX), act.events),
    "many tags": Feature(levels.many_tags, act.events),
    "circles": Feature(partial(meeting, hitbox={"radius": 8}), act.events),
    "slopes": Feature(levels.slopes, act.standing_place),
    "moving platforms": Feature(levels.platforms, act.standing_place),
    "aiming": Feature(levels.towers, lambda world: [e.id for e in world.tagged("shot")]),
    "pushing": Feature(levels.pushers, lambda world: world.tagged("thing")[-1].position.x),
    "crates": Feature(levels.crates, act.standing_place),
    "chasing": Feature(levels.chasers, act.place),
    "spacing": Feature(_with(**BOX, spacing={"distance": 1.25 * GAP}, edges="clamp"), act.all_places),
    "facing": Feature(
        _with(**BOX, **FLYING, facing={"ways": 8}), lambda world: [e[Facing].angle for e in world.tagged("thing")]
    ),
    "attached and oriented": Feature(levels.swordsmen, act.place),
    "portals": Feature(levels.portals, act.trips),
    "mixed sizes": Feature(levels.mixed_sizes, act.events),
    "one very fast body": Feature(levels.one_very_fast, act.events),
    "many in one spot": Feature(levels.one_spot, act.events),
    "100 point queries": _query(lambda world, x, y: world.at_point(x, y)),
    "100 box queries": _query(lambda world, x, y: world.in_box(x, y, 64, 64)),
    "100 rays": _query(lambda world, x, y: world.raycast((x, y), (x + 160, y + 120))),
    "a click among buttons": _clicked(**_BUTTON),
    "a click among texts": _clicked(text={"text": "Go", "size": 12}, anchor="center"),
    "an arrow key among buttons": Feature(_with(**_BUTTON), action=act.moving_focus),
    "typing among text inputs": Feature(levels.text_inputs, action=act.typing),
    "a drag among draggables": Feature(levels.cards, act.events, act.dragging),
    "following the pointer": Feature(_with(follow_pointer={"grid": 4}), act.place, act.pointing),
    "drawing shapes and textures on 5 layers": _drawn(levels.mixed_looks, act.place),
    "drawing with y_sort": _drawn(lambda count: _seen(sprite="dot.png")(count) | {"y_sort": True}, act.place),
    "drawing lit polygons with y_sort": _drawn(levels.lit_polygons, act.place),
    "drawing changing text": _drawn(levels.changing_text, act.events, quads_each=4),
    "drawing changing bars": _drawn(levels.changing_bars, act.events, quads_each=2),
    "drawing panels on the HUD": _drawn(levels.panels, quads_each=9),
    "drawing buttons": _drawn(lambda count: levels.in_view(things(count, **_BUTTON)), quads_each=2.5),
    "drawing text inputs": _drawn(lambda count: levels.in_view(levels.text_inputs(count))),
    "drawing backdrops": _drawn(levels.backdrops),
    "drawing off-screen things": _drawn(levels.off_screen, quads_each=0),
    "leaving and finding remembered things": Feature(_with(**BOX, **FLYING, remember=True), action=act.returning),
    "snapshot and restore": Feature(_BUSY, action=act.snapshotting),
    "digest": Feature(_BUSY, action=act.digesting),
    "reload": Feature(_BUSY, action=act.reloading),
    "check": Feature(_BUSY, action=act.checking, in_browser=False),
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


def names(in_browser: bool = False) -> Result:
    return {"names": [name for name, feature in FEATURES.items() if feature.in_browser or not in_browser]}


def measure(name: str, counts: list[int], seconds: float) -> Result:
    return {"times": [typical(times_of(prepare(name, count), seconds, least=2)) for count in counts]}
