"""Marks what a room keeps while the player is away. `world/room_memory.py` does the keeping."""

from tumble.core.column import column_of
from tumble.core.component import column


@column(bit=36)
class Remember:
    """On coming back to the level, and in a saved game, the entity is as it was left: gone, moved or changed."""


REMEMBER = column_of(Remember)
