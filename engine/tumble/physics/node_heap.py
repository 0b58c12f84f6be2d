"""The queue of a route's search: a binary heap of nodes, each of which knows its place in it."""

from tumble.core.store import Records
from tumble.kernels import inlined
from tumble.physics.records import Record, record

NODE = record(f8="x y cost", i8="stamp", i4="parent place cell goal")
"""A corner or a goal. `cost` is the length of its way, by `parent`. Its `place` is -1 once it has left the heap."""
ENTRY = record(f8="key", i8="node")


@inlined
def _before(entry: Record, key: float, node: int) -> bool:
    return bool((entry.key < key) | ((entry.key == key) & (entry.node < node)))


@inlined
def _put(heap: Records, nodes: Records, place: int, key: float, node: int) -> None:
    heap[place].key, heap[place].node, nodes[node].place = key, node, place


@inlined
def push(heap: Records, nodes: Records, place: int, key: float, node: int) -> None:
    """Moves a node up from its place, which is the end of the heap if it is new."""
    while place > 0 and not _before(heap[(place - 1) >> 1], key, node):
        above = (place - 1) >> 1
        _put(heap, nodes, place, heap[above].key, heap[above].node)
        place = above
    _put(heap, nodes, place, key, node)


@inlined
def pop(heap: Records, nodes: Records, count: int) -> int:
    """The hole sinks to the bottom before the last node fills it, which leaves few branches to predict."""
    first, last, place = int(heap[0].node), heap[count - 1], 0
    while 2 * place + 2 < count:
        child = 2 * place + 1
        child += _before(heap[child + 1], heap[child].key, heap[child].node)
        _put(heap, nodes, place, heap[child].key, heap[child].node)
        place = child
    push(heap, nodes, place, last.key, last.node)
    nodes[first].place = -1
    return first
