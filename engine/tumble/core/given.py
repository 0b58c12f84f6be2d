"""Components that a game makes in Python and gives to an entity."""

from typing import Any

import numpy as np

from tumble.core.component import is_component
from tumble.core.component_keys import ComponentKeys
from tumble.core.errors import GameError
from tumble.core.kind import kind_of
from tumble.core.values import Scope
from tumble.core.vector import Vec

_NOT_COMPONENTS = {tuple, list, dict, str, int, float, bool, type(None), np.ndarray, Vec}


def checked(component: Any, scope: Scope) -> Any:
    """A component made in Python, fit to store. Built-in ones are checked and copied, as if from a level."""
    if isinstance(component, type):
        raise GameError(f"{component.__name__} is a class. Make a component of it: {component.__name__}(...)")
    if type(component) in _NOT_COMPONENTS or isinstance(component, ComponentKeys):
        raise GameError(
            f"{component!r} is not a component. Say what it is for: "
            'world.spawn("coin", position=(1, 2)) or entity.add(Position(1, 2)).'
        )
    if isinstance(component, Vec):
        return component
    kind = kind_of(type(component))
    if kind.bit or hasattr(kind.type, "NEEDS"):
        return kind.build(kind.fields_of(component) or {}, scope)
    if is_component(kind.type):
        for name in kind.fields:
            object.__setattr__(component, name, kind.checks[name](getattr(component, name), scope))
    return component
