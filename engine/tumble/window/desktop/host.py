"""Puts an App in a pyglet window. Import it only once `display` has opened that window."""

import codecs
import gc
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import pyglet

from tumble.render.scene import Scene
from tumble.window.app import App
from tumble.window.desktop import keyboard
from tumble.window.desktop.audio import Audio
from tumble.window.desktop.display import system_for
from tumble.window.desktop.gamepads import Gamepads
from tumble.window.desktop.icon import Icon
from tumble.window.desktop.painter import Painter
from tumble.window.key_labels import keyboard_layout
from tumble.window.viewport import Viewport, letterbox

SCREEN_SHARE = 0.92
"""The most of the screen that a new window takes."""


class Host:
    """Its `on_` methods are pyglet's events."""

    def __init__(self, window: Any, app: App) -> None:
        self.window, self.app = window, app
        self._system = system_for(window)
        self._scene, self._painter = Scene(), Painter()
        self._pads = Gamepads(partial(self._guarded, self._on_pad))
        self._error: BaseException | None = None
        self._next_frame = partial(self._guarded, self._frame)
        self._audio: Audio | None = None
        self._size = (0, 0)
        self._halves = codecs.getincrementaldecoder("utf-16-le")("ignore")
        self._icon: tuple[str | None, str] | None = None
        mode = window.screen.get_mode()
        # A little faster than the screen, so that waiting for its refresh is what sets the pace.
        self._interval = 0.8 / max(60, getattr(mode, "rate", None) or 60)
        window.set_minimum_size(64, 64)

    def run(self) -> None:
        # Each step of closing runs, last first, even if another fails.
        with keyboard_layout(self._system.typed_by), ExitStack() as closing:
            closing.callback(lambda: self.app.close())
            closing.callback(gc.unfreeze)
            closing.callback(self.window.close)
            closing.callback(pyglet.clock.unschedule, self._next_frame)
            self._open()
            # After the first frame, as finding the devices can be slow.
            self._audio = Audio()
            closing.callback(self._audio.close)
            self._pads.watch()
            self._settle()
            pyglet.app.run(None)
            if self._error:
                raise self._error

    def _guarded(self, handler: Callable[..., object], *arguments: Any) -> object:
        """Keeps an error for `run` to raise. Windows and macOS call us through ctypes, which would swallow it."""
        if self._error:
            return True
        try:
            return handler(*arguments)
        except BaseException as error:
            self._error = error
            pyglet.app.exit()
            return True

    def _open(self) -> None:
        """Shows the first frame, and then loads whatever would otherwise stall play."""
        events = [name for name in dir(self) if name.startswith("on_")]
        self.window.push_handlers(**{name: partial(self._guarded, getattr(self, name)) for name in events})
        self._paint()
        self._system.show()
        self._draw()
        self._painter.warm_up(self._scene.art.atlas)

    def _settle(self) -> None:
        """Puts what has been loaded beyond the garbage collector, whose full pass would drop frames."""
        gc.freeze()
        gc.enable()
        pyglet.clock.tick()
        pyglet.clock.schedule_once(self._next_frame, 0)

    def _frame(self, seconds: float) -> None:
        pyglet.clock.schedule_once(self._next_frame, self._interval)
        app = self.app
        if not app.done:
            app.update(seconds)
        if not app.done:
            self._draw()
        elif app.next:
            app.close()
            gc.unfreeze()
            self.app = app.next()
            self.app.fullscreen = app.fullscreen
            self._draw()
            gc.collect()
            gc.freeze()
        else:
            pyglet.app.exit()
        if self._audio:
            self._audio.update(self.app.world, self.app.volume)

    def _follow(self) -> None:
        """Keeps the window as the app wants it. A `goto` may have changed the level's title and size."""
        window, world = self.window, self.app.world
        if window.caption != world.level.title:
            window.set_caption(world.level.title)
        if self._icon != (icon := (world.first_level.icon, world.first_level.title)):
            self._icon = icon
            window.set_icon(*(Icon(*icon, side) for side in self._system.ICON_SIDES))
        if window.fullscreen != self.app.fullscreen:
            self._system.set_fullscreen(self.app.fullscreen)
            self.on_deactivate()
        if self._size != world.view.window_size and not window.fullscreen:
            self._size = width, height = world.view.window_size
            screen = window.screen
            scale = min(self._system.scale, SCREEN_SHARE * screen.width / width, SCREEN_SHARE * screen.height / height)
            window.set_size(max(1, round(width * scale)), max(1, round(height * scale)))

    def _viewport(self) -> Viewport:
        return letterbox(self.app.world.view.window_size, self.window.get_framebuffer_size())

    def _draw(self) -> None:
        self._paint()
        self.window.flip()

    def _paint(self) -> None:
        self._follow()
        viewport = self._viewport()
        layers = self.app.draw(self._scene, viewport[2:])
        self.window.switch_to()
        self._painter.begin(viewport, self.app.world.level.background)
        for quads in layers:
            self._painter.draw(quads, self._scene.art.atlas)

    def _on_pad(self, key: str, down: bool) -> None:
        (self.app.press if down else self.app.release)(key)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol in keyboard.KEYS:
            self.app.press(keyboard.KEYS[symbol])
        return True  # Or pyglet closes the window on Escape.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in keyboard.KEYS:
            self.app.release(keyboard.KEYS[symbol])

    def on_text(self, text: str) -> None:
        # Windows sends a letter beyond U+FFFF as its two halves in UTF-16.
        self.app.type(self._halves.decode(text.encode("utf-16-le", "surrogatepass")))

    def on_deactivate(self) -> None:
        self._system.forget_keys()
        self.app.release_all()

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        left, bottom, width, height = self._viewport()
        across, down = self.app.world.view.window_size
        self.app.point((x - left) * across / width, (bottom + height - 1 - y) * down / height)

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        if button in keyboard.BUTTONS:
            self.app.press(keyboard.BUTTONS[button])

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in keyboard.BUTTONS:
            self.app.release(keyboard.BUTTONS[button])

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        if up:
            key = "wheel_up" if up > 0 else "wheel_down"
            self.app.press(key)
            self.app.release(key)

    def on_close(self) -> bool:
        self.app.done, self.app.next = True, None
        # After Ctrl-C on macOS, no further frame may come to see that the app is done.
        pyglet.app.exit()
        return True
