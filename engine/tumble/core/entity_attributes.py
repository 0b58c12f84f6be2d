"""Attributes of an Entity that put their values in its `__dict__`, so that reading them again runs no Python."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tumble.core.column import Column
from tumble.core.vector import Vec


class VectorAttribute:
    """An entity's position or velocity. One that it lacks reads as zero, and is only added if it is written to."""

    def __init__(self, column: Column) -> None:
        self._column = column

    def __get__(self, entity: Any, owner: object = None) -> Vec:
        if entity is None:
            return self  # type: ignore[return-value]
        own, column = entity.__dict__, self._column
        store, row = own["_store"], own["_row"]
        if store.serial_at[row] == own["_serial"] and store.mask_at[row] & column.bit:
            return store.cache(row, own, column.key, store.component(row, column))  # type: ignore[no-any-return]
        return store.handle(entity, column)  # type: ignore[no-any-return]

    if TYPE_CHECKING:

        def __set__(self, entity: Any, value: Iterable[float]) -> None: ...


class AliveAttribute:
    """Whether the entity has yet to be destroyed."""

    def __get__(self, entity: Any, owner: object = None) -> bool:
        if entity is None:
            return self  # type: ignore[return-value]
        own = entity.__dict__
        store, row = own["_store"], own["_row"]
        if store.serial_at[row] != own["_serial"] or not store.mask_at[row]:
            return False
        if store.handles[row] is entity:
            own["alive"] = True
        return True
