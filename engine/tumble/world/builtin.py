"""The built-in components and events, by the words that a level uses. Deeds need `World`, so they are kept apart."""

from tumble.core.events import EventType
from tumble.core.kind import kind_of
from tumble.world import builtin_components, builtin_events

KINDS = {kind_of(cls).key: kind_of(cls) for cls in vars(builtin_components).values() if isinstance(cls, type)}
EVENTS = {event.name: event for event in vars(builtin_events).values() if isinstance(event, EventType)}
