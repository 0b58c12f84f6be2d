"""Reads the Gamepad API's standard layout."""

from tumble.window.pads import Pads

_BUTTONS = ("a", "b", "x", "y", "l1", "r1", "l2", "r2", "back", "start", None, None, "up", "down", "left", "right")


class Gamepads(Pads):
    def update(self, index: int, state: list[list[float]] | None) -> None:
        """`state` has the values of the buttons and of the axes. It is None for a pad that has gone."""
        if state is None:
            self.disconnect(index)
            return
        if self.has_room_for(index):
            self.connect(index)
        buttons, (x, y, *_) = state[0], [*state[1], 0.0, 0.0]
        for button, amount in zip(_BUTTONS, buttons, strict=False):
            self.push(index, button, "button", amount)
        self.steer(index, "stick", x, -y)
