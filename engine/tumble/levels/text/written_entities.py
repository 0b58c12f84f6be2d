"""A list of entities. A long one is parsed twice, so that the nodes of only one need be in memory at a time."""

from collections.abc import Callable, Iterable, Iterator

import yaml

from tumble.core.store import MAX_ENTITIES
from tumble.levels.text.entity_limit import too_many
from tumble.levels.text.nodes import Map, Mark, Node, Placed, Text

MOST_KEPT = 200 if yaml.__with_libyaml__ else 20_000
"""A longer list is parsed again. With no C parser, as in a browser, that costs far more than the memory does."""
_NAMING_KEYS = frozenset({"tag", "spawner", "portal"})
"""The components that `Entities.words` and `Entities.spawned` are gathered from."""


class WrittenEntities(Placed):
    """The first time through, it notes what has to be known of all of them before any is checked."""

    def __init__(self, nodes: Iterable[Node], mark: Mark, again: Callable[[], Iterable[Node]]) -> None:
        self.mark, self._again = mark, again
        self.count, self.last = 0, None
        self._kept: list[Node] = []
        self.names: list[Text] = []
        self.naming: dict[str, Map] = {}
        """Entities cut down to their naming keys, with one of each that are written alike."""
        for node in nodes:
            if self.count == MAX_ENTITIES:
                raise too_many(self.place)
            self.count, self.last = self.count + 1, node
            if self.count <= MOST_KEPT:
                self._kept.append(node)
            elif self._kept:
                self._kept.clear()
            if isinstance(node, Map):
                self._note(node)

    def _note(self, node: Map) -> None:
        if isinstance(name := node.get("name"), Text) and name:
            self.names.append(name)
        if not _NAMING_KEYS.isdisjoint(node):
            # What `false` means depends on whether there is a prefab.
            written = repr(["use" in node, *map(node.get, _NAMING_KEYS)])
            if written not in self.naming:
                self.naming[written] = node.without(*node.keys() - _NAMING_KEYS - {"use"})

    def __iter__(self) -> Iterator[Node]:
        return iter(self._kept if self.count <= MOST_KEPT else self._again())


def scalars(node: Node | WrittenEntities | None) -> Iterator[Text]:
    """Every key and value in it."""
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Map):
        for key, value in node.pairs():
            yield key
            yield from scalars(value)
    else:
        for item in node or ():
            yield from scalars(item)
