"""What part of the level the window shows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field

from tumble.core.component import component
from tumble.core.store import Store
from tumble.core.values import Bounds, Count, Duration, Pair, Positive, Size, Who
from tumble.physics.boxes import boxes

Side = Annotated[int, Field(ge=1, le=8192)]
LARGEST_DEFAULT_WINDOW = (1920, 1080)


@component
class Camera:
    """Shows part of a level that is larger than the window."""

    follow: Who | None = None
    """The name or tag to keep in view. With several, it follows the middle of them."""
    size: tuple[Side, Side] | None = None
    """Of the window, in pixels. By default the level's size times the zoom, up to 1920 x 1080."""
    zoom: Positive = 1.0
    """Window pixels for each of the level's."""
    dead_zone: Size = (0.0, 0.0)
    """The size of a box in the middle of the view, within which the target does not move the camera."""
    smoothing: Duration = 0.1
    """Roughly how long it takes to catch up."""
    bounds: Bounds | None = None
    """Left, top, right and bottom of what it may show. By default, the level."""


@component
class Shake:
    """Jolts the picture out and back."""

    by: Pair = (5.0, 5.0)
    """How far, in pixels."""
    each_way: Duration = 0.03
    """How long going out takes, and coming back."""
    times: Count = 3
    """How many times."""

    def offset(self, seconds: float) -> tuple[float, float]:
        """Where the picture is, this long after the shake began."""
        if not 0 <= seconds < 2 * self.each_way * self.times:
            return (0.0, 0.0)
        out = 1 - abs(seconds / self.each_way % 2 - 1)
        return (self.by[0] * out, self.by[1] * out)


@dataclass(frozen=True)
class Pan:
    """A move of the camera to another target."""

    to: str | int | tuple[float, float] | None
    """A name or tag, an entity's id, a point, or None for the level's own camera."""
    start: tuple[float, float]
    """The view's corner when it began."""
    ticks: int
    done: int = 0
    number: int = 0
    """Of the pause that waits for it."""

    def back(self, corner: tuple[float, float]) -> Pan | None:
        return self if self.to is None else Pan(None, corner, self.ticks)


def _clamped(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def _middles(store: Store, target: str | int | tuple[float, float] | None) -> list[tuple[float, float]]:
    if target is None or isinstance(target, tuple):
        return [target] if target else []
    if isinstance(target, int):
        rows = np.array([store.row_of[target]] if target in store.row_of else [], np.int64)
    else:
        rows = store.matching(target)
    return [(x + width / 2, y + height / 2) for x, y, width, height in boxes(store, rows).tolist()]


@dataclass(frozen=True)
class View:
    """Where a camera is. A world replaces its view each tick, so snapshots can share them."""

    camera: Camera
    level_size: tuple[float, float]
    corner: tuple[float, float] = (0.0, 0.0)
    """The point of the level at the window's top left."""
    previous: tuple[float, float] = (0.0, 0.0)
    """The corner a tick ago, for interpolation."""
    origin: tuple[float, float] = (0.0, 0.0)
    """The level's top left."""
    pan: Pan | None = None
    """While there is one, its target is followed in place of the camera's own."""

    @property
    def window_size(self) -> tuple[int, int]:
        if self.camera.size:
            return self.camera.size
        width, height = (
            min(max(1, round(side * self.camera.zoom)), most)
            for side, most in zip(self.level_size, LARGEST_DEFAULT_WINDOW, strict=True)
        )
        return width, height

    @property
    def eye(self) -> tuple[float, float, float]:
        """Its left, top and zoom."""
        return (*self.corner, self.camera.zoom)

    def to_level(self, x: float, y: float) -> tuple[float, float]:
        """The point of the level at this pixel of the window."""
        return (self.corner[0] + x / self.camera.zoom, self.corner[1] + y / self.camera.zoom)

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        return ((x - self.corner[0]) * self.camera.zoom, (y - self.corner[1]) * self.camera.zoom)

    def pan_targets(self, store: Store) -> list[tuple[float, float]]:
        """The middles of what a `camera` deed has sent it to, if one has."""
        return _middles(store, self.pan.to if self.pan else None)

    def followed(self, store: Store, dt: float | None) -> View:
        """The view after `dt` seconds of following, or with None, cut straight to its target."""
        pan, target = self.pan, self.pan.to if self.pan and self.pan.to is not None else self.camera.follow
        if pan and pan.done < pan.ticks:
            share = (pan.done + (dt is not None)) / pan.ticks
            # A camera that follows nothing belongs where the level began it.
            base = replace(self, corner=(0.0, 0.0)) if target is None else self
            end, eased = base._toward(_middles(store, target), None), share * share * (3 - 2 * share)
            x, y = (a + (b - a) * eased for a, b in zip(pan.start, end, strict=True))
            pan = None if share == 1 and pan.to is None else replace(pan, done=pan.done + (dt is not None))
        else:
            x, y = self._toward(_middles(store, target), dt)
        return View(self.camera, self.level_size, (x, y), (x, y) if dt is None else self.corner, self.origin, pan)

    def _toward(self, targets: list[tuple[float, float]], dt: float | None) -> list[float]:
        camera = self.camera
        (left, top), (width, height) = self.origin, self.level_size
        bounds = camera.bounds or (left, top, left + width, top + height)
        corner, window = [], self.window_size
        for axis in (0, 1):
            start, span, gap = self.corner[axis], window[axis] / camera.zoom, 0.0
            if targets:
                middles = [point[axis] for point in targets]
                gap = (min(middles) + max(middles) - span) / 2 - start
            if dt is not None:
                slack = camera.dead_zone[axis] / 2
                eased = (gap - _clamped(gap, -slack, slack)) * dt / (camera.smoothing + dt)
                # However fast the target is, it stays in the picture.
                gap = _clamped(eased, gap - 0.45 * span, gap + 0.45 * span)
            low, high = bounds[axis], bounds[axis + 2] - span
            corner.append((low + high) / 2 if high < low else _clamped(start + gap, low, high))
        return corner
