"""A system's questions about what touched in the latest physics step."""

from collections.abc import Iterator
from typing import Any

from tumble.core.entity import Entity
from tumble.core.errors import GameError, not_who
from tumble.core.query import Found
from tumble.physics.contact import Contact
from tumble.physics.space import Space


def _both_live(pair: Any) -> bool:
    return pair[0].alive and pair[1].alive  # type: ignore[no-any-return]


def _word(who: Entity | str) -> str:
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


def contacts(space: Space, first: Entity | str, second: Entity | str, began: bool) -> Iterator[Contact]:
    found = list(map(space.contact, space.touches(_word(first), _word(second), began)))
    if not (isinstance(first, str) and isinstance(second, str)):
        # Two of one sort are reported once, either way round.
        turned = [c if _is(c.a, first) and _is(c.b, second) else _reversed(c) for c in found]
        found = [c for c in turned if _is(c.a, first) and _is(c.b, second)]
    return Found(_both_live, found)


def _reversed(contact: Contact) -> Contact:
    return Contact(contact.b, contact.a, (-contact.normal[0], -contact.normal[1]), contact.time)


def pairs(space: Space, first: Entity | str, second: Entity | str, began: bool) -> Iterator[tuple[Entity, Entity]]:
    if not (isinstance(first, str) and isinstance(second, str)):
        return Found(_both_live, [contact[:2] for contact in contacts(space, first, second, began)])
    entity = space.entity
    return Found(_both_live, [(entity(t[3], t[5]), entity(t[4], t[6])) for t in space.touches(first, second, began)])
