"""pygame-ce: slotted objects in a list (quicker than a Group), FRect's collision tests and a grid."""

import os
import random

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame
from pygame import FRect

from ..measure import Contender, Painter, Reading
from ..scenes import BOX, BULLET, DT, GRAVITY, MAX_FALL, SCREEN, TEXTURE, WALKER, Mover, Scene, new_bullet
from .grid import CELL, grid_of


class Dot:
    """What collides with nothing needs no rectangle, and plain floats are quicker."""

    __slots__ = ("vx", "vy", "x", "y")

    def __init__(self, mover: Mover) -> None:
        self.x, self.y, self.vx, self.vy = mover


class Actor:
    __slots__ = ("rect", "vx", "vy")

    def __init__(self, mover: Mover, size: int) -> None:
        x, y, self.vx, self.vy = mover
        self.rect = FRect(x, y, size, size)


class Swarm(Contender):
    def __init__(self, scene: Scene) -> None:
        self.scene, self.dots = scene, [Dot(mover) for mover in scene.movers]

    def step(self) -> None:
        right, bottom = float(self.scene.width - BOX), float(self.scene.height - BOX)
        dt, pull = DT, GRAVITY * DT
        for dot in self.dots:
            dot.vy += pull
            x, y = dot.x + dot.vx * dt, dot.y + dot.vy * dt
            if x < 0.0 or x > right:
                x, dot.vx = 0.0 if x < 0.0 else right, -dot.vx
            if y < 0.0 or y > bottom:
                y, dot.vy = 0.0 if y < 0.0 else bottom, -dot.vy
            dot.x, dot.y = x, y

    def read(self) -> Reading:
        return {dot: (dot.x, dot.y, dot.vx, dot.vy) for dot in self.dots}


class Actors(Contender):
    size: int

    def __init__(self, scene: Scene) -> None:
        self.side, self.random = float(scene.width), random.Random(0)
        self.actors = [Actor(mover, self.size) for mover in scene.movers]
        rects = {box: FRect(box) for box in scene.fixed}
        self.grid = {cell: [rects[b] for b in near] for cell, near in grid_of(scene.fixed, self.size).items()}

    def read(self) -> Reading:
        return {actor: (actor.rect.x, actor.rect.y, actor.vx, actor.vy) for actor in self.actors}


class Crowd(Actors):
    size = WALKER

    def step(self) -> None:
        near, side, size, dt, pull = self.grid.get, self.side, float(WALKER), DT, GRAVITY * DT
        for walker in self.actors:
            rect, vy = walker.rect, walker.vy + pull
            if vy > MAX_FALL:
                vy = MAX_FALL
            old_x, old_y = rect.topleft
            rect.topleft = x, y = old_x + walker.vx * dt, old_y + vy * dt
            ledges = near((int(x) // CELL, int(y) // CELL))
            if ledges and (hit := rect.collidelist(ledges)) >= 0:
                if old_y + size <= (top := ledges[hit].top):
                    rect.bottom, vy = top, 0.0
                else:
                    rect.x, walker.vx = old_x, -walker.vx
            if x > side or x < -size:
                rect.x = -size if x > side else side
            if y > side:
                rect.y = -size
            walker.vy = vy


class Bullets(Actors):
    size = BULLET

    def step(self) -> None:
        near, side, size, dt, bullets = self.grid.get, self.side, float(BULLET), DT, self.actors
        for index, bullet in enumerate(bullets):
            rect = bullet.rect
            rect.move_ip(bullet.vx * dt, bullet.vy * dt)
            x, y = rect.topleft
            targets = near((int(x) // CELL, int(y) // CELL))
            if targets and rect.collidelist(targets) >= 0:
                bullets[index] = Actor(new_bullet(self.random, side), BULLET)
            elif x > side or x < -size:
                rect.x = -size if x > side else side
            elif y > side or y < -size:
                rect.y = -size if y > side else side


class Frame(Swarm, Painter):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.screen = pygame.display.set_mode(SCREEN)
        self.image = pygame.image.frombytes(TEXTURE, (BOX, BOX), "RGBA").convert_alpha()

    def draw(self) -> None:
        image = self.image
        self.blits = [(image, (dot.x, dot.y)) for dot in self.dots]

    def finish(self) -> None:
        """Its own blitter is its rasteriser."""
        self.screen.fill("black")
        self.screen.fblits(self.blits)

    def pixels(self) -> bytes:
        return bytes(pygame.image.tobytes(self.screen, "RGBA"))
