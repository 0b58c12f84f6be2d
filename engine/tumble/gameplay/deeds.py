"""The things that a rule can do."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Context, Decimal
from typing import TYPE_CHECKING, Any

from tumble.core.basics import POSITION
from tumble.core.blueprint import Blueprint, Changes, shift_bindings
from tumble.core.component import component
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.store import Store
from tumble.core.values import WHITE, Color, Duration, File, VarNames, Who, is_number
from tumble.core.variable import draw, fill
from tumble.gameplay.attach import ATTACH, join
from tumble.gameplay.rule import Cast
from tumble.physics.tiles import Tile
from tumble.visuals.camera import Shake
from tumble.visuals.particles import Particles
from tumble.visuals.sound import Sound

if TYPE_CHECKING:
    from tumble.gameplay.world import World

_DECIMAL = Context(prec=40)


def _each(world: World, cast: Cast, who: str) -> list[Entity]:
    """The event's own entity if the event named it, and otherwise every match."""
    return cast[who] if who in cast else world.tagged(who)


@component
class Destroy:
    """Destroys things."""

    who: Who
    """A name or tag."""

    def run(self, world: World, cast: Cast) -> None:
        for each in cast.get(self.who, [self.who]):
            world.destroy(each)


@dataclass
class Set:
    """Sets vars: `set: {won: 1}`. A value may be `"{another}"`, `between` or `one_of`."""

    values: dict[str, Any]

    def run(self, world: World, cast: Cast) -> None:
        for name, value in self.values.items():
            (world.settings if name in world.settings else world.vars)[name] = self.value(world, name, value)

    def value(self, world: World, name: str, written: Any) -> Any:
        return fill(draw(written, world.random, world.values), world.values)


class Add(Set):
    """Adds to vars: `add: {score: 10}`. A negative number takes away."""

    def value(self, world: World, name: str, written: Any) -> Any:
        old, amount = world.values[name], super().value(world, name, written)
        if not (is_number(old) and is_number(amount)):
            raise GameError(f"cannot add {amount!r} to {name}, which is {old!r}. Both must be numbers.")
        if isinstance(old + amount, int) or world.rounds_as_format_1:
            return old + amount
        # In binary, ten tenths do not make 1, and a rule that waits for 1 would never run.
        return float(_DECIMAL.add(Decimal(str(old)), Decimal(str(amount))))


@dataclass
class Spawn:
    """Spawns a prefab: `spawn: coin`, or an entity's keys with `use`, and perhaps `at` and `count`."""

    blueprint: Blueprint
    at: str | None = None
    """Its position is then measured from this thing's."""
    count: int = 1

    def run(self, world: World, cast: Cast) -> None:
        store, name = world.store, self.blueprint.name
        for origin in _each(world, cast, self.at) if self.at else [None]:
            for _ in range(0 if name in store.named else self.count):
                row = self.blueprint.spawn(store, world.random, world.values)
                if name:
                    store.name(row, name)
                if origin:
                    _place(store, row, origin)


def _place(store: Store, row: int, origin: Entity) -> None:
    store.set_vector(row, POSITION, *(origin.position + store.vector(row, POSITION)))
    shift_bindings(store, row, *origin.position)
    if store.has(row, ATTACH) and not isinstance(origin, Tile):
        to = ATTACH.read(store, row, "to")
        if to is None or origin.matches(to):
            join(store, row, origin.row)


@dataclass
class Change:
    """Sets things' fields: `change: {ball: {shape: {fill: red}}}`. `false` takes a component away."""

    changes: dict[str, Changes]

    def run(self, world: World, cast: Cast) -> None:
        for who, changes in self.changes.items():
            for entity in _each(world, cast, who):
                world.apply(entity, changes)


@component
class Hurt:
    """Takes from the `health` of things that are not invulnerable."""

    who: Who
    """A name or tag."""
    by: int | float = 1
    """How much."""

    def run(self, world: World, cast: Cast) -> None:
        for entity in _each(world, cast, self.who):
            world.hurt(entity, self.by)


@component
class Play(Sound):
    """Plays a WAV file or a beep: `play: coin.wav`, `play: {beep: 440}`."""

    def run(self, world: World, cast: Cast) -> None:
        world.sounds.append(self)


@component
class Jolt(Shake):
    """Shakes the picture."""

    def run(self, world: World, cast: Cast) -> None:
        world.shaking = (self, world.store.now)


@component
class Flash:
    """Paints things one colour for a moment."""

    who: Who
    """A name or tag."""
    color: Color = WHITE
    """The colour."""
    duration: Duration = 0.1
    """For how long."""

    def run(self, world: World, cast: Cast) -> None:
        for entity in _each(world, cast, self.who):
            world.flash(entity, self.color, self.duration)


@component
class Burst(Particles):
    """Throws out particles, with the fields of the `particles` component."""

    at: Who = ""
    """The name or tag that they come from."""

    def __post_init__(self) -> None:
        if not self.at:
            raise ValueError("a burst needs `at`: the name or tag that it comes from")

    def run(self, world: World, cast: Cast) -> None:
        for entity in _each(world, cast, self.at):
            world.sparks.burst(world, self, *world.center(entity))


@component
class Freeze:
    """Stops motion, timers and systems. Rules on presses, clicks and vars still run. `freeze: 0` thaws."""

    duration: Duration | None = None
    """For how long. By default, until the level restarts."""

    def run(self, world: World, cast: Cast) -> None:
        world.freeze(self.duration)


@component
class Restart:
    """Starts the level again, with its vars as they were when it was entered. Settings are kept."""

    keep: VarNames = ()
    """Vars that keep their present values."""
    fade: Duration = 0.0
    """How long the picture takes to fade out, and then in."""

    def run(self, world: World, cast: Cast) -> None:
        world.restart(self.keep, self.fade)


@component
class Goto:
    """Loads another level."""

    level: File
    """Its file."""
    keep: VarNames = ()
    """Vars to carry over."""
    fade: Duration = 0.0
    """How long the picture takes to fade out, and then in."""

    def run(self, world: World, cast: Cast) -> None:
        world.goto(self.level, self.keep, self.fade)


DEEDS: dict[str, type] = {
    "destroy": Destroy,
    "set": Set,
    "add": Add,
    "spawn": Spawn,
    "change": Change,
    "hurt": Hurt,
    "play": Play,
    "shake": Jolt,
    "flash": Flash,
    "burst": Burst,
    "freeze": Freeze,
    "restart": Restart,
    "goto": Goto,
}
