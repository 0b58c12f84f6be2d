"""A player for the adventure, who only looks at the world and presses keys."""

from collections import deque

import pytest

import tumble
from tumble import Solid, Vec
from tumble.testing import relaunch

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def beside(cell, way):
    return cell[0] + WAYS[way][0], cell[1] + WAYS[way][1]


def toward(offset):
    x, y = offset
    return ("right" if x > 0 else "left") if abs(x) > abs(y) else ("down" if y > 0 else "up")


def paths_from(start, is_free):
    """The ways to go to each cell that can be reached."""
    paths, queue = {start: ()}, deque([start])
    while queue:
        cell = queue.popleft()
        for way in WAYS:
            if (onward := beside(cell, way)) not in paths and is_free(onward):
                paths[onward] = (*paths[cell], way)
                queue.append(onward)
    return paths


class Pip:
    def __init__(self, world):
        self.world, self.keys, self.heard = world, set(), []

    @property
    def room(self):
        return self.world.level.path.stem

    def cell(self, what="player"):
        x, y = self.world.center(what)
        return int(x // 16), int(y // 16)

    def cells(self, tag):
        return frozenset(self.cell(each) for each in self.world.tagged(tag))

    def hold(self, *keys, ticks=1):
        for key in sorted(self.keys.symmetric_difference(keys)):
            (self.world.press if key in keys else self.world.release)(key)
        self.keys = set(keys)
        self.world.step(ticks)

    def read(self, *choices):
        """Turns the pages, giving these answers in order, and then the last that is offered."""
        choices = list(choices)
        while page := self.world.dialogue:
            self.heard.append(page.text)
            wanted = choices.pop(0) if page.choices and choices else ""
            self.world.answer([c for c in page.choices if c.startswith(wanted)][-1] if page.choices else None)
            self.hold()

    def watch(self, until):
        for _ in range(200):
            self.read()
            if until():
                return
            self.hold(ticks=10)
        pytest.fail("the scene did not end")

    def floor(self, *passable):
        """The cells with no door and nothing solid, but for these."""
        columns, rows = (int(side // 16) for side in self.world.level.size)

        def bars(thing):
            return (Solid in thing or "portal" in thing.tags) and not any(map(thing.matches, passable))

        every = ((x, y) for x in range(columns) for y in range(rows))
        return {(x, y) for x, y in every if not any(map(bars, self.world.in_box(16 * x + 2, 16 * y + 2, 12, 12)))}

    def strike(self, what):
        self.hold(toward(self.world.center(what) - self.world.center("player")))
        self.hold("swing", ticks=3)

    def step_to(self, cell):
        off = Vec(16 * cell[0] + 8, 16 * cell[1] + 8) - self.world.center("player")
        if off.length > 2:
            self.hold(toward(off), ticks=max(1, min(4, int(max(map(abs, off)) / 1.6))))
        return off.length <= 2

    def step_away(self, what):
        self.hold(toward(self.world.center("player") - self.world.center(what)), ticks=3)

    def go(self, who):
        """Walks onto it, or up to it if it is solid, cutting down what is in the way. A door ends the walk."""
        world, room, target = self.world, self.room, self.world.nearest("player", who)
        goal, floor = self.cell(target), self.floor("bush", "threshold")
        paths = paths_from(goal, floor.__contains__)
        for _ in range(3_000):
            self.read()
            if self.room != room or not target.alive:
                return self.hold()
            if "player" not in world:
                self.hold(ticks=10)
            elif foe := world.nearest("player", "danger", within=28):
                self.strike(foe)
            else:
                here = self.cell()
                ahead = min((here, *(beside(here, way) for way in WAYS)), key=lambda c: len(paths.get(c, floor)))
                if bushes := world.at_point(16 * ahead[0] + 8, 16 * ahead[1] + 8, "bush"):
                    self.strike(bushes[0])
                elif ahead == goal and Solid in target:
                    return self.hold(toward(world.center(target) - world.center("player")), ticks=12)
                elif self.step_to(ahead) and ahead == goal:
                    return self.hold()
        pytest.fail(f"Pip never got to {who}")

    def talk(self, who, *choices):
        self.go(who)
        self.press_talk(*choices)

    def press_talk(self, *choices):
        self.hold("talk")
        assert self.world.dialogue
        self.read(*choices)

    def leave(self, by, way=None):
        """Goes to an arrival point, and on through the door that lies this way from it."""
        room = self.room
        self.go(by)
        for _ in range(40):
            if self.room != room:
                return self.hold(ticks=20)
            self.hold(way, ticks=5)
        pytest.fail(f"there is no door {way} from {by}")

    def pushes(self, floor, here, crates):
        """Each push that can be made: the walk to it and its way, then where Pip and the crates are."""
        paths = paths_from(here, (floor - crates).__contains__)
        for stand, walk in paths.items():
            for way in WAYS:
                if (crate := beside(stand, way)) in crates and beside(crate, way) in floor - crates:
                    yield (walk, way), crate, crates - {crate} | {beside(crate, way)}

    def layouts(self):
        """Every state that a puzzle can be pushed into, with the fewest pushes that lead there."""
        floor, start = self.floor("crate"), (self.cell(), self.cells("crate"))
        found, queue = {start: ()}, deque([start])
        while queue:
            state = queue.popleft()
            for push, here, crates in self.pushes(floor, *state):
                if (here, crates) not in found:
                    found[here, crates] = (*found[state], push)
                    queue.append((here, crates))
        return found

    def push(self, pushes):
        for walk, way in pushes:
            for each in walk:
                cell = beside(self.cell(), each)
                assert any(self.step_to(cell) for _ in range(30))
            cell, before = beside(self.cell(), way), self.cells("crate")
            while self.cells("crate") == before:
                self.hold(way)
            self.hold(ticks=8)
            assert any(self.step_to(cell) for _ in range(30))

    def solve(self):
        plates = self.cells("plate")
        self.push(next(pushes for (_, crates), pushes in self.layouts().items() if crates == plates))
        self.watch(lambda: "gate" not in self.world)

    def quit_and_continue(self):
        self.hold()
        self.world = relaunch(self.world)
        self.world.load_game()
        self.hold(ticks=2)


@pytest.fixture
def pip():
    """At the start of the game, after Granny's speech."""
    player = Pip(tumble.load("adventure"))
    player.watch(lambda: any("Wick Trimmer" in text for text in player.heard))
    return player
