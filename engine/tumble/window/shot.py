"""Pictures of a world, with no window."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from tumble.core.errors import TumbleError
from tumble.core.files import replacing
from tumble.render.scene import Scene, projection_for
from tumble.window.app import App
from tumble.window.desktop.display import open_hidden
from tumble.window.menus.title import TitleScreen
from tumble.world.world import World

if TYPE_CHECKING:
    from tumble.window.desktop.painter import Painter

MAX_SIDE = 16_384
MAX_GIF_PIXELS = 1_000_000_000
"""Over all frames. Pillow holds them in memory, a byte each, until it has the last."""


@cache
def studio() -> tuple[Any, Scene, "Painter"]:
    """A hidden window, and what draws in it. Raises NoDisplay where there is no GL."""
    window = open_hidden()
    from tumble.window.desktop.painter import Painter

    return window, Scene(), Painter()


def screenshot(world: World, scale: float = 1.0, alpha: float = 1.0, title: bool = False) -> Image.Image:
    """An RGB picture at the level's window size times `scale`, `alpha` of the way through the last tick.

    With `title`, the title screen is over it.
    """
    if title and not world.level.menu:
        raise TumbleError("this level has no title screen. Give it one with `menu: true`.")
    width, height = (max(1, round(side * scale)) for side in world.view.window_size)
    if max(width, height) > MAX_SIDE:
        raise TumbleError(f"a picture can be {MAX_SIDE} pixels a side at most, not {width} x {height}")
    window, scene, painter = studio()
    window.switch_to()
    if title:
        layers = App(world, [TitleScreen()]).draw(scene, (width, height))
    else:
        layers = [scene.quads(world, projection_for(world, (width, height), alpha))]
    painter.off_screen((width, height))
    painter.begin((0, 0, width, height), world.level.background)
    for quads in layers:
        painter.draw(quads, scene.art.atlas)
    return painter.read()


def ticks_a_frame(tick_rate: int) -> int:
    """How many ticks apart a GIF's frames should be: 25 or 30 a second."""
    return max(1, round(tick_rate / 28))


def write_gif(frames: Iterable[Image.Image], path: Path, seconds_each: float, count: int) -> None:
    """Writes a looping GIF. `count` is how many frames to expect, for the progress bar on a terminal."""
    import click

    durations: list[int] = []

    def prepared(images: Iterable[Image.Image]) -> Iterator[Image.Image]:
        size = None
        for number, image in enumerate(images):
            size = size or image.size
            if max(count, number) * size[0] * size[1] > MAX_GIF_PIXELS:
                most = MAX_GIF_PIXELS // (size[0] * size[1])
                raise TumbleError(f"a GIF of this size can have {most:,} frames. Make it shorter or smaller.")
            # A GIF counts in hundredths of a second, so the rounding is carried from frame to frame.
            start, end = (round(100 * seconds_each * n) for n in (number, number + 1))
            durations.append(10 * max(2, end - start))
            yield (image if image.size == size else image.resize(size)).quantize(255, Image.Quantize.FASTOCTREE)

    with click.progressbar(frames, count, "Drawing", file=sys.stderr) as bar:
        first, *others = prepared(bar)
    save(first, path, "GIF", save_all=True, append_images=others, duration=durations if others else 0, loop=0)


def film(world: World, step: Callable[[int], object], ticks: int, path: Path, scale: float = 1.0) -> None:
    """Writes a GIF of the next ticks, from the present one to the last. `step` plays so many of them."""
    stride = ticks_a_frame(world.tick_rate)

    def frames() -> Iterator[Image.Image]:
        for start in range(0, ticks, stride):
            yield screenshot(world, scale)
            step(min(stride, ticks - start))
        yield screenshot(world, scale)

    write_gif(frames(), path, stride * world.dt, 1 + (ticks + stride - 1) // stride)


def save(image: Image.Image, path: Path, format: str = "PNG", **options: Any) -> None:
    """Leaves any earlier file as it was, unless the whole of the new one can be written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            image.save(draft, format, **options)
    except OSError as error:
        raise TumbleError(f"cannot write {path}: {error.strerror}") from None
