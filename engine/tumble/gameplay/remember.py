"""Marks what a room keeps while the player is away. `world/room_memory.py` does the keeping."""

from tumble.core.component import column, column_of


@column(bit=36)
class Remember:
    """On coming back to the level, and in a saved game, the entity is as it was left: gone, moved or changed."""


REMEMBER = column_of(Remember)
