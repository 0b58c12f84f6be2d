"""Every call of the Python API that is not a deed, in a world of any size. It also runs in a browser."""

import math
import random
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from tumble import Entity, Look, Position, Velocity, World, component

from ..measure import Result, require

Action = Callable[[World, Entity], object]
"""It is given one of the world's things."""
BATCH = 100
"""The most calls between two ticks."""


@component
class Mana:
    points: int = 3


class Call(NamedTuple):
    run: Action
    is_done: Action | None = None
    """Asked after the call and a tick. Without it, what the call returns must be true."""
    whole: bool = False
    """Whether its job grows with the world."""


def world_of(count: int) -> World:
    """Things as dense for any count, and a few of whatever else a call needs."""
    side, draw = 200 + 40 * math.sqrt(count), random.Random(0)
    world = World(
        size=[side, side],
        vars={"score": 0, "name": ""},
        controls={"fire": "space"},
        prefabs={
            "thing": {"hitbox": [12, 12], "shape": "red", "look": {}},
            "coin": {"hitbox": [4, 4], "shape": "gold"},
        },
        entities=[
            {"name": "player", "position": [20, 20], "hitbox": [12, 12], "shape": "blue", "draggable": True},
            {"name": "wall", "position": [60, 0], "hitbox": [10, 80], "solid": True},
            {"name": "goal", "position": [24, 24], "hitbox": [12, 12]},
            {"name": "buy", "position": [0, 100], "button": {"text": "Buy"}},
        ],
    )
    places = [(draw.uniform(150, side - 20), draw.uniform(150, side - 20)) for _ in range(count)]
    world.spawn_many("thing", np.array(places), np.full((count, 2), 0.01))
    world.point("player")
    world.step()
    return world


def _columns(world: World, _: Entity) -> object:
    with world.columns("thing") as crowd:
        crowd.velocity += 0.001
        return len(crowd)


def _field(world: World, _: Entity) -> object:
    with world.columns("thing", Look) as crowd:
        crowd.field(Look, "angle")[:] = 30
        return len(crowd)


def _spawn_many(world: World, _: Entity) -> object:
    crowd = world.spawn_many("coin", _HUNDRED_PLACES)
    made = len(crowd)
    crowd.destroy()
    return made == 100


def _spawn(*what: Any, **keys: Any) -> Call:
    def run(world: World, _: Entity) -> object:
        entity = world.spawn(*what, **keys)
        entity.destroy()
        return entity.id

    return Call(run)


def _add_and_remove(_: World, thing: Entity) -> object:
    thing.add(Mana())
    had = Mana in thing
    thing.remove(Mana)
    return had and Mana not in thing


def _set_and_take_away(_: World, thing: Any) -> object:
    thing.gravity = 900
    had = bool(thing.gravity)
    thing.gravity = False
    return had


def _press_and_release(world: World, _: Entity) -> None:
    world.press("fire")
    world.release("fire")


def _write(name: str, value: object) -> Call:
    return Call(lambda _, thing: setattr(thing, name, value), lambda _, e: math.dist(getattr(e, name), value) < 1)  # type: ignore[arg-type]


def _mark(draw: Callable[[Any, Entity], object]) -> Call:
    def run(world: World, thing: Entity) -> object:
        draw(world.draw, thing)
        return world.draw.marks

    return Call(run)


_HUNDRED_PLACES = np.full((100, 2), 100.0)
CALLS = {
    "world[name]": Call(lambda world, _: world["player"]),
    "who in world": Call(lambda world, _: "thing" in world),
    "count": Call(lambda world, _: world.count("thing")),
    "tagged, of one": Call(lambda world, _: world.tagged("goal")),
    "tagged, of all": Call(lambda world, _: world.tagged("thing"), whole=True),
    "entities": Call(lambda world, _: world.entities(), whole=True),
    "query": Call(lambda world, _: sum(1 for _ in world.query(Position, Velocity)), whole=True),
    "spawn and destroy, from a prefab": _spawn("coin", position=(1, 2)),
    "spawn and destroy, from components": _spawn(Position(1, 2), Mana()),
    "spawn and destroy, with a name": _spawn("coin", name="last"),
    "spawn_many and destroy, of 100": Call(_spawn_many),
    "columns": Call(_columns, whole=True),
    "crowd.field": Call(_field, lambda _, thing: thing[Look].angle == 30, whole=True),
    "change": Call(lambda world, e: world.change(e, look={"angle": 5}), lambda _, e: e[Look].angle == 5),
    "center": Call(lambda world, thing: world.center(thing).x),
    "entity.name, .tags, .alive": Call(lambda _, thing: (thing.name, thing.tags, thing.alive)[1]),
    "entity.matches": Call(lambda _, thing: thing.matches("thing")),
    "entity.position, read": Call(lambda _, thing: thing.position.x),
    "entity.position, written": _write("position", (170, 180)),
    "entity.center, written": _write("center", (170, 180)),
    "entity.box": Call(lambda _, thing: thing.box.width),
    "entity.on_ground": Call(lambda _, thing: not thing.on_ground),
    "entity.components": Call(lambda _, thing: thing.components()),
    "entity.add and .remove": Call(_add_and_remove),
    "entity.gravity, set and taken away": Call(_set_and_take_away),
    "vars, read and written": Call(
        lambda world, _: world.vars.update(score=world.vars["score"] + 1), lambda world, _: world.vars["score"]
    ),
    "press and release": Call(_press_and_release, lambda world, _: world.released("fire")),
    "tap": Call(lambda world, _: world.tap("fire"), lambda world, _: world.pressed("fire")),
    "held, pressed, released": Call(
        lambda world, _: not (world.held("fire") or world.pressed("fire") or world.released("fire"))
    ),
    "point": Call(lambda world, _: world.point(5, 6), lambda world, _: world.pointer == (5, 6)),
    "click": Call(lambda world, _: world.click("buy"), lambda world, _: world.clicked("buy")),
    "type": Call(lambda world, _: world.type("a"), lambda world, _: world.typed),
    "clicked, dragged, dropped": Call(
        lambda world, _: not (world.clicked("thing") or world.dragged or world.dropped("player", "goal"))
    ),
    "hovered, among one": Call(lambda world, _: world.hovered("player")),
    "hovered, among all": Call(lambda world, _: not world.hovered("thing"), whole=True),
    "under": Call(lambda world, thing: world.under(*thing.center)),
    "shown_at": Call(lambda world, thing: world.shown_at(thing)),
    "touches, of one": Call(lambda world, _: list(world.touches("player", "goal"))),
    "touches, of all": Call(lambda world, _: not list(world.touches("player", "thing")), whole=True),
    "contacts, of one": Call(lambda world, _: list(world.contacts("player", "goal"))),
    "at_point": Call(lambda world, thing: world.at_point(*thing.center)),
    "in_box": Call(lambda world, thing: world.in_box(thing.position.x, thing.position.y, 64, 64)),
    "raycast": Call(lambda world, thing: world.raycast(thing.center - (50, 0), thing.center)),
    "nearest": Call(lambda world, thing: world.nearest(thing, "thing")),
    "route": Call(lambda world, _: world.route((40, 40), (100, 40))),
    "draw.line": _mark(lambda draw, thing: draw.line((0, 0), thing.position, "red")),
    "draw.circle": _mark(lambda draw, thing: draw.circle(thing.position, 9, "red")),
    "draw.rect": _mark(lambda draw, thing: draw.rect(thing.box, "red")),
    "draw.text": _mark(lambda draw, thing: draw.text("Hi", thing.position)),
    "do": Call(lambda world, _: world.do({"add": {"score": 1}}), lambda world, _: world.vars["score"]),
    "step": Call(lambda world, _: world.step(), lambda world, _: world.tick == 3, whole=True),
    "snapshot and restore": Call(lambda world, _: world.restore(world.snapshot()), lambda _, e: e.alive, whole=True),
    "digest": Call(lambda world, _: world.digest(), whole=True),
}


def microseconds(name: str, count: int, seconds: float) -> float:
    """The mean of a call. Calls come in batches with an untimed tick between, which empties the engine's caches."""
    call, world = CALLS[name], world_of(count)
    things = random.Random(1).choices(world.tagged("thing"), k=1 if call.whole and count > BATCH else BATCH)
    answer = call.run(world, things[0])
    world.step()
    require(call.is_done(world, things[0]) if call.is_done else answer, f"{name} had no effect, or no answer")
    took, calls, end = 0.0, 0, perf_counter() + seconds
    while not calls or perf_counter() < end:
        start = perf_counter()
        for thing in things:
            call.run(world, thing)
        took, calls = took + perf_counter() - start, calls + len(things)
        world.step()
    return took / calls * 1e6


def names(in_browser: bool) -> Result:
    return {"names": list(CALLS)}


def measure(name: str, counts: list[int], seconds: float) -> Result:
    return {"times": [microseconds(name, count, seconds) for count in counts]}
