"""The queue of a route's search: a binary heap of nodes, each of which knows its place in it."""

import numpy as np

from tumble.core.store import Records
from tumble.kernels import Array, inlined
from tumble.physics.records import record

NODE = record(f8="x y cost key", i8="stamp", i4="parent place cell goal")
"""A corner or a goal. `cost` is the length of its way, by `parent`. Its `place` is -1 once it has left the heap."""


@inlined
def _before(nodes: Records, first: int, second: int) -> bool:
    return bool(nodes[first].key < nodes[second].key or (nodes[first].key == nodes[second].key and first < second))


@inlined
def push(heap: Array[np.int32], nodes: Records, index: int) -> None:
    """Moves a node up from its place, which is the end of the heap if it is new."""
    place = int(nodes[index].place)
    while place > 0 and _before(nodes, index, heap[(place - 1) >> 1]):
        heap[place] = heap[(place - 1) >> 1]
        nodes[heap[place]].place, place = place, (place - 1) >> 1
    heap[place], nodes[index].place = index, place


@inlined
def pop(heap: Array[np.int32], nodes: Records, count: int) -> int:
    first, last, place = int(heap[0]), heap[count - 1], 0
    while 2 * place + 2 < count:
        child = 2 * place + 1
        if child + 2 < count and _before(nodes, heap[child + 1], heap[child]):
            child += 1
        if _before(nodes, last, heap[child]):
            break
        heap[place] = heap[child]
        nodes[heap[place]].place, place = place, child
    heap[place], nodes[last].place = last, place
    nodes[first].place = -1
    return first
