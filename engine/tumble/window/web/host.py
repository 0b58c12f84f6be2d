"""Puts an App on the page."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

import tumble_page
from pyodide.ffi import create_proxy

from tumble.levels.report import describe
from tumble.render.scene import Scene
from tumble.window.app import App
from tumble.window.key_labels import keyboard_layout
from tumble.window.menus.pause import PauseMenu
from tumble.window.mixer import Mixer
from tumble.window.viewport import letterbox
from tumble.window.web import keyboard, speaker
from tumble.window.web.gamepads import Gamepads
from tumble.window.web.painter import Painter
from tumble.window.web.text_input import typing_in
from tumble.window.web.touch import touch_controls

_CONTROLS_EVERY = 0.25
"""Seconds between looks at which on-screen controls the game needs."""
before_closing: list[Callable[[], None]] = []
"""Called whenever the page may be about to go."""


class Playing(BaseException):
    """Unwinds the program that called `play`, since a page can run frames only once Python has returned to it."""


class Host:
    """Its `on_` methods are the page's events."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._scene, self._painter = Scene(), Painter()
        self._mixer, self._pads = Mixer(speaker.start), Gamepads(self.on_press)
        self._typed: dict[str, str] = {}
        self._room = (1, 1)
        self._typing: object = None
        """What the page was last told of the text input with the focus."""
        self._title, self._fullscreen = "", False
        self._controls, self._controls_due = "", 0.0

    def run(self) -> NoReturn:
        tumble_page.play(create_proxy(self._send), create_proxy(self))
        raise Playing

    def _send(self, event: str, *arguments: Any) -> object:
        try:
            with keyboard_layout(lambda key: self._typed.get(key, "")):
                return getattr(self, f"on_{event}")(*arguments)
        except SystemExit:
            self.app.done = True
        except Exception as error:
            tumble_page.status.fail(describe(error))
            # The first error is the one to show.
            with suppress(Exception):
                self._close()
        return None

    def _close(self) -> None:
        self._mixer.close()
        self.app.close()
        for action in before_closing:
            action()

    def on_frame(self, seconds: float, width: int, height: int, touching: bool) -> None:
        app, self._room = self.app, (width, height)
        if not app.done:
            app.update(seconds)
        if app.done:
            self._close()
            tumble_page.status.end()
            return
        self._follow()
        viewport = letterbox(app.world.view.window_size, self._room)
        left, top = viewport[0], height - viewport[1] - viewport[3]
        # On an upright phone the picture is a strip, in which a menu would be too small to tap.
        room = (-left, -top, width, height) if touching and app.paused else None
        layers = app.draw(self._scene, viewport[2:], room)
        over = layers.pop() if room else None
        self._painter.paint(viewport, app.world.level.background, layers, self._scene.art.atlas)
        if over is not None:
            self._painter.paint_over(self._room, over, (left, top), self._scene.art.atlas)
        self._mixer.update(app.world, app.volume)
        # Until a tick has taken the latest edit, the page knows better than the world.
        typing = typing_in(app, self._room)
        if typing != self._typing and all(event[0] != "edit" for event in app.world.input.waiting):
            self._typing = typing
            tumble_page.typing.show(json.dumps(typing))
        self._controls_due -= seconds
        if touching and self._controls_due <= 0:
            self._controls_due = _CONTROLS_EVERY
            if (controls := json.dumps(touch_controls(app))) != self._controls:
                self._controls = controls
                tumble_page.controls.arrange(controls)

    def _follow(self) -> None:
        if self._title != self.app.world.level.title:
            self._title = self.app.world.level.title
            tumble_page.screen.setTitle(self._title)
        if self._fullscreen != self.app.fullscreen:
            self._fullscreen = self.app.fullscreen
            tumble_page.screen.setFullscreen(self._fullscreen)

    def on_fullscreen(self, fullscreen: bool) -> None:
        self._fullscreen = self.app.fullscreen = fullscreen

    def on_restored(self) -> None:
        """The browser had taken WebGL away, and every texture with it."""
        self._scene, self._painter = Scene(), Painter()

    def on_hidden(self) -> None:
        self.app.release_all()
        for overlay in self.app.overlays[:]:
            overlay.hidden(self.app)
        for action in before_closing:
            action()

    def on_blur(self) -> None:
        self.app.release_all()

    def on_press(self, key: str, down: bool) -> None:
        paused = self.app.paused
        (self.app.press if down else self.app.release)(key)
        if self.app.paused != paused:
            self._controls_due = 0.0

    def on_label(self, code: str, typed: str) -> None:
        if code in keyboard.KEYS:
            self._typed[keyboard.KEYS[code]] = typed

    def on_key(self, code: str, down: bool, repeat: bool, modified: bool) -> bool:
        """Returns whether to keep the key from the browser."""
        if (key := keyboard.KEYS.get(code)) is None:
            return False
        if not repeat:
            self.on_press(key, down)
        return keyboard.is_kept(self.app, key, modified)

    def on_text(self, text: str) -> None:
        self.app.type(text)

    def on_edit(self, text: str, caret: int) -> None:
        if self.app.world.typing != (text, caret) or self.app.world.input.waiting:
            self.app.edit(text, caret)
        # The world may refuse some of it, and the page must then be put right.
        self._typing = ""

    def on_point(self, x: float, y: float) -> None:
        """In the canvas's pixels, from its top left."""
        left, bottom, width, height = letterbox(self.app.world.view.window_size, self._room)
        across, down = self.app.world.view.window_size
        self.app.point((x - left) * across / width, (y - (self._room[1] - bottom - height)) * down / height)

    def on_menu(self) -> None:
        """The on-screen button that opens the pause menu, and goes back from any menu."""
        self._controls_due = 0.0
        if self.app.paused:
            self.app.press("escape")
            self.app.release("escape")
        else:
            self.app.add(PauseMenu())

    def on_pad(self, index: int, state: str) -> None:
        self._pads.update(index, json.loads(state))
