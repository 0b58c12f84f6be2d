"""The platformer, in 16 px pixel art."""

from PIL.Image import Image

from . import creatures, parallax, props, tiles


def pictures() -> dict[str, Image]:
    return creatures.pictures() | props.pictures() | tiles.pictures() | parallax.pictures()
