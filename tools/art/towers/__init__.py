"""The tower defence: a green clearing, stone towers, and the creeps that come out of the cave."""

from PIL.Image import Image

from . import buildings, creeps, scenes


def pictures() -> dict[str, Image]:
    return buildings.pictures() | creeps.pictures() | scenes.pictures()
