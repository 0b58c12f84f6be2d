"""Finds out how a level is played, from its components and rules and by trying each control."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

import numpy as np

from tumble.core.basics import POSITION
from tumble.gameplay.health import Health
from tumble.gameplay.jump import JUMP, Jump
from tumble.gameplay.move import MOVE, Move
from tumble.physics.boxes import boxes
from tumble.physics.components import GRAVITY, SOLID
from tumble.rules.events import CLICK, NONE, VAR
from tumble.rules.rule import subjects
from tumble.rules.touch_events import TOUCH, TOUCHING
from tumble.ui.button import Button
from tumble.ui.dialogue_deeds import Ask
from tumble.ui.events import DROP
from tumble.ui.game_keys import names_used
from tumble.ui.text_input import TextInput
from tumble.world.level import Level
from tumble.world.world import World

TRIAL = 24
"""Ticks for which each control is tried."""
MOST_PLAYERS = 4
Place = tuple[int, ...]
"""For each entity that the player steers: its column and row in a coarse grid, and 1 if it is in the air."""


def vars_tested(level: Level) -> set[str]:
    tests = [*(rule.condition for rule in level.rules if rule.condition), *subjects(level.rules, VAR)]
    asks = (deed.fields for rule in level.rules for deed in rule.all_deeds if isinstance(deed.fields, Ask))
    tests += [choice.condition for ask in asks for choice in ask.branches if choice.condition]
    return {name for test in tests for name in test}


class Survey:
    """What the search knows of one level. Making it leaves the world as it was."""

    def __init__(self, world: World, goal_vars: Iterable[str], actions: Iterable[str] | None) -> None:
        world.input.bind(world.input.controls)  # Forgets the keys that were asked about before now.
        self.world, self.level, self.start = world, world.level, world.snapshot()
        self._players: dict[str, None] = {}
        self._player_rows: list[int] = []
        self._seen: tuple[int, Hashable] = (-1, ())
        baseline, values = self._trial(lambda: None)
        self.actions = list(dict.fromkeys(names_used(world) if actions is None else actions))
        for name in self.actions:
            self._try(partial(world.press, name), baseline)
        self.points = bool(self.level.systems and actions is None and self._try(partial(world.point, 1, 1), baseline))
        world.restore(self.start)

        rules = self.level.rules
        self.clicks = subjects(rules, CLICK) if actions is None else []
        self.drops = subjects(rules, DROP) if actions is None else []
        self.widgets = actions is None and any(cls in world.store.objects for cls in (Button, TextInput))
        self.axes = self._axes()
        """Actions that cancel each other, so there is no use in holding both."""
        self.jumps = {jump.action for _, (jump,) in world.query(Jump)}
        self._counted = subjects(rules, NONE)
        self._touched = list(dict.fromkeys(who for pair in subjects(rules, TOUCH, TOUCHING) for who in pair))
        enabling = (button.enabled for _, (button,) in world.query(Button) if isinstance(button.enabled, dict))
        read = {*goal_vars, *vars_tested(self.level), *(name for test in enabling for name in test)}
        # A system may read any var. One that changes by itself is a clock, and would make every state look new.
        self._vars = [
            name
            for name, value in world.vars.items()
            if (name in read or self.level.systems) and isinstance(value, int | float | str)
            if len({repr(then.get(name)) for then in values}) <= 2
        ]
        rows = self._rows()
        sides = boxes(world.store, np.array(rows, np.int64))[:, 2:]
        self.cell = max(8.0, float(sides.max(axis=1).min()) if rows else 0.0, max(self.level.size) / 500)
        """Pixels a side."""

    def _trial(self, begin: Callable[[], None]) -> tuple[list[dict[int, complex]], list[dict[str, object]]]:
        """The positions and the vars after each tick, for as long as the level goes on."""
        world, store = self.world, self.world.store
        world.restore(self.start)
        begin()
        positions, values = [], []
        for _ in range(TRIAL):
            if world.dialogue:
                world.answer()
            world.step()
            if world.level is not self.level:
                break
            rows = store.having(POSITION.bit)
            positions.append(
                dict(zip(store.ids[rows].tolist(), store.positions.view(complex)[rows, 0].tolist(), strict=True))
            )
            values.append(dict(world.vars))
        return positions, values

    def _try(self, begin: Callable[[], None], baseline: list[dict[int, complex]]) -> bool:
        """Whether this input moves anything. Those that it moves first are the player's."""
        for usual, now in zip(baseline, self._trial(begin)[0], strict=False):
            if moved := [id for id, place in now.items() if usual.get(id, place) != place]:
                store = self.world.store
                self.world.restore(self.start)
                for row in (store.row_of[id] for id in moved[:MOST_PLAYERS] if id in store.row_of):
                    whos = [store.name_of[row]] if row in store.name_of else store.tags(row)
                    self._players |= dict.fromkeys(sorted(whos, key=self.world.count)[:1])
                return True
        return False

    def _axes(self) -> list[tuple[str, ...]]:
        pairs = [pair for _, (m,) in self.world.query(Move) for pair in ((m.left, m.right), (m.up, m.down))]
        axes = (tuple(name for name in pair if name and name in self.actions) for pair in pairs)
        return list(dict.fromkeys(filter(None, axes)))

    def _rows(self) -> list[int]:
        store = self.world.store
        found = [store.having(MOVE.bit), store.having(JUMP.bit), *map(store.matching, self._players)]
        return sorted({row for rows in found for row in rows[:MOST_PLAYERS].tolist()})[:MOST_PLAYERS]

    def health(self) -> float:
        """The points that the players have left."""
        table, values = self.world.store.objects.get(Health, {}), self.world.vars
        healths = [table[row] for row in self._player_rows if row in table]
        return float(sum(values[health.var] if health.var else health.points for health in healths))

    def observe(self) -> tuple[Hashable, Place]:
        """The facts that could open a new way, and where the player is."""
        world, store = self.world, self.world.store
        if self._seen[0] != store.version:
            self._player_rows = self._rows()
            counts = (len(store.having(SOLID)), *map(world.count, self._counted))
            self._seen = (store.version, (counts, *(len(store.matching(who)) > 0 for who in self._touched)))
        (left, top), (width, height) = self.level.origin, self.level.size
        place: Place = ()
        for row in self._player_rows:
            x, y = store.positions[row].tolist()
            # Clamped, or the space outside the level would give endless new places.
            x, y = max(left - 1, min(x, left + width)), max(top - 1, min(y, top + height))
            falls = bool(store.mask_at[row] & GRAVITY) and not store.entity(row).on_ground
            place += (int(x // self.cell), int(y // self.cell), falls)
        values = [world.vars.get(name) for name in self._vars]
        if self.widgets:
            values += [(world.shows(entity.row), world.is_disabled(entity)) for entity, _ in world.query(Button)]
        return (self._seen[1], *(v // 1 if isinstance(v, float) else str(v) for v in values)), place
