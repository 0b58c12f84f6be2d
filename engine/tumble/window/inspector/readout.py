"""An entity, or the world's values, as lines to read."""

import reprlib
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import Extent, Footing, Tag
from tumble.core.changes import Bindings
from tumble.core.column import Column
from tumble.core.entity import Entity
from tumble.core.kind import kind_of
from tumble.core.vector import Vec
from tumble.physics.components import IsTileLayer
from tumble.physics.tiles import Tiles
from tumble.window.inspector.marks import contacts_of
from tumble.world.builtin import KINDS
from tumble.world.world import World

_BUILT_IN = {*KINDS.values(), kind_of(Footing)}
_BOOKKEEPING = (Bindings, Extent, IsTileLayer, Tiles)


class Line(NamedTuple):
    name: str
    value: str = ""
    heads: bool = False


def shown(value: Any, depth: int = 0) -> str:
    """Short, whatever the value's size, and as a level would write it."""
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, float):
        return f"{round(value, 2) + 0:.10g}"
    if isinstance(value, str):
        return " ".join(value[-200:].split())
    if isinstance(value, Entity):
        return title_of(value)
    if isinstance(value, tuple | list | Vec) and depth < 2:
        parts = [shown(part, depth + 1) for _, part in zip(range(12), value, strict=False)]
        return f"[{', '.join(parts)}]"
    return " ".join(reprlib.repr(value).split())


def title_of(entity: Entity) -> str:
    if not entity.alive:
        return "(destroyed)"
    return entity.name or ", ".join(sorted(entity.tags)) or "entity"


def _component_lines(component: Any) -> list[Line]:
    kind = kind_of(type(component))
    if isinstance(component, Vec | Tag):
        return [Line(kind.key, shown(component.names if isinstance(component, Tag) else component), heads=True)]
    # A column's state, and what a system has added to its own component, are often what is being looked for.
    names = (
        kind.codecs if isinstance(kind, Column) else dict.fromkeys([*kind.fields, *getattr(component, "__dict__", ())])
    )
    values = {name: getattr(component, name, None) for name in names if name != "_entity"}
    lines = [Line(name, shown(value)) for name, value in values.items() if value is not None]
    return [Line(kind.key, heads=True), *lines]


def entity_lines(world: World, entity: Entity) -> list[Line]:
    """Its place, the game's own components, what it touches, and then the built-in components."""
    parts = [part for part in entity.components() if not isinstance(part, _BOOKKEEPING)]
    leading = [p for p in parts if isinstance(p, Vec | Tag) or kind_of(type(p)) not in _BUILT_IN]
    rest = [part for part in parts if not any(part is other for other in leading)]
    contacts = [each for each in contacts_of(world, np.array([entity.holder], np.int64)) if each.a == entity]
    touches = dict.fromkeys(Line(f"{contact.side} of", title_of(contact.b)) for contact in contacts)
    return [
        *(line for part in leading for line in _component_lines(part)),
        *([Line("touching", heads=True), *touches] if touches else ()),
        *(line for part in rest for line in _component_lines(part)),
    ]


def value_lines(world: World) -> list[Line]:
    lines = []
    for heading, values in (("vars", world.vars), ("settings", world.settings)):
        if values:
            lines += [Line(heading, heads=True), *(Line(name, shown(value)) for name, value in values.items())]
    return lines
