"""Every built-in deed, done by a rule in a world of any size. It also runs in a browser, in an empty folder."""

import wave
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

from tumble import Entity, World

from ..measure import Result, require
from .feature_levels import BOX, SHEET, things
from .files import load


class Doing(NamedTuple):
    run: Callable[[], None]
    """Does the deed once, with its tick. It can be called any number of times."""
    check: Callable[[], None]
    """Does it once more, and raises NoWork if it had no effect."""


class Case(NamedTuple):
    deeds: Any
    is_done: Callable[[World], object]
    """Asked after the tick."""
    prepare: Callable[[World], object] = lambda world: None
    """Undoes it, so that it has work to do each time. This is timed too."""


ONE = BOX | {
    "name": "one",
    "position": [-40, 8],
    "sprite": SHEET,
    "animation": {"clips": {"idle": {"frames": [0]}, "swing": {"frames": [1, 2]}}},
    "look": {},
    "health": {"points": 10**9},
}


def world_of(count: int, deeds: Any) -> World:
    """Things that stand still, one to act on, and a rule that does the deeds when X is pressed."""
    with wave.open("tune.wav", "wb") as tune:
        tune.setparams((1, 2, 8000, 0, "NONE", ""))
        tune.writeframes(bytes(1600))
    level = things(count, **BOX, shape="red")
    level["entities"].append(ONE)
    level["prefabs"]["coin"] = BOX | {"position": [-80, 8]}
    return load(level | {"vars": {"n": 0, "events": 0}, "rules": [{"when": {"press": "x"}, "do": deeds}]})


def _one(world: World) -> Any:
    entity: Entity = world["one"]
    return entity


def _zero(world: World) -> None:
    world.vars["n"] = 0


def _one_off(world: World) -> None:
    world.vars["n"] = 1


def _save_once(world: World) -> None:
    if not world.saved_game:
        world.save_game()
    _one_off(world)


def _close_dialogue(world: World) -> None:
    while world.dialogue:
        world.answer()
        world.step()


def _stand_back(world: World) -> None:
    _one(world).position = (-40, 8)


def _left(world: World) -> bool:
    return world.vars["n"] == 0 and world.age == 0


def _then_count(deed: Any, prepare: Callable[[World], object] = lambda world: None) -> Case:
    """For one that takes a tick. The rest of its list runs in the next, which is also timed."""

    def has_gone_on(world: World) -> bool:
        before = world.vars["n"]
        world.step(3)
        return bool(world.vars["n"] > before)

    return Case([deed, {"add": {"n": 1}}], has_gone_on, prepare)


CASES = {
    "destroy": Case({"destroy": "coin"}, lambda world: "coin" not in world, lambda world: world.spawn("coin")),
    "set": Case({"set": {"n": 5}}, lambda world: world.vars["n"] == 5, _zero),
    "add": Case({"add": {"n": 2}}, lambda world: world.vars["n"] == 2, _zero),
    "subtract": Case({"subtract": {"n": 2}}, lambda world: world.vars["n"] == -2, _zero),
    "spawn": Case(
        {"spawn": {"use": "coin", "at": "one"}},
        lambda world: world.count("coin") == 1,
        lambda world: world.destroy("coin"),
    ),
    "change": Case(
        {"change": {"one": {"look": {"angle": 30}}}},
        lambda world: _one(world).look.angle == 30,
        lambda world: setattr(_one(world).look, "angle", 0),
    ),
    "hurt": Case({"hurt": "one"}, lambda world: _one(world).health.points < 10**9),
    "play": Case({"play": {"beep": 440}}, lambda world: world.sounds, lambda world: world.sounds.clear()),
    "music": Case({"music": "tune.wav"}, lambda world: world.music.music),
    "animate": Case({"animate": {"who": "one", "clip": "swing"}}, lambda world: _one(world).sprite.frame == 1),
    "shake": Case("shake", lambda world: world.shaking),
    "flash": Case({"flash": "one"}, lambda world: _one(world).look.flash_until > world.tick),
    "burst": Case({"burst": {"at": "one", "count": 20}}, lambda world: world.particles.made),
    "freeze": Case({"freeze": "2 ticks"}, lambda world: world.frozen),
    "wait": _then_count({"wait": "1 tick"}),
    "walk": _then_count({"walk": {"who": "one", "to": [-41, 8], "speed": 600}}, _stand_back),
    "camera": _then_count({"camera": {"to": "one", "over": "1 tick"}}),
    "cutscene": Case(
        ["cutscene", {"wait": "1 tick"}], lambda world: world.sequences.in_cutscene, lambda world: world.step()
    ),
    "say": Case({"say": "Hello, {n}"}, lambda world: world.dialogue, _close_dialogue),
    "ask": Case({"ask": {"text": "Go?", "choices": {"Yes": [], "No": []}}}, lambda w: w.dialogue, _close_dialogue),
    "restart": Case("restart", _left, _one_off),
    "goto": Case({"goto": "level.yaml"}, _left, _one_off),
    "save_game": Case("save_game", lambda world: world.saved_game),
    "load_game": Case("load_game", _left, _save_once),
    "new_game": Case("new_game", _left, _one_off),
}


def _doing(name: str, count: int) -> Doing:
    case = CASES[name]
    world = world_of(count, case.deeds)

    def run() -> None:
        case.prepare(world)
        world.tap("x")
        world.step()

    def check() -> None:
        run()
        require(case.is_done(world), f"{name} had no effect, or the wrong one")

    return Doing(run, check)


DEEDS: dict[str, Callable[[int], Doing]] = {name: partial(_doing, name) for name in CASES}
"""Each builds a world with this many entities."""


def idle(count: int) -> Doing:
    """The same tick and key with no deed, which is what a deed's time is to be compared with."""
    world = world_of(count, "shake")

    def run() -> None:
        world.tap("z")
        world.step()

    return Doing(run, lambda: require(not world.shaking, "a rule ran"))


def microseconds(doing: Doing, seconds: float) -> float:
    """The mean of a deed with its tick."""
    doing.check()
    calls, start = 0, perf_counter()
    while not calls or perf_counter() < start + seconds:
        doing.run()
        calls += 1
    took = perf_counter() - start
    doing.check()
    return took / calls * 1e6


_TIMED = {"(none)": idle, **DEEDS}


def names(in_browser: bool) -> Result:
    """A browser plays only the sounds that were exported, and `music` is timed with one that is made here."""
    return {"names": [name for name in _TIMED if not (in_browser and name == "music")]}


def measure(name: str, counts: list[int], seconds: float) -> Result:
    return {"times": [microseconds(_TIMED[name](count), seconds) for count in counts]}
