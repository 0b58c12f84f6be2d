"""The horde in pygame-ce, and the maze in tcod and Arcade."""

import math
from collections import deque
from itertools import pairwise
from typing import Any

from .. import mazes
from ..mazes import CHASER, MAZE, MAZE_ENDS, SPACING, SPEED, TILE
from ..measure import Result
from ..scenes import DT


class Horde:
    """The flow field is made again only when the player changes cell. Each pair of neighbours is looked at once."""

    def __init__(self, count: int) -> None:
        import pygame

        rows, starts = mazes.horde(count)
        self.side, self.vector = len(rows), pygame.Vector2
        self.walls = [cell == "#" for row in rows for cell in row]
        self.centers = [
            self.vector((n % self.side + 0.5) * TILE, (n // self.side + 0.5) * TILE) for n in range(len(self.walls))
        ]
        self.neighbours = [() if wall else self._neighbours(cell) for cell, wall in enumerate(self.walls)]
        self.chasers = [self.vector(start) for start in starts]
        self.goal = -1
        self.flow: list[Any] = []

    def _neighbours(self, cell: int) -> tuple[int, ...]:
        walls, side = self.walls, self.side
        straight = [cell + step for step in (1, -1, side, -side) if not walls[cell + step]]
        pairs = ((x, y) for x in (1, -1) for y in (side, -side))
        return (*straight, *(cell + x + y for x, y in pairs if not any(walls[cell + n] for n in (x, y, x + y))))

    def _fill(self) -> None:
        flow: list[Any] = [None] * len(self.walls)
        flow[self.goal], queue, neighbours, centers = (
            self.centers[self.goal],
            deque([self.goal]),
            self.neighbours,
            self.centers,
        )
        while queue:
            cell = queue.popleft()
            for other in neighbours[cell]:
                if flow[other] is None:
                    flow[other] = centers[cell]
                    queue.append(other)
        self.flow = flow

    def step(self, player: mazes.Point) -> None:
        side, walls, reach = self.side, self.walls, CHASER / 2
        if (goal := int(player[1] // TILE) * side + int(player[0] // TILE)) != self.goal:
            self.goal = goal
            self._fill()
        flow, grid = self.flow, dict[int, list[tuple[Any, Any]]]()
        flow[goal] = self.vector(player)
        for chaser in self.chasers:
            cell = int(chaser.y // TILE) * side + int(chaser.x // TILE)
            grid.setdefault(cell, []).append((chaser, chaser.move_towards(flow[cell], SPEED * DT)))
        for cell, members in grid.items():
            others = members[:]
            for beside in (cell + 1, cell + side - 1, cell + side, cell + side + 1):
                if beside in grid:
                    others += grid[beside]
            for index, (chaser, to) in enumerate(members, 1):
                for other, other_to in others[index:]:
                    if 0 < (squared := chaser.distance_squared_to(other)) < SPACING * SPACING:
                        push = (chaser - other) * (0.2 * (SPACING / math.sqrt(squared) - 1))
                        to.update(to + push)
                        other_to.update(other_to - push)
        for members in grid.values():
            for chaser, (x, y) in members:
                old_x, old_y = chaser
                edge = int((x + reach if x > old_x else x - reach) // TILE)
                if (
                    walls[int((old_y - reach) // TILE) * side + edge]
                    or walls[int((old_y + reach) // TILE) * side + edge]
                ):
                    x = old_x
                edge = int((y + reach if y > old_y else y - reach) // TILE) * side
                if walls[edge + int((x - reach) // TILE)] or walls[edge + int((x + reach) // TILE)]:
                    y = old_y
                chaser.update(x, y)


def pygame_horde(count: int) -> Result:
    horde = Horde(count)
    return mazes.time_horde(count, horde.step, lambda: [tuple(chaser) for chaser in horde.chasers])


def tcod_route(gaps: float = 0) -> Result:
    """The faster of its two interfaces."""
    import numpy as np
    import tcod.path

    rows, (start, end) = mazes.maze(gaps), MAZE_ENDS
    cost = np.array([[cell != "#" for cell in row] for row in rows], np.int8).T.copy()
    graph, old = tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0), tcod.path.AStar(cost, diagonal=0)

    def find() -> Any:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(end).tolist()

    results = [mazes.time_route(each, rows) for each in (find, lambda: old.get_path(*start, *end))]
    return min(results, key=lambda result: result["ms"])


def arcade_route() -> Result:
    """Its search gives up after 500 cells, so the way is asked for in the longest legs that it can manage."""
    import pyglet

    pyglet.options["shadow_window"] = False
    import arcade

    rows, walls = mazes.maze(), arcade.SpriteList(use_spatial_hash=True, lazy=True)
    for x, y in ((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"):
        walls.append(arcade.SpriteSolidColor(TILE, TILE, x * TILE, y * TILE))
    size = (MAZE - 1) * TILE
    barriers = arcade.AStarBarrierList(arcade.SpriteSolidColor(CHASER, CHASER), walls, TILE, 0, size, 0, size)
    first, last = (mazes.distances(rows, end) for end in MAZE_ENDS)
    cells = sorted((cell for cell in first if first[cell] + last[cell] == last[MAZE_ENDS[0]]), key=first.__getitem__)
    way = [(x * TILE, y * TILE) for x, y in cells]

    def leg(start: int, end: int) -> Any:
        return arcade.astar_calculate_path(way[start], way[end], barriers, diagonal_movement=False)

    stops = [0]
    while stops[-1] < len(way) - 1:
        ends = (min(len(way) - 1, stops[-1] + (400 >> halvings)) for halvings in range(9))
        stops.append(next(end for end in ends if leg(stops[-1], end)))
    return mazes.time_route(lambda: [point for pair in pairwise(stops) for point in leg(*pair)], rows, TILE, 0, 3)
