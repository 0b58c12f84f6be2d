"""The horde and the maze, as a level and a call."""

from collections.abc import Sequence
from typing import Any

from .. import mazes
from ..mazes import CHASER, TILE
from ..measure import Result
from .files import Level, load


def _level(rows: Sequence[str], **prefabs: Any) -> Level:
    return {
        "size": [len(rows) * TILE] * 2,
        "prefabs": {"wall": {"hitbox": [TILE, TILE], "solid": True}, **prefabs},
        "map": {"tile": TILE, "legend": {"#": "wall"}, "rows": rows},
    }


def horde(count: int) -> Result:
    (rows, starts), box = mazes.horde(count), {"hitbox": [CHASER, CHASER], "anchor": "center"}
    slime = box | {"body": "slide", "chase": {"who": "player", "speed": mazes.SPEED}, "spacing": mazes.SPACING}
    world = load(_level(rows, slime=slime) | {"entities": [box | {"name": "player"}]})
    world.spawn_many("slime", starts)
    player = world["player"]

    def step(spot: mazes.Point) -> None:
        player.position = spot
        world.step()

    return mazes.time_horde(count, step, lambda: [tuple(each.position) for each in world.tagged("slime")])


def route(gaps: float = 0) -> Result:
    rows = mazes.maze(gaps)
    world, (start, end) = load(_level(rows)), (((x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in mazes.MAZE_ENDS)
    return mazes.time_route(lambda: world.route(start, end, size=(CHASER, CHASER)), rows, TILE, 0.5)
