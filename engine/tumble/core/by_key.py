"""An entity's components as its attributes: `entity.look.angle`."""

import dataclasses
from typing import Any

from tumble.core.entity import Entity
from tumble.core.errors import GameError, NoAttribute, unknown
from tumble.core.field_checks import no_field
from tumble.core.field_writes import change_fields
from tumble.core.kind import Kind, kind_of

_CURES = {
    "x": "`{0}.position.x`",
    "y": "`{0}.position.y`",
    "pos topleft xy location": "`{0}.position`",
    "vx dx change_x speed_x x_speed": "`{0}.velocity.x`",
    "vy dy change_y speed_y y_speed": "`{0}.velocity.y`",
    "vel": "`{0}.velocity`",
    "speed": "`{0}.velocity = (x, y)`, or `{0}.velocity.length` for how fast it goes",
    "centre middle": "`{0}.center`",
    "centerx center_x": "`{0}.center.x`",
    "centery center_y": "`{0}.center.y`",
    "rect": "`{0}.box`",
    "left top right bottom width height": "`{0}.box.{1}` to read it",
    "angle rotation": "`{0}.look.angle`",
    "color colour": "`{0}.shape.fill`, `{0}.text.color` or `{0}.look.tint`",
    "alpha": "`{0}.look.opacity`",
    "hp lives": "`{0}.health.points`",
    "kill delete die": "`{0}.destroy()`",
    "hide show": "`{0}.look.visible = False`",
    "draw": "nothing: whatever has a `shape`, `sprite` or `text` is drawn by itself",
    "colliderect collides collides_with touches touching": "`world.touches({0}, other)`",
    "collidepoint clicked": '`world.clicked("its name or tag")`',
}
_CURE_OF = {name: cure for names, cure in _CURES.items() for name in names.split()}
_READ_ONLY = {
    "name": "A name is given at spawn: `world.spawn(..., name=...)`.",
    "tags": 'Write `entity.tag = ["one", "two"]`.',
    "alive": "Call `entity.destroy()`.",
    "box": "Write to `entity.position`, or to the `size` of its hitbox, shape or sprite.",
}


class Absent:
    """A component that the entity lacks. It reads as the defaults, is false, and is added by a write."""

    __slots__ = ("_entity", "_kind")
    _entity: Entity
    _kind: Kind

    def __init__(self, entity: Entity, kind: Kind) -> None:
        object.__setattr__(self, "_entity", entity)
        object.__setattr__(self, "_kind", kind)

    def __bool__(self) -> bool:
        return self._kind.type in self._entity

    def __getattr__(self, name: str) -> Any:
        kind = self._kind
        if name not in kind.fields and not hasattr(kind.type, name):
            raise no_field(kind.type, kind.key, name, kind.fields)
        if self:
            return getattr(self._entity[kind.type], name)
        value = getattr(kind.type(), name)
        # What can be changed in place has to be the entity's own, or the change would be lost.
        if type(value).__hash__ is None or callable(value):
            return getattr(self._entity.add(kind.type()), name)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        kind, entity = self._kind, self._entity
        if self or (name not in kind.fields and hasattr(kind.type, name)):
            setattr(entity.get(kind.type) or entity.add(kind.type()), name, value)
        elif name not in kind.fields:
            raise no_field(kind.type, kind.key, name, kind.fields)
        elif entity.alive:
            entity.add(kind.type(**{name: kind.checks[name](value, entity._store.scope)}))

    def __repr__(self) -> str:
        return repr(self._entity[self._kind.type]) if self else f"<no {self._kind.key}>"


def _kinds(entity: Entity) -> dict[str, Kind]:
    """The level's, and any others that an entity has been given from Python."""
    store = entity._store
    return {**store.scope.kinds, **{kind_of(cls).key: kind_of(cls) for cls in store.objects}}


def _kind(entity: Entity, key: str) -> Kind:
    kind = entity._store.scope.kinds.get(key)
    if kind is None or not (kind.bit or kind.type in entity):
        # Two classes may have one name, as after a reload.
        own = [each for each in map(kind_of, entity._store.objects) if each.key == key]
        kind = next((each for each in own if each.type in entity), kind or next(iter(own), None))
    if kind is None:
        raise _no_attribute(entity, key)
    return kind


def _required(kind: Kind) -> list[str]:
    fields = dataclasses.fields(kind.type) if dataclasses.is_dataclass(kind.type) else ()
    return [f.name for f in fields if f.init and f.default is f.default_factory is dataclasses.MISSING]


def read(entity: Entity, key: str) -> Any:
    kind = _kind(entity, key)
    store, row = entity.source
    if store.has(row, kind):
        if store is entity._store:
            return store.cache(row, vars(entity), key, store.component(row, kind))
        return entity._store.handle(entity, kind) if kind.bit else store.objects[kind.type][row]
    if required := _required(kind):
        fields = ", ".join(f"{name}=..." for name in required)
        raise NoAttribute(f"{entity!r} has no {key}. Give it one with `entity.add({kind.type.__name__}({fields}))`.")
    return Absent(entity, kind)


def write(entity: Entity, key: str, value: Any) -> None:
    """Takes a component, or whatever a level may write after its key, less draws and vars."""
    if key in _READ_ONLY or key == "id" or key in vars(Entity):
        raise NoAttribute(f"an entity's `{key}` cannot be set. {_READ_ONLY.get(key, '')}".strip())
    kind = _kind(entity, key)
    if isinstance(value, kind.type):
        entity.add(value)
    elif value is None or (fields := kind.fields_of(value)) is None:
        entity.remove(kind.type)
    elif isinstance(value, Absent):
        raise GameError(f"there is no {key} to copy to {entity!r}")
    elif entity.alive:
        change_fields(entity._store, entity.row, kind, fields | kind.displaced(fields))


def _no_attribute(entity: Entity, name: str) -> NoAttribute:
    word = next((each for each in (entity.name, *sorted(entity.tags)) if each and each.isidentifier()), "entity")
    kinds = _kinds(entity)
    holders = [kind for kind in kinds.values() if name in kind.fields]
    had = [
        kind for kind in holders if entity.alive and kind.type in entity and kind.key not in ("position", "velocity")
    ]
    if had or (holders and name not in _CURE_OF):
        cure = f"Write {' or '.join(f'`{word}.{kind.key}.{name}`' for kind in (had or holders)[:3])}."
    elif name in _CURE_OF:
        cure = f"Write {_CURE_OF[name].format(word, name)}."
    else:
        public = [each for each in (*vars(Entity), "id") if each[0] != "_"]
        _, found, guess = unknown("", name, [*kinds, *public]).partition("Did you mean")
        own = "To keep a value on it, declare a `@component` with that field and `add` it, or use `world.vars`."
        cure = f"{found}{guess} {own}".strip()
    return NoAttribute(f"an entity has no `{name}`. {cure}")
