"""The part of a world that has widgets: which has the focus, what is being dragged, and input by name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from tumble.core.basics import WIDGET, Position
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.input import Event, Source, click_events, drag_events, printable
from tumble.core.state import shared
from tumble.core.vector import Vec
from tumble.physics.world import Spot
from tumble.rules.rule import Rule
from tumble.ui.button import Button, ButtonState
from tumble.ui.dialogue import DialogueWorld
from tumble.ui.dragging import DRAGGABLE, FOLLOW_POINTER, Drag, Drop
from tumble.ui.editing import Line
from tumble.ui.text_input import TextInput
from tumble.visuals.areas import Point, shows
from tumble.visuals.look import LOOK


@dataclass(frozen=True)
class Interface:
    """Entities are held by id, and 0 is none."""

    focus: int = 0
    caret: int = 0
    appeared: tuple[int, ...] = ()
    """The widgets with `focus: true` that showed in the last tick."""
    pressed: int = 0
    """The button that was pressed last."""
    pressed_with: Source | None = None
    """What holds it down."""
    pressed_at: int = 0
    drag: Drag | None = None
    hovered: tuple[tuple[str, int], ...] = ()
    """For each name or tag that a rule waits for the pointer on, the one that it is on."""


UNUSED = Interface()
_PRESS_SHOWS = 0.1
"""Seconds, so that the quickest tap is seen."""


def mask_of(entity: Entity) -> int:
    """It leaves a tile in its grid."""
    table, row = entity.source
    return table.mask_at[row]


class _Level(Protocol):
    @property
    def rules(self) -> Sequence[Rule]: ...
    @property
    def font(self) -> str | None: ...


class InterfaceWorld(DialogueWorld):
    level: _Level
    interface: Interface = shared(UNUSED)

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.drops: list[Drop] = []
        """Those of the tick under way."""
        self.wanting_focus: tuple[object, list[int]] = (None, [])
        """The store's version and revision, and the rows that had `focus: true` then."""

    def note(self, **fields: Any) -> None:
        """Changes fields of `interface`."""
        self.interface = replace(self.interface, **fields)

    @property
    def focus(self) -> Entity | None:
        """The button or text input that keys go to. Set it to one, by name if you like, or to None."""
        entity = self.with_id(self.interface.focus) if self.interface.focus else None
        return entity if entity and (Button in entity or TextInput in entity) and self.shows(entity.row) else None

    @focus.setter
    def focus(self, who: Entity | str | None) -> None:
        entity = self[who] if isinstance(who, str) else who
        if entity and Button not in entity and TextInput not in entity:
            raise GameError(f"{entity!r} cannot have the focus, as it has no `button` or `text_input`")
        field = entity.get(TextInput) if entity else None
        self.note(focus=entity.id if entity else 0, caret=len(field.text(self.values)) if field else 0)

    @property
    def widgets_wait(self) -> bool:
        """Whether a dialogue or a cut-scene has the input."""
        return self.halted or (self.stepping and self.was_halted) or self.sequences.in_cutscene

    @property
    def typing(self) -> Line | None:
        """The text and the caret of the text input that has the focus."""
        if not (focus := self.focus) or TextInput not in focus or self.widgets_wait:
            return None
        text = focus[TextInput].text(self.values)
        return text, min(self.interface.caret, len(text))

    def shows(self, row: int) -> bool:
        return shows(self.store.mask_at[row], self.store.record(row, LOOK))

    def is_disabled(self, entity: Entity) -> bool:
        return entity.alive and Button in entity and not entity[Button].is_enabled(self.values)

    def reached(self, under: list[Entity], grabbing: bool = True) -> list[Entity]:
        """What is under the pointer, as far as the first widget, or with `grabbing`, the first draggable thing."""
        covers = WIDGET.bit | DRAGGABLE.bit * grabbing
        for count, entity in enumerate(under, 1):
            mask = mask_of(entity)
            if mask & covers and not mask & FOLLOW_POINTER.bit:
                return under[:count]
        return under

    def pointed_at(self, who: str | None = None) -> list[Entity]:
        """The widgets, and things with this name or tag, that the pointer reaches. What it carries is left out."""
        store, drag = self.store, self.interface.drag
        rows = [store.having(WIDGET.bit), store.having(DRAGGABLE.bit), *([store.matching(who)] if who else [])]
        under = self.pick(self.input.pointer, np.concatenate(rows))
        return self.reached([entity for entity in under if not drag or entity.id != drag.id], grabbing=not drag)

    def hovered(self, who: str) -> Entity | None:
        """The foremost thing with this name or tag under the pointer, unless a widget covers it."""
        return next((entity for entity in self.pointed_at(who) if entity.matches(who)), None)

    def button_state(self, entity_id: int, button: Button, pointed_at: int) -> ButtonState:
        state = self.interface
        if entity_id == state.pressed and (self.tick - state.pressed_at) * self.dt < _PRESS_SHOWS:
            return "pressed"
        if not button.is_enabled(self.values):
            return "disabled"
        if entity_id == state.pressed and state.pressed_with:
            return "pressed"
        return "hover" if entity_id in (pointed_at, state.focus) and not self.widgets_wait else "normal"

    @property
    def dragged(self) -> Entity | None:
        """What the pointer is carrying."""
        return self.with_id(drag.id) if (drag := self.interface.drag) else None

    def dropped(self, what: str, onto: str) -> list[tuple[Entity, Entity]]:
        """Each thing that was let go of in this tick, with what it was over."""
        drops = (drop for drop in self.drops if drop.entity.alive and drop.entity.matches(what))
        return [(drop.entity, target) for drop in drops if (target := drop.targets.front(onto))]

    def _aim(self, spot: Spot | float, y: float | None = None) -> Point:
        """The point of the level at which a player would find it."""
        if isinstance(spot, str | Entity):
            entity = self[spot] if isinstance(spot, str) else self.own(spot)
            if Position not in entity:
                raise GameError(f"{entity!r} has no position, so it cannot be pointed at")
            x, y = self.shown_at(entity)
            return x, y
        pair: Any = spot if y is None else (spot, y)
        if not isinstance(pair, Vec | Sequence | np.ndarray) or len(pair) != 2:
            raise GameError(f"{spot!r} is not a place. Give a name, an entity, or x and y.")
        return float(pair[0]), float(pair[1])

    def _send_all(self, events: list[Event]) -> None:
        for event in events:
            self.send(event)

    def point(self, x: Spot | float, y: float | None = None) -> None:
        """Moves the pointer to an entity, given by name if you like, or to a place in the level."""
        self.send(("point", *self._aim(x, y)))

    def click(self, x: Spot | float, y: float | None = None) -> None:
        """Clicks the left button on an entity, given by name if you like, or at a place in the level."""
        self._send_all(click_events(*self._aim(x, y)))

    def drag(self, what: Spot, to: Spot) -> None:
        """Presses the left button on one entity or place, and lets go of it on another."""
        self._send_all(drag_events(self._aim(what), self._aim(to)))

    def type(self, text: str) -> None:
        """Types some text. A line break in it is a tap of Enter."""
        if not isinstance(text, str):
            raise GameError(f"type takes text, not {text!r}")
        for number, line in enumerate(text.split("\n")):
            if number:
                self._send_all([("key", "enter", True), ("key", "enter", False)])
            if line := printable(line):
                self.send(("text", line, None))
