"""A game as a player meets it: the clock, input and overlays. It knows nothing of pyglet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager

from tumble.core.box import Rect
from tumble.core.clock import Accumulator
from tumble.core.input import printable
from tumble.core.keys import FUNCTION_KEYS
from tumble.core.store import Records
from tumble.render.canvas import Canvas, Point
from tumble.render.scene import Scene, projection_for
from tumble.ui.editing import EDITING_KEYS
from tumble.ui.focus import use_of
from tumble.ui.game_keys import keys_used
from tumble.ui.navigation import DIRECTIONS, KeyRepeat
from tumble.window.controls import stand_in
from tumble.world.world import World


class Overlay:
    """Override what you need. Later overlays draw in front, and hear of input first."""

    modal = False
    """While true, the game stands still, and neither it nor the overlays behind get any input."""
    for_author = False
    """An export leaves it out."""
    hints: Mapping[str, str] = {}
    """Its keys and what each does, for the pause screen. They give way to a level that uses them."""

    def start(self, app: App) -> None:
        """Called when it is added. The world has already started from the save."""

    def update(self, app: App, seconds: float) -> None:
        """Called in every frame, paused or not, before that frame's ticks."""

    def draw(self, app: App, canvas: Canvas) -> None:
        """Called in every frame, after the game is drawn."""

    def key(self, app: App, key: str) -> bool:
        """A key, a button, "wheel_up" or "wheel_down" was pressed. Return True to keep it from the game.

        `app.down` holds the keys that are still down, and `app.pointer` says where a click was.
        """
        return False

    def point(self, app: App) -> None:
        """The pointer has moved."""

    def failed(self, app: App, error: Exception) -> bool:
        """A tick, or drawing the world, raised this. Return True to keep the window open."""
        return False

    def reloaded(self, app: App) -> None:
        """An edited level has taken the place of the one being played, with new entities."""

    def hidden(self, app: App) -> None:
        """A browser has hidden the game's page, and may now close it with no more notice."""

    def close(self, app: App) -> None:
        """Called when the game ends, even by an exception."""


class App:
    def __init__(self, world: World, overlays: Iterable[Overlay] = (), live: bool = True) -> None:
        self.world = world
        """An overlay may put another in its place."""
        self.live = live
        """Whether the player's input reaches the world. It does not during a replay."""
        self.time_scale = 1.0
        """0.25 is slow motion. At 0 the game stands still on its latest tick."""
        self.volume = 1.0
        self.fullscreen = False
        self.done = False
        self.next: Callable[[], App] | None = None
        """Makes what the window shows once this is done. With none, the window closes."""
        self.down: set[str] = set()
        """The keys that are physically down."""
        self.pointer: Point | None = None
        """In the level's window pixels."""
        self.overlays: list[Overlay] = []
        self._clock = Accumulator()
        self._alpha = 1.0
        self._sent: dict[str, str] = {}
        """For each key that is down, the key that the world was told of."""
        self._pointed: Point | None = None
        self._repeat = KeyRepeat()
        self._muted = False
        """Whether an overlay took the latest key, so that what the key types is not the game's either."""
        for overlay in overlays:
            self.add(overlay)

    def add(self, overlay: Overlay) -> None:
        self.overlays.append(overlay)
        if overlay.modal:
            self._let_go(list(self._sent))
        overlay.start(self)

    def remove(self, overlay: Overlay) -> None:
        self.overlays.remove(overlay)

    @property
    def paused(self) -> bool:
        return any(overlay.modal for overlay in self.overlays)

    def is_free(self, key: str) -> bool:
        """Whether the level leaves this key to the engine."""
        if not self.live:
            return True
        # A player who is typing can still reach the inspector and full screen.
        return key not in keys_used(self.world) and (self.paused or key in FUNCTION_KEYS or not use_of(self.world, key))

    def _listeners(self) -> Iterator[Overlay]:
        for overlay in self.overlays[::-1]:
            modal = overlay.modal
            yield overlay
            if modal:
                return

    def press(self, key: str) -> None:
        self.down.add(key)
        paused, self._muted = self.paused, True
        if key == "f11" and self.is_free(key):
            self.fullscreen = not self.fullscreen
            return
        for overlay in self._listeners():
            if (key not in overlay.hints or self.is_free(key)) and overlay.key(self, key):
                return
        self._muted = paused
        if paused or not self.live or key.startswith("wheel") or key in self._sent:
            return
        use = use_of(self.world, key)
        sent = key if use else stand_in(self.world, key)
        if use in DIRECTIONS or (use == "edit" and key in EDITING_KEYS):
            self._repeat.start(key)
        if sent not in self._sent.values():
            self.world.send(("key", sent, True))
        self._sent[key] = sent
        if key == "mouse_left" and self.pointer and self._inside(*self.pointer):
            self.world.send(("click", *self.world.view.to_level(*self.pointer)))

    def release(self, key: str) -> None:
        self.down.discard(key)
        self._muted = False
        if key == "mouse_left" and key in self._sent:
            self._send_pointer()
        self._let_go([key])

    def type(self, text: str) -> None:
        """Text from the keyboard's layout or an input method."""
        if self.live and not (self.paused or self._muted):
            self.world.type(printable(text))

    def edit(self, text: str, caret: int) -> None:
        """For a host that does the editing: what the text input with the focus now holds."""
        if self.live and not self.paused:
            self.world.send(("edit", printable(text), len(printable(text[:caret]))))

    def release_all(self) -> None:
        """For when the focus goes, since no releases will come."""
        self.down.clear()
        self._let_go(list(self._sent))

    def resync(self) -> None:
        """Tells a world that has been rewound or replaced which keys are down now."""
        keys, self._pointed = self.world.input, None
        down = dict.fromkeys((key for sort, key in keys.down if sort == "key"), True)
        down |= {key: state for sort, key, state in keys.waiting if sort == "key"}
        for key in sorted({key for key in down if down[key]} ^ {*self._sent.values()}):
            self.world.send(("key", key, not down.get(key)))

    def _let_go(self, keys: list[str]) -> None:
        for key in keys:
            sent = self._sent.pop(key, None)
            if sent and sent not in self._sent.values():
                self.world.send(("key", sent, False))

    def _inside(self, x: float, y: float) -> bool:
        width, height = self.world.view.window_size
        return 0 <= x <= width and 0 <= y <= height

    def point(self, x: float, y: float) -> None:
        self.pointer = (x, y)
        for overlay in self._listeners():
            overlay.point(self)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """For running the game's own code: the overlays get the first chance at an error."""
        try:
            yield
        except Exception as error:
            if not any(overlay.failed(self, error) for overlay in self.overlays[::-1]):
                raise

    def _send_pointer(self) -> None:
        if self.live and self.pointer and (place := self.world.view.to_level(*self.pointer)) != self._pointed:
            self._pointed = place
            self.world.send(("point", *place))

    def step(self) -> None:
        """Runs one tick. The pointer goes first, since the camera may have moved under a still mouse."""
        self._send_pointer()
        with self.guarded():
            self.world.step()

    def update(self, seconds: float) -> None:
        """Plays a frame that took this long."""
        for overlay in self.overlays[:]:
            overlay.update(self, seconds)
        if self.paused or not self.time_scale:
            self._alpha = 1.0
            return
        if self._repeat.is_due(self._sent, seconds) and use_of(self.world, key := self._repeat.key):
            for down in (False, True):
                self.world.send(("key", key, down))
        for _ in range(self._clock.ticks_due(seconds * self.time_scale, self.world.tick_rate)):
            if self.time_scale and not (self.paused or self.done):
                self.step()
        self._alpha = self._clock.fraction

    def draw(self, scene: Scene, size: tuple[int, int], room: Rect | None = None) -> list[Records]:
        """The quads of the world and of the overlays, for a picture of this many pixels. `room` is the Canvas's."""
        projection, layers = projection_for(self.world, size, self._alpha), []
        with self.guarded():
            layers.append(scene.quads(self.world, projection))
        canvas = Canvas(scene.art, projection, projection.hud_scale, room=room)
        for overlay in self.overlays[:]:
            overlay.draw(self, canvas)
        return [*layers, canvas.quads()]

    def close(self) -> None:
        # One that fails must not cost the player another's save or recording.
        with ExitStack() as stack:
            for overlay in self.overlays:
                stack.callback(overlay.close, self)
