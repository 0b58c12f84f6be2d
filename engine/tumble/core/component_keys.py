"""`component_keys.pyi` tells editors of the built-in components that an entity has as attributes."""


class ComponentKeys:
    __slots__ = ()
