"""Comparing what a world looks like with a stored picture."""

from pathlib import Path

import numpy as np
from PIL import Image

from tumble.window.shot import save, screenshot
from tumble.world.world import World

NOISE = 8
"""Graphics drivers round differently: a channel may be this far out of 255 and still count as the same."""


def assert_picture(world: World, path: str | Path, tolerance: float = 0.0002, update: bool = False) -> None:
    """Fails if more than `tolerance` of the pixels differ from the PNG. With `update`, rewrites it instead.

    A failure leaves NAME.actual.png and NAME.diff.png beside it, and the next pass removes them.
    """
    __tracebackhide__ = True
    path, picture = Path(path), screenshot(world)
    actual, diff = (path.with_suffix(f".{word}.png") for word in ("actual", "diff"))
    actual.unlink(missing_ok=True)
    diff.unlink(missing_ok=True)
    problem = _difference(picture, path, tolerance, None if update else diff)
    if problem and update:
        save(picture, path)
    elif problem:
        save(picture, actual)
        raise AssertionError(f"{problem}\nIf {actual} is right, run pytest with --update-pictures to keep it.")


def _difference(picture: Image.Image, path: Path, tolerance: float, diff: Path | None) -> str | None:
    if not path.exists():
        return f"there is no stored picture {path}"
    try:
        with Image.open(path) as file:
            stored = file.convert("RGB")
    except (OSError, Image.DecompressionBombError) as error:
        return f"cannot read {path}: {error}"
    if stored.size != picture.size:
        return f"the picture is {picture.width} x {picture.height}, but {path} is {stored.width} x {stored.height}"
    wrong = np.abs(np.asarray(picture, np.int16) - np.asarray(stored, np.int16)).max(axis=2) > NOISE
    if wrong.mean() <= tolerance:
        return None
    if diff:
        marked = np.asarray(stored.convert("L").convert("RGB")) // 3
        marked[wrong] = (255, 0, 64)
        save(Image.fromarray(marked), diff)
    return f"{wrong.sum():,} pixels ({wrong.mean():.2%}) differ from {path}. They are red in {diff}"
