"""Entities, component storage, input and the tick: what every other package builds on."""
