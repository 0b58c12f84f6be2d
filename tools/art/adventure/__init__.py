"""The adventure's pixel art, seen from above."""

from PIL.Image import Image

from . import buildings, creatures, land, people, props, title


def pictures() -> dict[str, Image]:
    parts = (buildings, creatures, land, people, props, title)
    return {name: picture for part in parts for name, picture in part.pictures().items()}
