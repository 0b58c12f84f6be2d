"""The order in which entities are drawn: the level, its `front` layers, then the HUD."""

from typing import Any

import numpy as np

from tumble.core.store import Rows, Store
from tumble.kernels import inlined
from tumble.physics.hud import HUD
from tumble.visuals.look import LAYER, Layer
from tumble.visuals.sprite import Backdrop

FIRST_HUD_KEY = 0
"""Keys from this on are the HUD's."""


@inlined
def layer_key(hud: Any, front: Any, order: Any, backdrop: Any) -> Any:
    """Higher is in front, and on one layer backdrops come first. Add an id, less those of earlier levels, for a key.

    It takes numbers or arrays.
    """
    band = 2 * np.int64(hud) + np.int64(front) - 2
    return band * (1 << 62) + ((np.int64(order) + (1 << 31)) << 30) + ((1 - np.int64(backdrop)) << 29)


def draw_keys(store: Store, rows: Rows, ids: Rows) -> Rows:
    """The key of each row, or of the tile in it that has this id, whether or not it shows."""
    masks, layers, backdrops = store.mask[rows], store[Layer][rows], store.objects.get(Backdrop, ())
    layered, backdrop = masks & LAYER.bit != 0, np.isin(rows, list(backdrops))
    front, order = layered & (layers["front"] != 0), layered * layers["order"]
    return layer_key(masks & HUD.bit != 0, front, order, backdrop) + (ids - store.earlier_ids)  # type: ignore[no-any-return]
