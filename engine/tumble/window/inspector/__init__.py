"""The inspector: shows what the simulation sees, and pauses, slows and rewinds it."""

import numpy as np

from tumble.core.box import Rect
from tumble.core.entity import Entity
from tumble.render.canvas import Canvas, Point
from tumble.ui.navigation import REPEAT_AFTER
from tumble.window.app import App
from tumble.window.inspector import panels
from tumble.window.inspector.history import SECONDS, History
from tumble.window.inspector.marks import Marks, under
from tumble.window.inspector.panels import CARD_WIDTH, MARGIN, TIMES_WIDTH, Button
from tumble.window.inspector.readout import entity_lines, title_of, value_lines
from tumble.window.overlay import Overlay

SHOW, PAUSE, BACK, STEP, SLOW = KEYS = ("f1", "f2", "f3", "f4", "f5")
SPEEDS = (1.0, 0.25, 0.1)
AVERAGE_OVER = 0.5
"""Seconds."""


def _holds(box: Rect, point: Point) -> bool:
    return 0 <= point[0] - box[0] <= box[2] and 0 <= point[1] - box[1] <= box[3]


class Inspector(Overlay):
    """It keeps its history while hidden too, so that what has just gone wrong can be rewound."""

    for_author = True

    def __init__(self) -> None:
        self.hints = {SHOW: "Inspector"}
        self.open = self.paused = False
        self.speed = SPEEDS[0]
        self.selected: Entity | None = None
        self._name = ""
        """The selected entity's name, to find it by after a reload."""
        self.times: dict[str, float] = {}
        """The seconds that each step has lately taken in a tick."""
        self.boxes: dict[str, Rect] = {}
        """Where its parts were last drawn."""
        self._canvas: Canvas | None = None
        self._held: tuple[str, str] | None = None
        """The key or mouse button that is down, and the control that it is on."""
        self._owed = self._timed_for = 0.0
        self._ticks = self._scroll = 0
        self._card_on_left = self._rewound = False

    def start(self, app: App) -> None:
        self.history = History(app.world)
        app.world.timings = {}
        app.world.on_tick.append(self._ticked)

    def _ticked(self) -> None:
        self._ticks += 1

    def reloaded(self, app: App) -> None:
        if self._ticked not in app.world.on_tick:
            self.start(app)
            self.history.want(self.open)
        self.history.clear()
        self.selected = app.world[self._name] if self.selected and self._name in app.world else None

    def _set(self, app: App, shown: bool, paused: bool) -> None:
        self.open, self.paused = shown, paused
        self.speed = self.speed if shown else SPEEDS[0]
        app.time_scale = 0.0 if paused else self.speed
        self.history.want(shown)
        if not paused:
            self._take_over(app)

    def _take_over(self, app: App) -> None:
        """Before a new tick, the keys that were down in the past give way to those that are down now."""
        if self._rewound:
            self._rewound = False
            app.resync()

    def _seek(self, app: App, tick: int) -> None:
        if not self._rewound:
            # Release them now: a later release would be new input, which drops the history ahead.
            for key in app.down - {*KEYS, "mouse_left"}:
                app.release(key)
        self._rewound = True
        with app.guarded():
            self.history.seek(tick)

    def _move(self, app: App, ticks: int) -> None:
        if ticks < 0 or app.world.tick < self.history.last:
            self._seek(app, app.world.tick + ticks)
            return
        self._take_over(app)
        for _ in range(ticks):
            if not app.paused:
                app.step()

    def _use(self, app: App, control: str, key: str) -> None:
        if control == SHOW:
            self._set(app, not self.open, False)
        elif control == PAUSE:
            self._set(app, True, not self.paused)
        elif control == SLOW:
            self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
            self._set(app, True, self.paused)
        elif control in (BACK, STEP, "timeline"):
            self._set(app, True, True)
            self._held, self._owed = (key, control), -REPEAT_AFTER
            if control != "timeline":
                self._move(app, -1 if control == BACK else 1)

    def key(self, app: App, key: str) -> bool:
        if key in KEYS and app.is_free(key):
            self._use(app, key, key)
            return True
        if not (self.open and self._canvas and app.pointer):
            return False
        if key.startswith("wheel"):
            self._scroll += 3 if key == "wheel_down" else -3
            return True
        if key != "mouse_left":
            return False
        point = self._canvas.from_window(*app.pointer)
        if control := next((name for name, box in self.boxes.items() if _holds(box, point)), None):
            self._use(app, control, key)
            self._scrub(app)
            return True
        found = under(app.world, *app.pointer)
        turn = found.index(self.selected) + 1 if self.selected in found else 0
        self.selected, self._scroll = found[turn % len(found)] if found else None, 0
        self._name = (self.selected and self.selected.name) or ""
        self._card_on_left = bool(found) and point[0] > self._canvas.size[0] - CARD_WIDTH - 2 * MARGIN
        # Lets the click through, for a game that is played with the mouse.
        return self.paused

    def _scrub(self, app: App) -> None:
        if self._held and self._held[1] == "timeline" and self._canvas and app.pointer:
            left, _, length, _ = self.boxes["timeline"]
            behind = 1 - (self._canvas.from_window(*app.pointer)[0] - left) / length
            self._seek(app, self.history.last - round(behind * SECONDS * app.world.tick_rate))

    def update(self, app: App, seconds: float) -> None:
        world = app.world
        if self._held and self._held[0] not in app.down:
            self._held = None
        self._scrub(app)
        if self._held and self._held[1] != "timeline":
            self._owed += min(seconds, 0.1) * (self.speed if self._owed >= 0 else 1)
            if (ticks := int(self._owed * world.tick_rate)) > 0:
                self._owed -= ticks / world.tick_rate
                self._move(app, -ticks if self._held[1] == BACK else ticks)
        self._timed_for += seconds
        if self._ticks and world.timings and (self.paused or not self.times or self._timed_for >= AVERAGE_OVER):
            self.times = {name: total / self._ticks for name, total in world.timings.items()}
            world.timings, self._ticks, self._timed_for = {}, 0, 0.0

    def draw(self, app: App, canvas: Canvas) -> None:
        if not self.open:
            return
        # It stays selected while it is dead, as a rewind may bring it back.
        world, entity = app.world, self.selected if self.selected and self.selected.alive else None
        # The game may have stopped over a number that is not finite.
        with np.errstate(all="ignore"):
            Marks(world, canvas).draw(entity)
        self._canvas = canvas = canvas.menu
        if entity:
            title, lines = title_of(entity), entity_lines(world, entity)
            aside = f"id {entity.id}"
        else:
            title, aside, lines = "World", "click an entity", value_lines(world)
        self._scroll = max(0, min(self._scroll, len(lines) - panels.lines_that_fit(canvas)))
        right = canvas.size[0] - MARGIN
        card, times = (MARGIN, right - TIMES_WIDTH) if self._card_on_left else (right - CARD_WIDTH, MARGIN)
        self.boxes = {
            **self._draw_bar(app, canvas),
            "card": panels.draw_card(canvas, card, title, aside, lines, self._scroll),
            "times": panels.draw_times(canvas, times, self.times, len(world.store.row_of)),
        }

    def _draw_bar(self, app: App, canvas: Canvas) -> dict[str, Rect]:
        world, history, held = app.world, self.history, self._held and self._held[1]
        buttons = (
            Button(SHOW, "Close"),
            Button(PAUSE, "Play" if self.paused else "Pause", self.paused),
            Button(BACK, "Back", held == BACK),
            Button(STEP, "Step", held == STEP),
            Button(SLOW, "Slow" if self.speed == 1 else f"1/{1 / self.speed:g}", self.speed != 1),
        )
        kept, behind = ((history.last - tick) / world.tick_rate for tick in (history.first, world.tick))
        if history.failure:
            panels.draw_remark(canvas, f"No rewind: {history.failure}")
        status = f"{f'-{behind:.2f} s  ' if behind else ''}tick {world.tick}"
        return panels.draw_bar(canvas, buttons, status, (1 - kept / SECONDS, 1 - behind / SECONDS))
