"""Bare esper: slotted components, one fused loop a scene, and a grid."""

import random
from dataclasses import dataclass

import esper

from ..measure import Contender, Reading, Result, passes, require, times_of, typical
from ..scenes import BOX, BULLET, DT, GRAVITY, MAX_FALL, WALKER, Mover, Scene, new_bullet, swarm
from .grid import CELL, grid_of


@dataclass(slots=True)
class Position:
    x: float
    y: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


def spawn(mover: Mover) -> None:
    x, y, vx, vy = mover
    esper.create_entity(Position(x, y), Velocity(vx, vy))


class Movers(Contender):
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        for mover in scene.movers:
            spawn(mover)

    def read(self) -> Reading:
        return {entity: (p.x, p.y, v.x, v.y) for entity, (p, v) in esper.get_components(Position, Velocity)}


class Swarm(Movers):
    def step(self) -> None:
        right, bottom = float(self.scene.width - BOX), float(self.scene.height - BOX)
        dt, pull = DT, GRAVITY * DT
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            velocity.y += pull
            x, y = position.x + velocity.x * dt, position.y + velocity.y * dt
            if x < 0.0 or x > right:
                x, velocity.x = 0.0 if x < 0.0 else right, -velocity.x
            if y < 0.0 or y > bottom:
                y, velocity.y = 0.0 if y < 0.0 else bottom, -velocity.y
            position.x, position.y = x, y


class Crowd(Movers):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.grid = grid_of(scene.fixed, WALKER)

    def step(self) -> None:
        near, side, size, dt, pull = self.grid.get, float(self.scene.width), float(WALKER), DT, GRAVITY * DT
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            vy = velocity.y + pull
            if vy > MAX_FALL:
                vy = MAX_FALL
            x, y = position.x + velocity.x * dt, position.y + vy * dt
            for left, top, width, height in near((int(x) // CELL, int(y) // CELL), ()):
                if left - size < x < left + width and top - size < y < top + height:
                    if position.y <= top - size:
                        y, vy = top - size, 0.0
                    else:
                        x, velocity.x = position.x, -velocity.x
                    break
            if x > side or x < -size:
                x = -size if x > side else side
            position.x, position.y, velocity.y = x, -size if y > side else y, vy


class Bullets(Movers):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.grid, self.random = grid_of(scene.fixed, BULLET), random.Random(0)

    def step(self) -> None:
        near, side, size, dt = self.grid.get, float(self.scene.width), float(BULLET), DT
        spent = []
        for entity, (position, velocity) in esper.get_components(Position, Velocity):
            x, y = position.x + velocity.x * dt, position.y + velocity.y * dt
            for left, top, width, height in near((int(x) // CELL, int(y) // CELL), ()):
                if left - size < x < left + width and top - size < y < top + height:
                    spent.append(entity)
                    break
            if x > side or x < -size:
                x = -size if x > side else side
            if y > side or y < -size:
                y = -size if y > side else side
            position.x, position.y = x, y
        for entity in spent:
            esper.delete_entity(entity, immediate=True)
            spawn(new_bullet(self.random, side))


def loop(count: int, spawning: bool, seconds: float) -> Result:
    """The plainest loop there is, for comparison with the same one in a user's system."""
    movers = Movers(swarm(count))

    def step() -> None:
        dt = DT
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.x * dt
            position.y += velocity.y * dt
        if spawning:
            spawn((0.0, 0.0, 1.0, 1.0))

    before, ticks = movers.read(), len(times_of(step, 0))
    require(passes(before, movers.read(), ticks) == {1}, "the loop did not move every entity")
    return {"ms": typical(times_of(step, seconds))}
