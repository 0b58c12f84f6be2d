"""Rules: events, deeds, and what runs them. `core/` has the decorators that declare a deed or an event."""
