"""Listens to the gamepads that pyglet finds."""

from typing import Any

from tumble.window.pads import Pads

_BUTTONS = {"leftshoulder": "l1", "rightshoulder": "r1", "lefttrigger": "l2", "righttrigger": "r2"}
_BUTTONS |= {name: name for name in ("a", "b", "x", "y", "start", "back")}


class Gamepads(Pads):
    """Its `on_` methods are pyglet's events."""

    _manager: Any = None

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
        if self.has_room_for(controller):
            try:
                controller.open()
            # Each platform has errors of its own for a pad that is busy, forbidden or already gone.
            except Exception:
                return
            self.connect(controller)
            controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        if self.disconnect(controller):
            controller.remove_handlers(self)

    def on_button_press(self, controller: Any, button: str) -> None:
        self.push(controller, _BUTTONS.get(button), "button", 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self.push(controller, _BUTTONS.get(button), "button", 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self.push(controller, _BUTTONS.get(trigger), "trigger", value)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self.steer(controller, "dpad", *vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self.steer(controller, "stick", *vector)
