"""pymunk. Only its C step is timed: it neither wraps nor respawns, so `assist` does that for it, for free."""

import math
import random
from typing import Any

import pymunk

from ..measure import Contender, Reading
from ..scenes import BOX, BULLET, DT, GRAVITY, MAX_FALL, WALKER, Box, Mover, Scene, new_bullet

MOVER, FIXED = 1, 2
WALL = 1000


class Space(Contender):
    size: int
    gravity = GRAVITY
    elasticity = 0.0
    round = True
    """Circles are its quickest shape, and will do wherever a mover need not stand on a corner."""
    cell = 0
    """Of a spatial hash, where that is quicker than the default tree."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.space = scene, pymunk.Space()
        self.space.gravity = (0, self.gravity)
        # Each mover meets one surface at a time, so one pass of the solver is exact.
        self.space.iterations = 1
        if self.cell:
            self.space.use_spatial_hash(self.cell, 10 * len(scene.movers))
        for box in scene.fixed:
            self.fix(box)
        self.bodies = dict(self.add(mover) for mover in scene.movers)

    def shape(self, body: Any, box: Box, sort: int) -> Any:
        x, y, width, height = box
        shape: Any
        if sort == MOVER and self.round:
            shape = pymunk.Circle(body, width / 2, (width / 2, height / 2))
        else:
            shape = pymunk.Poly.create_box_bb(body, pymunk.BB(x, y, x + width, y + height))
        shape.elasticity, shape.collision_type = self.elasticity, sort
        shape.filter = pymunk.ShapeFilter(group=sort)
        return shape

    def fix(self, box: Box) -> None:
        self.space.add(self.shape(self.space.static_body, box, FIXED))

    def add(self, mover: Mover) -> tuple[Any, Any]:
        body = pymunk.Body(1, math.inf)
        body.position, body.velocity = mover[:2], mover[2:]
        shape = self.shape(body, (0, 0, self.size, self.size), MOVER)
        self.space.add(body, shape)
        return body, shape

    def step(self) -> None:
        self.space.step(DT)

    def read(self) -> Reading:
        return {body: (*body.position, *body.velocity) for body in self.bodies}

    def wrap(self) -> None:
        side, size = self.scene.width, self.size
        for body in self.bodies:
            x, y = body.position
            if not (-size <= x <= side and -size <= y <= side):
                body.position = [-size if at > side else side if at < -size else at for at in (x, y)]


class Swarm(Space):
    size, elasticity = BOX, 1.0

    def __init__(self, scene: Scene) -> None:
        self.cell = 16 if len(scene.movers) > 100 else 0
        super().__init__(scene)
        width, height = scene.width, scene.height
        for x in (-WALL, width):
            self.fix((x, -WALL, WALL, height + 2 * WALL))
        for y in (-WALL, height):
            self.fix((0, y, width, WALL))


class Crowd(Space):
    size, round, cell = WALKER, False, 64

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.speeds = {body: body.velocity.x for body in self.bodies}

    def assist(self) -> None:
        self.wrap()
        for body, speed in self.speeds.items():
            vx, vy = body.velocity
            if abs(vx) < 1 or vy > MAX_FALL:
                self.speeds[body] = -speed if abs(vx) < 1 else speed
                body.velocity = (self.speeds[body], min(vy, MAX_FALL))


class Bullets(Space):
    size, gravity = BULLET, 0.0

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.random = random.Random(0)
        self.spent: dict[Any, None] = {}
        self.space.on_collision(MOVER, FIXED, begin=self.hit)

    def hit(self, arbiter: Any, space: Any, data: Any) -> None:
        self.spent[arbiter.bodies[0]] = None

    def assist(self) -> None:
        self.wrap()
        for body in self.spent:
            self.space.remove(body, self.bodies.pop(body))
            self.bodies.update([self.add(new_bullet(self.random, self.scene.width))])
        self.spent.clear()
