"""What a rule is: when something happens, if the vars allow, do some things."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from tumble.core.component import make_component
from tumble.core.deeds import Deed, flattened
from tumble.core.errors import Place
from tumble.core.events import EventType
from tumble.core.values import Length, Who
from tumble.rules.conditions import Condition

Side = Literal["left", "right", "top", "bottom"]
OPTIONS: dict[str, tuple[Any, Any]] = {"side": (Side | None, None), "as_one": (bool, False)}
OPTIONS |= {"near": (tuple[Who, Who] | None, None), "within": (Length | None, None)}
NEAR = EventType("near", subject=bool)
"""That of a rule whose `when` has `near` and no event."""
_OPTION_DOCS = {
    "side": "For a touch, the side of the second thing that the first must meet. For `exit`, the level's side.",
    "as_one": "For a touch, counts all of the second sort as one thing: a lake of lava tiles is entered once.",
    "near": "Two things are close. With an event, it must be so then. Alone, it happens as they first come close.",
    "within": "For `near`, the most that their boxes may be apart. By default the first's longer side, at least 16.",
}


@dataclass(frozen=True)
class When:
    event: EventType
    subject: Any = None
    """What follows the event's name. With None, the rule runs whomever it happens to."""
    side: Side | None = None
    as_one: bool = False
    near: tuple[str, str] | None = None
    within: float | None = None


@dataclass(frozen=True, eq=False)
class Rule:
    when: When
    deeds: tuple[Deed, ...]
    condition: Condition | None = None
    place: Place | None = None

    @property
    def all_deeds(self) -> list[Deed]:
        """With those inside each `ask`."""
        return list(flattened(self.deeds))


def subjects(rules: Iterable[Rule], *events: EventType) -> list[Any]:
    """What follows the event's name, in each rule on one of these."""
    return [rule.when.subject for rule in rules if rule.when.event in events]


def when_form(events: tuple[EventType, ...]) -> type:
    """The component that checks a written `when`. Its instances have the result as `.when`."""
    return _when_form(events, tuple(event.doc for event in events))


@lru_cache(maxsize=16)
def _when_form(events: tuple[EventType, ...], event_docs: tuple[str, ...]) -> type:
    """Two games' events of one name are equal, so their docs are part of the key."""

    def check(written: Any) -> None:
        given = [event for event in events if getattr(written, event.name) is not fields[event.name][1]]
        given = given or [NEAR] * bool(written.near)
        if written.within is not None and not written.near:
            raise ValueError("`within` goes with `near`: {near: [player, elder], within: 30}")
        if len(given) != 1:
            found = f"both {given[0].name} and {given[1].name}" if given else "none"
            raise ValueError(f"`when` needs exactly one event, such as touch or press, but has {found}")
        (event,) = given
        for option in ("side", "as_one"):
            if getattr(written, option) and option not in event.options:
                *others, last = (other.name for other in events if option in other.options)
                raise ValueError(f"`{option}` goes with {', '.join(others)} or {last}, not with {event.name}")
        subject = None if event.subject is bool else getattr(written, event.name)
        written.when = When(event, subject, written.side, written.as_one, written.near, written.within)

    fields = {e.name: (bool, False) if e.subject is bool else (e.subject | None, None) for e in events}
    docs = {event.name: doc for event, doc in zip(events, event_docs, strict=True)} | _OPTION_DOCS
    summary = "The event that sets a rule off. It has one of these words, and perhaps `side`, `as_one` or `near`."
    return make_component("when", summary, fields | OPTIONS, docs, check)
