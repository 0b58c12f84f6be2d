"""A game's own Python, as the manual teaches it."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from tumble import Entity, World
from tumble.visuals.images import write_png

from ..measure import Result
from ..scenes import BOX
from ..script_work import PLAYER, SPEED, Inputs, Work, have_closed_in, overlaps, spots, timed
from .files import load

DOT = {"tag": "dot", "shape": {"size": [BOX, BOX]}, "hitbox": True, "look": True, "layer": 0}


def _world(count: int, dot: dict[str, Any] = DOT, **level: Any) -> tuple[World, list[Entity]]:
    world = load({"prefabs": {"dot": dot}, **level})
    return world, [world.spawn("dot", position=spot) for spot in spots(count)]


def write_angle(count: int) -> Work:
    _, dots = _world(count)

    def run(inputs: Inputs) -> None:
        for dot, angle in zip(dots, inputs.angles, strict=True):
            dot.look.angle = angle

    return Work(run, lambda inputs: [dot.look.angle for dot in dots] == inputs.angles)


def write_fill(count: int) -> Work:
    _, dots = _world(count)

    def run(inputs: Inputs) -> None:
        for dot, color in zip(dots, inputs.colors, strict=True):
            dot.shape.fill = color

    return Work(run, lambda inputs: [dot.shape.fill for dot in dots] == inputs.colors)


def write_layer(count: int) -> Work:
    _, dots = _world(count)

    def run(inputs: Inputs) -> None:
        for dot, order in zip(dots, inputs.numbers, strict=True):
            dot.layer.order = order

    return Work(run, lambda inputs: [dot.layer.order for dot in dots] == inputs.numbers)


def write_size(count: int) -> Work:
    _, dots = _world(count)

    def run(inputs: Inputs) -> None:
        for dot, side in zip(dots, inputs.angles, strict=True):
            dot.shape.size = (side, side)

    return Work(run, lambda inputs: [dot.box.width for dot in dots] == inputs.angles)


def _image(name: str, width: int, height: int) -> str:
    write_png(Path(name).absolute(), np.full((height, width, 4), 255, np.uint8))
    return name


def _sprites(count: int, sprite: dict[str, Any], **more: Any) -> list[Entity]:
    return _world(count, {"sprite": sprite, "hitbox": True, **more})[1]


def write_frame(count: int) -> Work:
    dots = _sprites(count, {"image": _image("sheet.png", 2 * BOX, BOX), "frame_size": [BOX, BOX]})

    def run(inputs: Inputs) -> None:
        for dot, number in zip(dots, inputs.numbers, strict=True):
            dot.sprite.frame = number % 2

    return Work(run, lambda inputs: [dot.sprite.frame for dot in dots] == [n % 2 for n in inputs.numbers])


def write_image(count: int) -> Work:
    images = [_image(f"square{side}.png", side, side) for side in (BOX, 2 * BOX)]
    dots = _sprites(count, {"image": images[0]})

    def run(inputs: Inputs) -> None:
        for dot, number in zip(dots, inputs.numbers, strict=True):
            dot.sprite.image = images[number % 2]

    return Work(run, lambda inputs: [dot.box.width for dot in dots] == [BOX << n % 2 for n in inputs.numbers])


def write_clips(count: int) -> Work:
    """The slowest field of any built-in component."""
    sheet, clips = _image("sheet.png", 2 * BOX, BOX), [{"idle": [0]}, {"idle": [1]}]
    dots = _sprites(count, {"image": sheet, "frame_size": [BOX, BOX]}, animation={"clips": clips[0]})

    def run(inputs: Inputs) -> None:
        for dot, number in zip(dots, inputs.numbers, strict=True):
            dot.animation.clips = clips[number % 2]

    def is_done(inputs: Inputs) -> bool:
        return [(dot.animation.clips or {})["idle"].frames for dot in dots] == [(n % 2,) for n in inputs.numbers]

    return Work(run, is_done)


def read_angle(count: int) -> Work:
    _, dots = _world(count)
    for angle, dot in enumerate(dots):
        dot.look.angle = angle
    read: list[float] = []

    def run(inputs: Inputs) -> None:
        read[:] = [dot.look.angle for dot in dots]

    return Work(run, lambda inputs: read == list(range(count)))


def change(count: int) -> Work:
    world, dots = _world(count)

    def run(inputs: Inputs) -> None:
        for dot, angle in zip(dots, inputs.angles, strict=True):
            world.change(dot, look={"angle": angle})

    return Work(run, lambda inputs: [dot.look.angle for dot in dots] == inputs.angles)


def touches(count: int) -> Work:
    """The tick is timed too, since the index is made again after each."""
    world, dots = _world(count)
    for spot in spots(count, 1):
        world.spawn(tag="coin", position=spot, hitbox=(BOX, BOX))
    hits: list[Entity] = []

    def run(inputs: Inputs) -> None:
        world.step()
        hits[:] = [coin for dot in dots for _, coin in world.touches(dot, "coin")]

    return Work(run, lambda inputs: len(hits) == overlaps(count))


def spawn(form: str, count: int) -> Work:
    drawn = {"velocity": {"x": {"between": [-50, 50]}, "y": {"between": [-50, 50]}}}
    world, _ = _world(0, DOT | drawn if form == "draws" else DOT)
    places = spots(count)
    last: list[Any] = []

    def run(inputs: Inputs) -> None:
        if form == "override":
            pairs = zip(places, inputs.colors, strict=True)
            dots = [world.spawn("dot", position=spot, shape={"fill": color}) for spot, color in pairs]
        else:
            dots = [world.spawn("dot", position=spot) for spot in places]
        last[:] = world.count("dot"), dots[-1].shape.fill, dots[-1].velocity.length
        for dot in dots:
            dot.destroy()
        world.step()

    def is_done(inputs: Inputs) -> bool:
        varied = {"plain": True, "draws": last[2], "override": last[1] == inputs.colors[-1]}[form]
        return last[0] == count and bool(varied) and "dot" not in world

    return Work(run, is_done)


def chase(count: int) -> Work:
    world, dots = _world(count)
    player = world.spawn(position=PLAYER)

    def head_for_player(world: World) -> None:
        x, y = player.position
        for dot in world.tagged("dot"):
            angle = math.atan2(y - dot.position.y, x - dot.position.x)
            dot.velocity = (math.cos(angle) * SPEED, math.sin(angle) * SPEED)
            dot.look.angle = math.degrees(angle)

    world.add_system(head_for_player)
    return Work(
        lambda inputs: world.step(),
        lambda inputs: have_closed_in([(d.position.x, d.position.y) for d in dots], [d.look.angle for d in dots]),
    )


def score_touches(form: str, count: int) -> Work:
    """Each dot lies on a coin of its own, and scores in every tick."""
    rules = [{"when": {"touching": ["dot", "coin"]}, "do": {"add": {"score": 1}}}] * (form == "rule")
    coin = {"tag": "coin", "hitbox": [BOX, BOX]}
    world = load({"prefabs": {"dot": DOT, "coin": coin}, "vars": {"score": 0}, "rules": rules})
    for index in range(count):
        for prefab in ("dot", "coin"):
            world.spawn(prefab, position=(index % 100 * 3.0 * BOX, index // 100 * 3.0 * BOX))

    def score(world: World) -> None:
        for _ in world.touches("dot", "coin"):
            world.vars["score"] += 1

    if form == "system":
        world.add_system(score, after="physics")
    return Work(lambda inputs: world.step(), lambda inputs: world.vars["score"] == count * world.tick)


def _var_writer(world: World, names: list[str]) -> Callable[[Inputs], None]:
    """Writes every var, within a tick."""
    values: list[int] = []

    def write(world: World) -> None:
        for name, value in zip(names, values, strict=True):
            world.vars[name] = value

    def run(inputs: Inputs) -> None:
        values[:] = inputs.numbers
        world.step()

    world.add_system(write)
    return run


def bound_vars(count: int) -> Work:
    names = [f"v{index}" for index in range(count)]
    world = load({"vars": dict.fromkeys(names, 0), "entities": [{"text": f"{{{name}}} points"} for name in names]})
    labels = world.entities()
    return Work(
        _var_writer(world, names),
        lambda inputs: [label.text.text for label in labels] == [f"{number} points" for number in inputs.numbers],
    )


def var_rules(count: int) -> Work:
    names, half = [f"v{index}" for index in range(count)], 500_000
    rules = [{"when": {"var": {name: {"above": half}}}, "do": {"add": {"fired": 1}}} for name in names]
    world = load({"vars": dict.fromkeys([*names, "fired"], 0), "rules": rules})
    write, history = _var_writer(world, names), [[0] * count]

    def run(inputs: Inputs) -> None:
        history.append(inputs.numbers)
        write(inputs)

    def is_done(inputs: Inputs) -> bool:
        rises = (old <= half < new for pair in pairwise(history) for old, new in zip(*pair, strict=True))
        return bool(world.vars["fired"] == sum(rises))

    return Work(run, is_done)


def text(count: int) -> Work:
    _, labels = _world(count, {"text": "0"})

    def run(inputs: Inputs) -> None:
        for label, number in zip(labels, inputs.numbers, strict=True):
            label.text.text = f"Score {number}"

    return Work(run, lambda inputs: [each.text.text for each in labels] == [f"Score {n}" for n in inputs.numbers])


_PLAIN = (
    write_angle,
    write_fill,
    write_layer,
    write_size,
    write_frame,
    write_image,
    write_clips,
    read_angle,
    change,
    touches,
    chase,
    bound_vars,
    var_rules,
    text,
)
WORKS: dict[str, Callable[[int], Work]] = {
    **{make.__name__: make for make in _PLAIN},
    **{f"spawn_{form}": partial(spawn, form) for form in ("plain", "draws", "override")},
    **{form: partial(score_touches, form) for form in ("rule", "system")},
}


def measure(names: list[str], count: int, seconds: float) -> Result:
    return timed(WORKS, names, count, seconds)
