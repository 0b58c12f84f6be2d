"""Turns gamepads into keys such as pad1_a."""

from collections.abc import Callable
from typing import Any

MOST_PADS = 4
PUSHED, LET_GO = 0.5, 0.35
"""How far a stick or trigger goes to count as pressed, and comes back to count as released."""
_BUTTONS = {"leftshoulder": "l1", "rightshoulder": "r1", "lefttrigger": "l2", "righttrigger": "r2"}
_BUTTONS |= {name: name for name in ("a", "b", "x", "y", "start", "back")}


class Gamepads:
    """Its `on_` methods are pyglet's events. A pad takes the lowest free number when it is plugged in."""

    def __init__(self, changed: Callable[[str, bool], object]) -> None:
        self._changed = changed
        self._numbers: dict[Any, int] = {}
        self._down: set[tuple[str, str]] = set()
        """Each a key and the control that holds it, since the stick and the d-pad share keys."""
        self._manager: Any = None

    def watch(self) -> None:
        try:
            from pyglet.input import ControllerManager

            self._manager = ControllerManager()
            self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            controllers = self._manager.get_controllers()
        except (OSError, ImportError, AttributeError):
            return  # There is no folder of input devices, or no display.
        for controller in controllers:
            self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        free = [number for number in range(1, MOST_PADS + 1) if number not in self._numbers.values()]
        if free and controller not in self._numbers:
            try:
                controller.open()
            # Each platform has errors of its own for a pad that is busy, forbidden or already gone.
            except Exception:
                return
            self._numbers[controller] = free[0]
            controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._numbers:
            for key, control in sorted(self._down):
                if key.startswith(f"pad{self._numbers[controller]}"):
                    self._set(controller, key[5:], control, 0)
            controller.remove_handlers(self)
            del self._numbers[controller]

    def _set(self, controller: Any, button: str | None, control: str, amount: float) -> None:
        if button is None:
            return
        key = f"pad{self._numbers[controller]}_{button}"
        was = any(held == key for held, _ in self._down)
        if amount >= PUSHED:
            self._down.add((key, control))
        elif amount <= LET_GO:
            self._down.discard((key, control))
        if any(held == key for held, _ in self._down) != was:
            self._changed(key, not was)

    def _steer(self, controller: Any, control: str, x: float, up: float) -> None:
        for button, amount in (("left", -x), ("right", x), ("up", up), ("down", -up)):
            self._set(controller, button, control, amount)

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, _BUTTONS.get(button), "button", 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, _BUTTONS.get(button), "button", 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._set(controller, _BUTTONS.get(trigger), "trigger", value)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self._steer(controller, "dpad", *vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._steer(controller, "stick", *vector)
