"""The works of the `python` part in Arcade, Pygame Zero and pyglet."""

import math
import os
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .by_arcade import SQUARE

# isort: split
import arcade
import pyglet

from ..measure import Result
from ..scenes import BOX, DT, SCREEN
from ..script_work import PLAYER, SPEED, Inputs, Work, have_closed_in, overlaps, spots, timed


def _sprites(count: int, seed: int = 0, **options: Any) -> Any:
    sprites = arcade.SpriteList(capacity=count, **options)
    sprites.extend([arcade.Sprite(SQUARE, 1.0, x, y) for x, y in spots(count, seed)])
    return sprites


def write_angle(count: int) -> Work:
    dots = _sprites(count)

    def run(inputs: Inputs) -> None:
        for dot, angle in zip(dots, inputs.angles, strict=True):
            dot.angle = angle

    return Work(run, lambda inputs: [dot.angle for dot in dots] == inputs.angles)


def write_fill(count: int) -> Work:
    dots = _sprites(count)

    def run(inputs: Inputs) -> None:
        for dot, color in zip(dots, inputs.colors, strict=True):
            dot.color = color

    return Work(run, lambda inputs: [dot.color for dot in dots] == inputs.colors)


def write_layer(count: int) -> Work:
    dots = _sprites(count)

    def run(inputs: Inputs) -> None:
        for dot, order in zip(dots, inputs.numbers, strict=True):
            dot.depth = order

    return Work(run, lambda inputs: [dot.depth for dot in dots] == inputs.numbers)


def write_size(count: int) -> Work:
    dots = _sprites(count)

    def run(inputs: Inputs) -> None:
        for dot, side in zip(dots, inputs.angles, strict=True):
            dot.size = (side, side)

    return Work(run, lambda inputs: [dot.width for dot in dots] == inputs.angles)


def write_texture(sides: tuple[int, int], count: int) -> Work:
    """It is how a sprite shows another frame, image or clip."""
    dots = _sprites(count)
    textures = [arcade.make_soft_square_texture(side, (index, 0, 0, 255), 255, 255) for index, side in enumerate(sides)]

    def run(inputs: Inputs) -> None:
        for dot, number in zip(dots, inputs.numbers, strict=True):
            dot.texture = textures[number % 2]

    return Work(run, lambda inputs: [dot.texture for dot in dots] == [textures[n % 2] for n in inputs.numbers])


def read_angle(count: int) -> Work:
    dots = _sprites(count)
    for angle, dot in enumerate(dots):
        dot.angle = angle
    read: list[float] = []

    def run(inputs: Inputs) -> None:
        read[:] = [dot.angle for dot in dots]

    return Work(run, lambda inputs: read == list(range(count)))


def touches(count: int) -> Work:
    dots, coins = _sprites(count), _sprites(count, 1, use_spatial_hash=True, spatial_hash_cell_size=4 * BOX)
    hits: list[Any] = []

    def run(inputs: Inputs) -> None:
        hits[:] = [coin for dot in dots for coin in arcade.check_for_collision_with_list(dot, coins)]

    return Work(run, lambda inputs: len(hits) == overlaps(count))


def spawn(form: str, count: int) -> Work:
    """They are removed oldest first, which is the order that a SpriteList finds soonest."""
    listed, places, uniform = arcade.SpriteList(capacity=count), spots(count), random.Random(0).uniform
    last: list[Any] = []

    def run(inputs: Inputs) -> None:
        dots = [arcade.Sprite(SQUARE, 1.0, x, y) for x, y in places]
        if form == "draws":
            for dot in dots:
                dot.velocity = (uniform(-50, 50), uniform(-50, 50))
        elif form == "override":
            for dot, color in zip(dots, inputs.colors, strict=True):
                dot.color = color
        listed.extend(dots)
        last[:] = len(listed), dots[-1].color, dots[-1].change_x
        for dot in dots:
            dot.remove_from_sprite_lists()

    def is_done(inputs: Inputs) -> bool:
        varied = {"plain": True, "draws": last[2], "override": last[1] == inputs.colors[-1]}[form]
        return last[0] == count and bool(varied) and not len(listed)

    return Work(run, is_done)


def chase(count: int) -> Work:
    dots = _sprites(count)

    def run(inputs: Inputs) -> None:
        (to_x, to_y), step = PLAYER, SPEED * DT
        for dot in dots:
            x, y = dot.position
            angle = math.atan2(to_y - y, to_x - x)
            dot.position = (x + math.cos(angle) * step, y + math.sin(angle) * step)
            dot.angle = math.degrees(angle)

    return Work(run, lambda inputs: have_closed_in([dot.position for dot in dots], [dot.angle for dot in dots]))


def chase_zero(count: int) -> Work:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    import pygame
    from pgzero import actor, loaders

    Path("images").mkdir(exist_ok=True)
    SQUARE.image.save("images/dot.png")
    pygame.display.set_mode(SCREEN)
    loaders.set_root(str(Path.cwd()))
    dots = [actor.Actor("dot", spot) for spot in spots(count)]

    def run(inputs: Inputs) -> None:
        (to_x, to_y), step = PLAYER, SPEED * DT
        for dot in dots:
            x, y = dot.pos
            angle = math.atan2(to_y - y, to_x - x)
            dot.pos = (x + math.cos(angle) * step, y + math.sin(angle) * step)
            dot.angle = -math.degrees(angle)

    return Work(run, lambda inputs: have_closed_in([dot.pos for dot in dots], [-dot.angle for dot in dots]))


def text(count: int) -> Work:
    batch = pyglet.graphics.Batch()
    labels = [pyglet.text.Label("0", x, y, batch=batch) for x, y in spots(count)]

    def run(inputs: Inputs) -> None:
        for label, number in zip(labels, inputs.numbers, strict=True):
            label.text = f"Score {number}"

    return Work(run, lambda inputs: [label.text for label in labels] == [f"Score {n}" for n in inputs.numbers])


_PLAIN = (write_angle, write_fill, write_layer, write_size, read_angle, touches, chase, chase_zero, text)
WORKS: dict[str, Callable[[int], Work]] = {
    **{make.__name__: make for make in _PLAIN},
    "write_frame": partial(write_texture, (BOX, BOX)),
    "write_image": partial(write_texture, (BOX, 2 * BOX)),
    "write_clips": partial(write_texture, (BOX, BOX)),
    **{f"spawn_{form}": partial(spawn, form) for form in ("plain", "draws", "override")},
}


def measure(names: list[str], count: int, seconds: float) -> Result:
    arcade.Window(*SCREEN, vsync=False, antialiasing=False)
    return timed(WORKS, names, count, seconds)
