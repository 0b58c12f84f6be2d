"""Random play: actions held for a while, as a player would hold them."""

from collections.abc import Iterator
from random import Random

from tumble.core.basics import Position
from tumble.core.input import Event, click_events, drag_events
from tumble.testing.solver.survey import Survey
from tumble.ui.focus import focusable
from tumble.ui.text_input import TextInput
from tumble.world.world import World

_SECONDS = (0.03, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4)
_PRESS_CHANCES = (0.0, 0.0, 0.25, 0.5, 0.7)
"""The chance that a button is down in each move. One is drawn for each button in each try."""
_TO_JUMP = (0.0, 0.3, 0.5, 0.7, 0.9, 1.0)
_NAME = "Ada"
"""What it types."""
KEEP_GOING = 0.85
WAIT_FIRST = 0.15


def moves(world: World, survey: Survey, random: Random) -> Iterator[tuple[list[Event], int]]:
    """Endless moves from the present state: the events that begin each, and its length in ticks."""
    buttons = {
        name: random.choice(_TO_JUMP if name in survey.jumps else _PRESS_CHANCES)
        for name in survey.actions
        if all(name not in axis for axis in survey.axes)
    }
    ways = [_way(axis, random) for axis in survey.axes]
    if random.random() < WAIT_FIRST:
        yield _switch(world, [], random), round(random.uniform(0.2, 2.0) * world.tick_rate) + 1
    while True:
        held = [*filter(None, ways), *(name for name, chance in buttons.items() if random.random() < chance)]
        events = _switch(world, held, random, again=[name for name in held if name in buttons])
        yield [*events, *_pointing(world, survey, random)], max(1, round(random.choice(_SECONDS) * world.tick_rate))
        ways = [w if random.random() < KEEP_GOING else _way(a, random) for w, a in zip(ways, survey.axes, strict=True)]


def answer(world: World, random: Random) -> list[Event]:
    """What takes an open dialogue on."""
    return [("answer", random.choice([*world.dialogue.choices] or [None]), None)] if world.dialogue else []


def _way(axis: tuple[str, ...], random: Random) -> str | None:
    return random.choice([*axis, *axis, None])


def _switch(world: World, held: list[str], random: Random, again: list[str] | None = None) -> list[Event]:
    """The events that leave just these down. Those in `again` may be let go and pressed anew."""
    wanted = [world.input.source(name) for name in held]
    anew = [world.input.source(name) for name in again or () if random.random() < 0.5]
    kept = [source for source in wanted if source in world.input.down and source not in anew]
    releases = [(*source, False) for source in sorted(world.input.down) if source not in kept]
    return [*releases, *((*source, True) for source in wanted if source not in kept)]


def _pointing(world: World, survey: Survey, random: Random) -> Iterator[Event]:
    if survey.points:
        (left, top), (width, height) = world.level.origin, world.level.size
        yield ("point", left + float(random.randint(0, int(width))), top + float(random.randint(0, int(height))))
    if survey.clicks and random.random() < 0.5 and (targets := world.tagged(random.choice(survey.clicks))):
        target = random.choice(targets)
        if Position in target:
            yield from click_events(*world.shown_at(target))
    if survey.drops and random.random() < 0.5:
        groups = [[each for each in world.tagged(who) if Position in each] for who in random.choice(survey.drops)]
        if all(groups):
            (x, y), (to_x, to_y) = (world.shown_at(random.choice(group)) for group in groups)
            yield from drag_events((x, y), (to_x, to_y))
    if survey.widgets and random.random() < 0.5 and (widgets := focusable(world)):
        widget = random.choice(widgets)
        yield from click_events(*world.shown_at(widget))
        if TextInput in widget:
            yield from (("edit", _NAME, len(_NAME)), ("key", "enter", True), ("key", "enter", False))
