"""Tells kernels which rows have the drawn components that are not columns, and so have no bit in a mask."""

import numpy as np

from tumble.core.store import Store
from tumble.kernels import Array
from tumble.physics.tiles import Tiles
from tumble.visuals.shape import Bar
from tumble.visuals.sprite import Backdrop
from tumble.visuals.text import Text

LABEL, GRID, BACKDROP = 1, 2, 4


def parts_of(store: Store) -> Array[np.uint8]:
    """For each row, these bits. It is good until the store's version changes."""
    parts = np.zeros(store.size, np.uint8)
    for cls, bit in ((Text, LABEL), (Bar, LABEL), (Tiles, GRID), (Backdrop, BACKDROP)):
        if table := store.objects.get(cls):
            parts[np.fromiter(table, np.intp, len(table))] |= bit
    return parts
