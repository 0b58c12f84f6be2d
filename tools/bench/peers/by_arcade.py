"""Arcade: slotted BasicSprites in a SpriteList, and its spatial hash on what stands still."""

import random
from typing import Any

from . import gl

# isort: split
import arcade
from PIL import Image

from ..measure import Contender, Painter, Reading
from ..scenes import BOX, BULLET, DT, GRAVITY, MAX_FALL, SCREEN, TEXTURE, WALKER, Mover, Scene, new_bullet

SQUARE = arcade.Texture(Image.frombytes("RGBA", (BOX, BOX), TEXTURE), hit_box_algorithm=arcade.hitbox.algo_bounding_box)


class Actor(arcade.BasicSprite):  # type: ignore[misc]
    __slots__ = ("vx", "vy")

    def __init__(self, mover: Mover, size: int) -> None:
        x, y, self.vx, self.vy = mover
        super().__init__(SQUARE, size / BOX, x + size / 2, y + size / 2)


class Actors(Contender):
    size: int

    def __init__(self, scene: Scene) -> None:
        self.scene, self.random = scene, random.Random(0)
        self.actors: Any = arcade.SpriteList(capacity=len(scene.movers))
        self.actors.extend([Actor(mover, self.size) for mover in scene.movers])
        self.fixed = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=32)
        for x, y, width, height in scene.fixed:
            scale = (width / BOX, height / BOX)
            self.fixed.append(arcade.BasicSprite(SQUARE, scale, x + width / 2, y + height / 2))

    def read(self) -> Reading:
        return {actor: (*actor.position, actor.vx, actor.vy) for actor in self.actors}


class Swarm(Actors):
    size = BOX

    def step(self) -> None:
        half, dt, pull = BOX / 2, DT, GRAVITY * DT
        right, bottom = self.scene.width - half, self.scene.height - half
        for dot in self.actors:
            dot.vy += pull
            x, y = dot.position
            x, y = x + dot.vx * dt, y + dot.vy * dt
            if x < half or x > right:
                x, dot.vx = half if x < half else right, -dot.vx
            if y < half or y > bottom:
                y, dot.vy = half if y < half else bottom, -dot.vy
            dot.position = (x, y)


class Crowd(Actors):
    size = WALKER

    def step(self) -> None:
        half, dt, pull, ledges = WALKER / 2, DT, GRAVITY * DT, self.fixed
        far, collide = self.scene.width + half, arcade.check_for_collision_with_list
        for walker in self.actors:
            walker.vy = min(walker.vy + pull, MAX_FALL)
            old_x, old_y = walker.position
            x, y = old_x + walker.vx * dt, old_y + walker.vy * dt
            x = -half if x > far else far if x < -half else x
            walker.position = (x, -half if y > far else y)
            if hits := collide(walker, ledges):
                rest = hits[0].center_y - hits[0].height / 2 - half
                if old_y <= rest:
                    walker.position, walker.vy = (x, rest), 0.0
                else:
                    walker.position, walker.vx = (old_x, y), -walker.vx


class Bullets(Actors):
    size = BULLET

    def step(self) -> None:
        half, dt, targets, bullets = BULLET / 2, DT, self.fixed, self.actors
        far, collide = self.scene.width + half, arcade.check_for_collision_with_list
        spent = []
        for index, bullet in enumerate(bullets):
            x, y = bullet.position
            x, y = x + bullet.vx * dt, y + bullet.vy * dt
            x = -half if x > far else far if x < -half else x
            bullet.position = (x, -half if y > far else far if y < -half else y)
            if collide(bullet, targets):
                spent.append(index)
        # Popping by index spares the search of the whole list that `remove` makes.
        for index in reversed(spent):
            bullets.pop(index)
            bullets.append(Actor(new_bullet(self.random, self.scene.width), BULLET))


class Frame(Swarm, Painter):
    def __init__(self, scene: Scene) -> None:
        self.window = arcade.Window(*SCREEN, antialiasing=False)
        super().__init__(scene)

    def draw(self) -> None:
        self.window.clear()
        self.actors.draw(pixelated=True)

    def finish(self) -> None:
        gl.finish()

    def pixels(self) -> bytes:
        return gl.pixels()
