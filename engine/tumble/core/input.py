"""Keys, actions and the pointer, as the simulation sees them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Any

import numpy as np

from tumble.core.errors import NotFound, unknown
from tumble.core.keys import KEYS, key_named
from tumble.core.pools import Pool
from tumble.core.state import copied, set_defaults, shared
from tumble.kernels import Array

Event = tuple[Any, ...]
"""Everything that reaches a world from outside:

    ("key", key, down)   ("action", action, down)   ("point", x, y)   ("click", x, y)   ("answer", choice, None)
    ("text", typed, None)   ("edit", the whole text of the input with the focus, caret)
    ("bind", action, keys)   ("setting", name, value)   ("var", name, value)   ("restart", None, None)

The last four act at once, the others when the next tick starts.
"""
NOWHERE = (-10_000.0, -10_000.0)
HELD, PRESSED = 1, 2
ActionFlags = Array[np.uint8]
Source = tuple[str, str]
LEFT_BUTTON = ("key", "mouse_left")
_NOTHING: frozenset[Source] = frozenset()
_LINE_KEPT = 200
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(text: str) -> str:
    """Without controls, line breaks, and halves of UTF-16 pairs, which no file could hold."""
    return _NOT_TEXT.sub("", text)


def click_events(x: float, y: float) -> list[Event]:
    """What a short click of the real button sends."""
    return [("key", "mouse_left", True), ("click", float(x), float(y)), ("key", "mouse_left", False)]


def drag_events(start: tuple[float, float], end: tuple[float, float]) -> list[Event]:
    press, click, release = click_events(*start)
    return [press, click, ("point", float(end[0]), float(end[1])), release]


class Input:
    """Events wait here for a tick, so each press is seen by exactly one tick however frames fall."""

    waiting: list[Event] = copied()
    down: frozenset[Source] = shared(_NOTHING)
    held: frozenset[Source] = shared(_NOTHING)
    """What is down, and what went down and up again since the last tick."""
    pressed: frozenset[Source] = shared(_NOTHING)
    released: frozenset[Source] = shared(_NOTHING)
    pointer = shared(NOWHERE)
    pointer_before = shared(NOWHERE)
    clicks: tuple[tuple[float, float], ...] = shared(())
    answers: tuple[str | None, ...] = shared(())
    """To a dialogue: each is the label of a choice, or None."""
    typed = shared("")
    line = shared("")
    """The latest that has been typed, less what Backspace would have taken away."""
    events: tuple[Event, ...] = shared(())
    """This tick's, in order."""
    asked: dict[str, int] = copied()
    """The actions and keys that systems have looked at, each with the level's age when they last did."""
    text_asked = shared(-2)
    """The same, for `typed`."""

    def __init__(self) -> None:
        set_defaults(self)
        self.controls: dict[str, tuple[str, ...]] = {}
        self.waiting = []
        self.asked = {}
        self._sources: dict[str, frozenset[Source]] = {}
        self._numbers: dict[Source, list[int]] = {}
        self._pool: Pool | None = None
        self._flags = np.zeros(0, np.uint8)
        self._flags_for: frozenset[Source] | None = None

    def bind(self, controls: Mapping[str, tuple[str, ...]]) -> None:
        self.controls = dict(controls)
        self._sources, self._pool, self.asked, self.text_asked = {}, None, {}, -2

    def source(self, name: str) -> Source:
        """The action of this name, or else the key."""
        if name in self.controls:
            return ("action", name)
        if key := key_named(name):
            return ("key", key)
        raise NotFound(unknown("action or key", name, {*self.controls, *KEYS}))

    def sources(self, name: str) -> frozenset[Source]:
        """Whatever counts as this action or key."""
        return self._sources.get(name) or self._sources.setdefault(name, self._sources_of(name))

    def _sources_of(self, name: str) -> frozenset[Source]:
        return frozenset((self.source(name), *(("key", key) for key in self.controls.get(name, ()))))

    def flags(self, actions: Pool) -> ActionFlags:
        """HELD and PRESSED bits for each action in the pool. The array is used again when they change."""
        if actions is not self._pool or len(self._flags) < len(actions.values):
            self._pool, self._numbers, self._flags_for = actions, defaultdict(list), None
            self._flag_bytes = bytearray(len(actions.values))
            self._flags = np.frombuffer(self._flag_bytes, np.uint8)
            for number, name in enumerate(actions.values):
                for source in self._sources_of(name) if name in self.controls or name in KEYS else ():
                    self._numbers[source].append(number)
        if self._flags_for is not self.held:
            self._flags_for, flags = self.held, self._flag_bytes
            flags[:] = bytes(len(flags))
            for source in self.held:
                for number in self._numbers[source]:
                    flags[number] |= HELD | PRESSED if source in self.pressed else HELD
        return self._flags

    def withhold(self, sources: Set[Source], held: bool = True) -> None:
        """Hides this tick's presses from the game. With `held`, they count as up until they are pressed again."""
        if held:
            self.down, self.released = self.down - sources, self.released - sources
        self.pressed -= sources
        self.held = self.down | self.pressed

    def take(self, keys: Set[str], held: bool = True) -> bool:
        """Withholds the presses of these keys, or of their actions. Returns whether there were any."""
        taken = {
            (sort, name)
            for sort, name in self.pressed
            if not keys.isdisjoint(self.controls.get(name, ()) if sort == "action" else (name,))
        }
        if taken:
            self.withhold(taken, held)
        return bool(taken)

    def mute(self) -> None:
        """Hides this tick's keys and clicks from the game."""
        self.held = self.pressed = self.released = _NOTHING
        self.clicks, self.typed = (), ""

    def unmute(self) -> None:
        self.held = self.down | self.pressed

    def advance(self) -> None:
        """Starts a tick."""
        self.answers = ()
        self.pointer_before, self.typed = self.pointer, ""
        if not self.waiting:
            self.events = self.clicks = ()
            self.held, self.pressed, self.released = self.down, _NOTHING, _NOTHING
            return
        down, pressed, clicks, self.line = set(self.down), set(), [], self.line[-_LINE_KEPT:]
        for sort, first, second in self.waiting:
            if sort in ("point", "click"):
                self.pointer = (first, second)
                clicks += [self.pointer] if sort == "click" else []
            elif sort == "answer":
                self.answers += (first,)
            elif sort in ("text", "edit"):
                self.typed += first if sort == "text" else ""
                self.line += first if sort == "text" else ""
            elif not second:
                down.discard((sort, first))
                if sort == "action":
                    down -= {("key", key) for key in self.controls.get(first, ())}
            elif (sort, first) not in down:
                down.add((sort, first))
                pressed.add((sort, first))
                if first == "backspace":
                    self.line = self.line[:-1]
        self.events, self.waiting = tuple(self.waiting), []
        self.released = (self.down | pressed) - down
        self.down, self.pressed, self.clicks = frozenset(down), frozenset(pressed), tuple(clicks)
        self.held = self.down | self.pressed
