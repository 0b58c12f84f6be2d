"""`world.touches` and `world.contacts`: what touched in the latest physics step."""

from collections.abc import Callable, Iterator
from typing import Any

from tumble.core.entity import Entity
from tumble.core.errors import GameError, not_who
from tumble.core.query import Found
from tumble.physics.contact import Contact
from tumble.physics.space import Space
from tumble.physics.touch_query import Touch, TouchFilter, TouchQuery, contact_of

_MOST_KEPT = 256


class TouchQueries:
    """Keeps the query for each pair of names or tags that systems ask about."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.on_new: Callable[[str, str], None] = lambda first, second: None
        self._kept: dict[tuple[str, str, bool], TouchQuery] = {}

    def run(self, first: str, second: str, began: bool) -> list[Touch]:
        key = (first, second, began)
        if key not in self._kept:
            if len(self._kept) == _MOST_KEPT:
                self._kept.clear()
            self.on_new(first, second)
            self._kept[key] = TouchQuery(self.space, [TouchFilter(first, second, "touch" if began else "touching")])
        return self._kept[key].run()


def _both_live(pair: Any) -> bool:
    return pair[0].alive and pair[1].alive  # type: ignore[no-any-return]


def _name_or_tag(who: Entity | str) -> str:
    """A name or tag that finds it, as touches are searched for by those."""
    if isinstance(who, str):
        return who
    if not isinstance(who, Entity):
        raise not_who(who)
    if not (who.name or who.tags):
        raise GameError(f"{who!r} needs a name or a tag for its touches to be found")
    return who.name or min(who.tags)


def _is(entity: Entity, who: Entity | str) -> bool:
    return entity.matches(who) if isinstance(who, str) else entity == who


def contacts(queries: TouchQueries, first: Entity | str, second: Entity | str, began: bool) -> Iterator[Contact]:
    found = [contact_of(queries.space, t) for t in queries.run(_name_or_tag(first), _name_or_tag(second), began)]
    if not (isinstance(first, str) and isinstance(second, str)):
        # Two of one sort are reported once, either way round.
        turned = [c if _is(c.a, first) and _is(c.b, second) else _reversed(c) for c in found]
        found = [c for c in turned if _is(c.a, first) and _is(c.b, second)]
    return Found(_both_live, found)


def _reversed(contact: Contact) -> Contact:
    return Contact(contact.b, contact.a, (-contact.normal[0], -contact.normal[1]), contact.time)


def pairs(
    queries: TouchQueries, first: Entity | str, second: Entity | str, began: bool
) -> Iterator[tuple[Entity, Entity]]:
    if not (isinstance(first, str) and isinstance(second, str)):
        return Found(_both_live, [contact[:2] for contact in contacts(queries, first, second, began)])
    entity = queries.space.entity
    return Found(_both_live, [(entity(t[3], t[5]), entity(t[4], t[6])) for t in queries.run(first, second, began)])
