"""A radix sort for the drawing order. Its keys have 64 bits, but differ in few, and only those cost time."""

import numpy as np

from tumble.core.store import Rows
from tumble.kernels import helper, kernel

_MOST_BITS = 11
"""Of a digit. With more, the counts would not stay in the nearest cache."""
_SIGN = -(1 << 63)


@helper
def _sort_by_digit(keys: Rows, shift: int, bits: int, order: Rows, out: Rows, starts: Rows) -> None:
    mask, total = (1 << min(bits, 64 - shift)) - 1, 0
    for digit in range(mask + 1):
        starts[digit] = 0
    for index in range(len(keys)):
        starts[(keys[index] ^ _SIGN) >> shift & mask] += 1
    for digit in range(mask + 1):
        starts[digit], total = total, total + int(starts[digit])
    for listed in order:
        digit = int(keys[listed] ^ _SIGN) >> shift & mask
        out[starts[digit]] = listed
        starts[digit] += 1


@kernel
def _sort_by(keys: Rows, order: Rows, spare: Rows, starts: Rows) -> bool:
    """Sorts indexes by their keys, and keeps the order of equals. Returns whether the result is in `spare`."""
    differing, in_order = 0, True
    for at in range(1, len(order)):
        differing |= keys[at] ^ keys[0]
        in_order &= keys[order[at - 1]] <= keys[order[at]]
    bits, shift, swapped = 4, 64 if in_order else 0, False
    while bits < _MOST_BITS and 1 << bits < len(order):
        bits += 1
    while shift < 64:
        if differing >> shift & 1:
            _sort_by_digit(keys, shift, bits, order, spare, starts)
            order, spare, swapped, shift = spare, order, not swapped, shift + bits
        else:
            shift += 1
    return swapped


def sorted_by(*keys: Rows) -> Rows:
    """The indexes in order, as from `np.lexsort`: the last key counts most."""
    order, spare = np.arange(len(keys[0]), dtype=np.int64), np.empty(len(keys[0]), np.int64)
    starts = np.empty(1 << _MOST_BITS, np.int64)
    for key in keys:
        if _sort_by(key, order, spare, starts):
            order, spare = spare, order
    return order
