"""Tells a query whether what it kept from the last one still holds."""

from tumble.core.basics import POSITION
from tumble.core.store import Store

FEW = 64
"""For this many things or fewer, a pass and an index cost about the same."""
_WORTH_INDEXING = 6
"""Making an index takes about as long as this many passes over everything."""


class Repeats:
    def __init__(self, store: Store) -> None:
        self._store, self._count, self._positions = store, 0, b""
        self._state: object = None
        self.many = False
        """Whether enough queries come between changes, this time or the last, to pay for an index."""

    def is_repeat(self) -> bool:
        """Whether nothing has moved, come, gone or changed since the last call."""
        store = self._store
        state = (store.version, store.revision, store.capacity)
        positions = store.bytes[POSITION.index][: store.size * POSITION.dtype.itemsize]
        # A position can be written without the store's knowing, so they are compared, which `startswith` does in place.
        if state == self._state and self._positions.startswith(positions):
            self._count += 1
            self.many |= self._count >= _WORTH_INDEXING
            return True
        self._state, self._positions, self._count, self.many = (
            state,
            bytes(positions),
            0,
            self._count >= _WORTH_INDEXING,
        )
        return False
