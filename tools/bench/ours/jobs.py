"""The measurements behind the targets that are not scenes."""

import gc
import random
import statistics
from time import perf_counter, thread_time
from typing import Any

import tumble
from tumble import Position, Velocity, World

from ..measure import Result, memory, passes, require, times_of, typical
from ..scenes import SCENES, SCREEN, TILE, swarm
from . import contenders
from .files import Level, load, write

ARROWS = ("left", "right", "up", "down")
GAMES = {
    "platform_drop": ("left", "right"),
    "shooter": (*ARROWS, "space"),
    "pong": (*ARROWS, "w", "a", "s", "d"),
    "runner": ("space",),
    **dict.fromkeys(("hover_ball", "click_ball", "click_rect", "twin_rects"), ()),
}
"""The keys of each. Those with none are played with the pointer."""


def _plain_loop(world: World) -> None:
    dt = world.dt
    for _, (position, velocity) in world.query(Position, Velocity):
        position.x += velocity.x * dt
        position.y += velocity.y * dt


def _spawning_loop(world: World) -> None:
    _plain_loop(world)
    world.spawn(Position(0.0, 0.0), Velocity(1.0, 1.0))


def _array_loop(world: World) -> None:
    with world.columns(Position, Velocity) as crowd:
        crowd.position += crowd.velocity * world.dt


def loop(count: int, form: str, seconds: float) -> Result:
    """A whole tick with a user's loop in it, so the engine's own motion is counted too."""
    world = load(contenders.level_of(swarm(count), velocity=[0, 0]))
    world.add_system({"plain": _plain_loop, "spawning": _spawning_loop, "array": _array_loop}[form])
    before, ticks = contenders.movers(world), len(times_of(world.step, 0))
    require(passes(before, contenders.movers(world), ticks) == {2}, "the loop did not move every entity")
    return {"ms": typical(times_of(world.step, seconds))}


def _warm_loader() -> None:
    """Imports and first calls are the first frame's cost, and have their own row."""
    load(contenders.crowd_level(SCENES["crowd"](16))).step()


def map_level(columns: int, rows: int) -> Level:
    """Ledges all over. Whatever its size, its first screen is the same and holds 20 walkers."""
    ledges = ("..=====..." * columns)[:columns]
    walker = {"hitbox": [12, 12], "gravity": 900, "body": "slide", "patrol": {}, "shape": {"fill": "red"}}
    return {
        "size": [columns * TILE, rows * TILE],
        "camera": {"size": list(SCREEN)},
        "prefabs": {
            "ground": {"hitbox": [TILE, TILE], "solid": True, "shape": {"fill": "tan"}},
            "walker": walker,
        },
        "map": {
            "tile": TILE,
            "legend": {"=": "ground"},
            "rows": [ledges if row % 4 == 3 else "." * columns for row in range(rows)],
        },
        "entities": [{"use": "walker", "position": [128 + n % 4 * 320, n // 4 * 128]} for n in range(20)],
    }


def tile_map(columns: int, rows: int, seconds: float) -> Result:
    """Its "ms" is for a frame."""
    from .drawing import draw, finish

    _warm_loader()
    path, start = write(map_level(columns, rows)), perf_counter()
    world = tumble.load(path)
    world.step()
    loaded = perf_counter() - start
    world.step(60)
    require(all(walker.on_ground for walker in world.tagged("walker")), "the walkers are not on the ledges")
    require(world.count("ground") == columns // 2 * (rows // 4), "the map's tiles are not all there")
    draw(world)
    return {
        "load s": loaded,
        "tick ms": typical(times_of(world.step, seconds)),
        "ms": typical(times_of(lambda: draw(world), seconds, after=finish)),
    }


def steadiness(name: str, count: int, ticks: int) -> Result:
    """Times every tick from the very first, after only what the window does before play."""
    world = getattr(contenders, name.title())(SCENES[name](count)).world
    gc.collect()
    gc.freeze()
    times = []
    for _ in range(ticks):
        # CPU time counts compiling and collecting, but not the turns of the machine's other programs.
        start = thread_time()
        world.step()
        times.append((thread_time() - start) * 1000)
    times.sort()
    return {"median": statistics.median(times), "p99": times[ticks * 99 // 100], "worst": times[-1]}


def _play(world: World, keys: tuple[str, ...], rng: random.Random) -> int:
    """Changes the input five times a second for a minute. Returns how many times the game was under way."""
    playing = 0
    for _ in range(300):
        if world.frozen or world.vars.get("game_over") or world.vars.get("winner"):
            world.tap("enter")
        else:
            playing += 1
        if keys:
            rng.choice((world.press, world.press, world.release))(rng.choice(keys))
            world.release(rng.choice(keys))
        else:
            x, y = world["ball" if "ball" in world else "rect"].position
            rng.choice((world.point, world.click))(x + rng.uniform(-40, 80), y + rng.uniform(-40, 60))
        world.step(world.tick_rate // 5)
    return playing


def game(name: str, seconds: float) -> Result:
    """The time that a minute of play takes."""
    world, rng = tumble.load(name), random.Random(0)
    require(_play(world, GAMES[name], rng) > 150, "the game was over for most of the time")
    return {"ms": typical(times_of(lambda: _play(world, GAMES[name], rng), seconds, 3))}


def storm(shield: bool) -> Result:
    world = tumble.load("storm")
    world.step(300)
    start, times = world.snapshot(), []
    for _ in range(5):
        world.restore(start)
        if shield:
            world.press("shield")
        world.step(5)
        began = perf_counter()
        world.step(60)
        times.append((perf_counter() - began) * 1000 / 60)
    require(world.count("bullet") >= 20_000 and world.vars["shielded"] == shield, "the storm was not at its height")
    return {"ms": statistics.median(times), "bullets": world.count("bullet")}


def soak_level() -> Level:
    shot = {"hitbox": [6, 6], "shape": {"fill": "gold"}, "edges": "destroy", "lifetime": 3}
    rock = {
        "hitbox": {"radius": 14},
        "gravity": 200,
        "edges": "bounce",
        "lifetime": 8,
        "health": {"points": 2},
    }
    gun = {"prefab": "shot", "every": "6 ticks", "count": 4, "spread": 360, "speed": 240, "turn": 7}
    return {
        "size": list(SCREEN),
        "vars": {"score": 0},
        "prefabs": {"shot": shot, "rock": rock | {"position": [{"between": [0, 1200]}, 0]}},
        "entities": [
            {"position": [640, 360], "spawner": gun},
            {"spawner": {"prefab": "rock", "every": 0.3}},
            {"text": "Score: {score}", "position": [8, 8]},
        ],
        "rules": [
            {"when": {"touch": ["shot", "rock"]}, "do": [{"destroy": "shot"}, {"hurt": "rock"}]},
            {"when": {"destroyed": "rock"}, "do": [{"add": {"score": 1}}, {"burst": {"at": "rock", "count": 60}}]},
        ],
    }


def soak(minutes: int) -> Result:
    """The first and last minutes of play. Ten minutes go before, in which the ring of particles fills."""
    world = load(soak_level())

    def minute() -> dict[str, Any]:
        score, start = world.vars["score"], thread_time()
        world.step(3600)
        ms = (thread_time() - start) * 1000 / 3600
        require(world.vars["score"] > score + 100, "the spawning stopped")
        return {"ms": ms, "resident": memory(), "entities": len(world.entities())}

    for _ in range(10):
        minute()
    start = minute()
    world.step(3600 * (minutes - 2))
    return {"start": start, "end": minute(), "spawned": max(entity.id for entity in world.entities())}
