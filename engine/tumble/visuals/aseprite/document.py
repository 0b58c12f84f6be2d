"""What an Aseprite file holds, as far as it affects the picture."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""Rows of pixels, each with its channels."""


@dataclass(frozen=True)
class Layer:
    parent: int | None
    """The index of its group."""
    visible: bool
    """False if a group that it is in is hidden."""
    background: bool
    group: bool
    blend: int
    opacity: int
    tileset: int | None


class Tilemap(NamedTuple):
    cells: NDArray[Any]
    tiles: Pixels
    """One picture for each tile."""
    masks: tuple[int, ...]
    """The bits of a cell that hold its tile, and its x, y and diagonal flips."""


class Cel(NamedTuple):
    x: int
    y: int
    opacity: int
    z_index: int
    content: Pixels | Tilemap


class Frame(NamedTuple):
    milliseconds: int
    palette: Pixels
    cels: dict[int, Cel]
    """By the index of the layer."""


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: str
    repeat: int


@dataclass
class Document:
    size: tuple[int, int]
    channels: int
    """4 for RGBA, 2 for grey with alpha, and 1 for indexed."""
    clear_index: int
    isolates_groups: bool
    """Whether a group is put together first, and then drawn with its own opacity and blend mode."""
    layers: list[Layer] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
