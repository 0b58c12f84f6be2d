"""Sparks, smoke and confetti. They are not entities, and nothing in the simulation depends on them."""

import math
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from tumble.core.basics import Position
from tumble.core.column import ColumnOf, column_of
from tumble.core.component import column
from tumble.core.input import HELD, ActionFlags
from tumble.core.store import Records, Rows
from tumble.core.values import WHITE, Action, Color, Duration, Length, Pair
from tumble.core.vector import Vec
from tumble.core.world import BaseWorld
from tumble.kernels import Array2D, helper, kernel
from tumble.physics.boxes import boxes
from tumble.physics.hud import ON_HUD
from tumble.visuals.look import LOOK, Look

MAX_PARTICLES = 65_536
"""Past this many, the oldest go early."""
PARTICLE = np.dtype(
    (
        np.record,
        [(name, "f8") for name in ("born", "x", "y")]
        + [(name, "f4") for name in ("life", "vx", "vy", "gravity", "size", "end_size")]
        + [(f"{name}_{channel}", "u1") for name in ("color", "end_color") for channel in "rgba"]
        + [("hud", "?")],
    )
)
"""A particle never changes: where it is, is a function of its age. `born` and `life` are in ticks."""


@column(bit=19)
class Particles:
    """Gives off a stream of round particles from the entity's centre. A rule's `burst` has the same fields."""

    NEEDS = (Position,)
    count: Annotated[float, Field(ge=0, le=MAX_PARTICLES)] = 20.0
    """How many a second, or how many in a burst."""
    color: Color = WHITE
    """Their colour at first."""
    end_color: Color = (0, 0, 0, 0)
    """The colour that they turn to as they fade. By default, the same."""
    size: Length = 5.0
    """Their diameter at first, in pixels."""
    end_size: Length = 0.0
    """Their diameter at the end."""
    speed: Length = 120.0
    """The speed of the fastest, in pixels a second."""
    angle: float = -90.0
    """Which way they go, in degrees. It turns with the entity's `look`."""
    spread: Length = 360.0
    """The width of the fan, in degrees."""
    gravity: float = 0.0
    """Pixels a second squared."""
    life: Duration = 0.5
    """How long the longest lasts."""
    offset: Pair = (0.0, 0.0)
    """From the entity's centre. It turns with the entity's `look`."""
    while_held: Action | None = None
    """Only while this action is held."""


PARTICLES = column_of(Particles)


@helper
def _noise(seed: int) -> float:
    """A repeatable number from 0 to 1 that takes nothing from the world's generator."""
    mixed = (seed & 0xFFFFFFF) * 48271 % 2147483647
    mixed = (mixed ^ (mixed >> 13)) * 69621 % 2147483647
    return (mixed ^ (mixed >> 11)) * 40692 % 2147483647 / 2147483647


@kernel
def _emit(
    rows: Rows,
    sources: tuple[ColumnOf[Particles], ColumnOf[Look], Rows, Array2D[np.float64], ActionFlags],
    share: float,
    ring: Annotated[Records, PARTICLE],
    made: int,
    figures: tuple[int, int, int],
) -> int:
    """Each row gives off this share of its count, from the middle of its box."""
    (sprays, looks, masks, places, actions), (now, rate, has_look) = sources, figures
    for index in range(len(rows)):
        spray = sprays[rows[index]]
        if spray.while_held and not actions[spray.while_held] & HELD:
            continue
        turn = math.radians(looks[rows[index]].angle) if masks[rows[index]] & has_look else 0.0
        x, y = places[index, 0] + places[index, 2] / 2, places[index, 1] + places[index, 3] / 2
        x += spray.offset_x * math.cos(turn) - spray.offset_y * math.sin(turn)
        y += spray.offset_x * math.sin(turn) + spray.offset_y * math.cos(turn)
        for _ in range(int(min(len(ring), spray.count * share) + _noise(now * 7919 + index))):
            new = ring[made % len(ring)]
            made += 1
            angle = turn + math.radians(spray.angle + spray.spread * (_noise(3 * made) - 0.5))
            speed = spray.speed * (0.3 + 0.7 * _noise(3 * made + 1))
            new.born, new.life = now, spray.life * rate * (0.6 + 0.4 * _noise(3 * made + 2))
            new.hud = masks[rows[index]] & ON_HUD != 0
            new.x, new.y, new.vx, new.vy = x, y, speed * math.cos(angle), speed * math.sin(angle)
            # Uncompiled, `.size` would be NumPy's own attribute.
            new.gravity, new["size"], new.end_size = spray.gravity, spray["size"], spray.end_size
            new.color_r, new.color_g, new.color_b = spray.color_r, spray.color_g, spray.color_b
            new.color_a, new.end_color_a = spray.color_a, 0
            new.end_color_r = spray.end_color_r if spray.end_color_a else spray.color_r
            new.end_color_g = spray.end_color_g if spray.end_color_a else spray.color_g
            new.end_color_b = spray.end_color_b if spray.end_color_a else spray.color_b
    return made


class ParticleBuffer:
    """The particles of a world."""

    def __init__(self) -> None:
        self.ring = np.zeros(0, PARTICLE)
        self.made = 0

    def copy_state(self, memo: object) -> None:
        """A snapshot holds no particles."""

    def restore_state(self, state: None, memo: object) -> None:
        self.made = 0

    @property
    def recent(self) -> Records:
        """Every particle that may still be alive."""
        return self.ring[: self.made]

    def _emit(self, world: BaseWorld, rows: Rows, sprays: Any, masks: Rows, places: Records, stream: bool) -> None:
        if not len(self.ring):
            self.ring = np.zeros(MAX_PARTICLES, PARTICLE)
        store = world.store
        sources = (sprays, store[Look], masks, places, world.action_flags())
        figures = (store.now, world.tick_rate, LOOK.bit if stream else 0)
        self.made = _emit(rows, sources, world.dt if stream else 1.0, self.ring, self.made, figures)

    def burst(self, world: BaseWorld, spray: Particles, point: Vec, hud: bool) -> None:
        sprays = np.array([PARTICLES.encode(spray, world.store.pools)], PARTICLES.dtype)
        masks, places = np.array([ON_HUD * hud], np.int64), np.array([[*point, 0.0, 0.0]], float)
        self._emit(world, np.zeros(1, np.int64), sprays, masks, places, stream=False)

    def stream(self, world: BaseWorld) -> None:
        rows = world.store.having(PARTICLES.bit)
        self._emit(world, rows, world.store[Particles], world.store.mask, boxes(world.store, rows), stream=True)
