"""Turns gamepads into keys such as pad1_a."""

from collections.abc import Callable, Hashable

MOST_PADS = 4
PUSHED, LET_GO = 0.5, 0.35
"""How far a stick or trigger goes to count as pressed, and comes back to count as released."""


class Pads:
    """A pad takes the lowest free number when it is plugged in."""

    def __init__(self, changed: Callable[[str, bool], object]) -> None:
        self._changed = changed
        self._numbers: dict[Hashable, int] = {}
        self._down: set[tuple[str, str]] = set()
        """Each a key and the control that holds it, since the stick and the d-pad share keys."""

    def has_room_for(self, pad: Hashable) -> bool:
        return len(self._numbers) < MOST_PADS and pad not in self._numbers

    def connect(self, pad: Hashable) -> None:
        self._numbers[pad] = min({*range(1, MOST_PADS + 1)} - {*self._numbers.values()})

    def disconnect(self, pad: Hashable) -> bool:
        """Returns whether it was connected."""
        if pad not in self._numbers:
            return False
        for key, control in sorted(self._down):
            if key.startswith(f"pad{self._numbers[pad]}"):
                self.push(pad, key[5:], control, 0)
        del self._numbers[pad]
        return True

    def push(self, pad: Hashable, button: str | None, control: str, amount: float) -> None:
        if button is None or pad not in self._numbers:
            return
        key = f"pad{self._numbers[pad]}_{button}"
        was = any(held == key for held, _ in self._down)
        if amount >= PUSHED:
            self._down.add((key, control))
        elif amount <= LET_GO:
            self._down.discard((key, control))
        if any(held == key for held, _ in self._down) != was:
            self._changed(key, not was)

    def steer(self, pad: Hashable, control: str, x: float, up: float) -> None:
        for button, amount in (("left", -x), ("right", x), ("up", up), ("down", -up)):
            self.push(pad, button, control, amount)
