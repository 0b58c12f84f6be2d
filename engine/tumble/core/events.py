"""Declaring the events that a rule's `when` can name."""

import sys
from dataclasses import dataclass, field
from typing import Any, NoReturn

from tumble.core.errors import GameError
from tumble.core.values import Who


@dataclass(frozen=True)
class EventType:
    """Something that happens, to an entity or to none. `world.emit` tells the rules of it."""

    name: str
    doc: str = field(default="", compare=False, repr=False)
    built_in: bool = field(default=True, repr=False)
    """A game's own event is never mistaken for a built-in one of the same name."""
    subject: Any = field(default=Who, compare=False, repr=False)
    """The type of what follows its name in a rule."""
    options: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The other keys of `when` that go with it."""
    needs: type | None = field(default=None, compare=False, repr=False)
    """A component that it cannot happen without."""

    UNCHANGING = True

    def __call__(self, *arguments: object) -> NoReturn:
        raise GameError(f"an event is not a function. Write `world.emit({self.name}, entity)`.")


def event(name: str, doc: str = "") -> EventType:
    """Declares an event: after `opened = event("opened")`, a rule can say `when: {opened: chest}`."""
    if not isinstance(name, str):
        raise GameError('an event is declared with its name, on a line of its own: opened = event("opened")')
    if not name.isidentifier() or name[0] == "_" or name.isupper():
        raise GameError(f'an event\'s name is one lower-case word, as in event("door_opened"), not {name!r}')
    return EventType(name, doc, built_in=sys._getframe(1).f_globals["__name__"].startswith("tumble."))
