"""The HUD: a space of its own, measured in the window's pixels."""

from tumble.core.column import column_of
from tumble.core.component import column


@column(bit=15)
class Hud:
    """Fixes the entity to the window, in front of the level. Its position is in the window's pixels.

    It touches and blocks only other things on the HUD, and its `edges` are the window's.
    """


HUD = column_of(Hud)
ON_HUD = HUD.bit
