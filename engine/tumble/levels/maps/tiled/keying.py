"""Images in which Tiled treats one colour as transparent."""

import hashlib
from pathlib import Path

import numpy as np
from PIL import Image
from platformdirs import user_cache_path

from tumble.core.errors import Place
from tumble.core.values import Asset, Color
from tumble.levels.disk import replacing
from tumble.levels.faults import refuse
from tumble.visuals.sprite import FORMATS


def keyed(image: Asset, clear: Color | None, place: Place) -> Asset:
    """A copy with a true alpha channel, kept in the user's cache, since everything is drawn from files."""
    if clear is None:
        return image
    try:
        name = hashlib.sha256(Path(image).read_bytes() + bytes(clear)).hexdigest()[:32]
        copy = user_cache_path("tumble") / "keyed" / f"{name}.png"
        if not copy.is_file():
            with Image.open(image, formats=FORMATS) as original:
                pixels = np.array(original.convert("RGBA"))
            pixels[(pixels[..., :3] == clear[:3]).all(axis=2)] = 0
            copy.parent.mkdir(parents=True, exist_ok=True)
            with replacing(copy) as draft:
                Image.fromarray(pixels).save(draft, "PNG")
    except OSError as error:
        problem = f"cannot keep a copy of {Path(image).name} without its transparent colour: {error.strerror}"
        refuse(place, f"{problem}. Give the image an alpha channel, and unset that colour in Tiled.")
    return Asset(copy)
