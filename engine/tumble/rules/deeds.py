"""The deeds that change entities and vars, and those that only show or sound."""

from dataclasses import dataclass
from typing import Any

from tumble.core.basics import POSITION
from tumble.core.blueprint import Blueprint
from tumble.core.changes import Changes, shift_bindings
from tumble.core.component import component
from tumble.core.deeds import Deed, EventEntities, Remains, deed
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.store import Store
from tumble.core.tile import Tile
from tumble.core.values import WHITE, Color, Duration, Fraction, Who, decimal_sum, is_number
from tumble.core.variable import draw, fill
from tumble.gameplay.attach import ATTACH, join
from tumble.gameplay.facing import ORIENTED, place_oriented
from tumble.physics.hud import Hud
from tumble.visuals.animation import Animation
from tumble.visuals.camera import Shake
from tumble.visuals.particles import Particles
from tumble.visuals.play_once import play_once
from tumble.visuals.sound import Music, MusicCue, Sound, SoundFile
from tumble.visuals.world import VisualWorld


# The loader reads these four specially, since their keys are vars, names or components.
@dataclass
class VarValues:
    values: dict[str, Any]


class VarAmounts(VarValues):
    """Each is a number."""


@dataclass
class NewEntity:
    options: dict[str | None, Blueprint]
    """By prefab: each that is known when the level loads."""
    use: Any
    """The prefab as written, which may be a draw or a var."""
    changes: Changes
    name: str | None
    at: str | None = None
    count: int = 1

    def choose(self, world: VisualWorld) -> Blueprint:
        prefab = self.use and str(_drawn(world, self.use))
        return self.options.get(prefab) or world.prefab(prefab).changed(self.changes, self.name)


@dataclass
class EntityChanges:
    changes: dict[str, Changes]


def may_spawn(deed: Deed) -> bool:
    return isinstance(deed.fields, NewEntity) or not deed.type.built_in


@deed
def destroy(world: VisualWorld, who: Who, event: EventEntities) -> None:
    """Destroys things.

    who: A name or tag.
    """
    # Where the event has no such entity, pass the name or tag: that destroys many in one call.
    for each in event.get(who, [who]):
        world.destroy(each)


def _drawn(world: VisualWorld, written: Any) -> Any:
    return written if type(written) is int else fill(draw(written, world.random, world.values), world.values)


def _assign(world: VisualWorld, name: str, value: Any) -> None:
    (world.settings if name in world.settings else world.vars)[name] = value


@deed
def set_(world: VisualWorld, written: VarValues) -> None:
    """Sets vars: `set: {won: 1}`. A value may be `"{another}"`, `between` or `one_of`."""
    for name, value in written.values.items():
        _assign(world, name, _drawn(world, value))


@deed
def add(world: VisualWorld, written: VarAmounts) -> None:
    """Adds to vars: `add: {score: 10}`. A negative number takes away."""
    _add(world, written, 1)


@deed
def subtract(world: VisualWorld, written: VarAmounts) -> None:
    """Takes away from vars: `subtract: {gold: "{price}"}`."""
    _add(world, written, -1)


def _add(world: VisualWorld, written: VarAmounts, sign: int) -> None:
    variables = world.vars
    for name, amount in written.values.items():
        old = variables.get(name)
        if type(old) is type(amount) is int and name not in world.settings:
            variables[name] = old + sign * amount
            continue
        old, amount = world.values[name], _drawn(world, amount)
        if not (is_number(old) and is_number(amount)):
            raise GameError(f"{cannot_add(amount, name, old, sign)} Both must be numbers.")
        _assign(world, name, decimal_sum(old, sign * amount, world.rounds_as_format_1))


def cannot_add(amount: object, name: str, old: object, sign: int) -> str:
    sum_ = f"add {amount!r} to" if sign > 0 else f"subtract {amount!r} from"
    return f"cannot {sum_} {name}, which is {old!r}."


@deed
def spawn(world: VisualWorld, new: NewEntity, event: EventEntities) -> None:
    """Spawns a prefab: `spawn: coin`, or an entity's keys with `use`, and perhaps `at` and `count`.

    The prefab may be a `one_of`, drawn for each, or a `"{var}"`.
    """
    store, name = world.store, new.name
    origins: list[Entity | Remains | None] = [None]
    if new.at:
        origins = [*event.each(world, new.at), *event.remains.get(new.at, ())]
    for origin in origins:
        for _ in range(0 if name in store.named else new.count):
            row = new.choose(world).spawn(store, world.random, world.values)
            if name:
                store.name(row, name)
            if origin:
                _place(store, row, origin)


def _place(store: Store, row: int, origin: Entity | Remains) -> None:
    own = store.vector(row, POSITION)
    if store.has(row, ORIENTED) and isinstance(origin, Entity) and origin.alive:
        place_oriented(store, row, origin.row)
        shift_bindings(store, row, *(store.entity(row).position - own))
    else:
        store.set_vector(row, POSITION, *(origin.position + own))
        shift_bindings(store, row, *origin.position)
    if isinstance(origin, Entity) and store.has(row, ATTACH):
        to = ATTACH.read(store, row, "to")
        if to is None or origin.matches(to):
            # A tile that has been destroyed has no row to join.
            if isinstance(origin, Tile) and not origin.alive:
                store.destroy(row)
            else:
                join(store, row, origin.row)


@deed
def change(world: VisualWorld, written: EntityChanges, event: EventEntities) -> None:
    """Sets things' fields: `change: {ball: {shape: {fill: red}}}`. `false` takes a component away."""
    for who, changes in written.changes.items():
        for entity in event.each(world, who):
            world.apply(entity, changes)


@deed
def play(world: VisualWorld, sound: Sound) -> None:
    """Plays a sound file or a beep: `play: coin.wav`, `play: {beep: 440}`."""
    world.sounds.append(sound)


@deed
def music(world: VisualWorld, file: SoundFile | None = None, volume: Fraction = 0.5, fade: Duration = 0.5) -> None:
    """Changes the music, until the level restarts or changes.

    file: A WAV, OGG, MP3 or FLAC file. With none, the music stops.
    volume: From 0 to 1.
    fade: How long the old takes to fade out, while the new fades in.
    """
    world.music = MusicCue(Music(file, volume) if file else None, fade)


@deed(needs=Animation, changes=True)
def animate(world: VisualWorld, who: Entity, clip: str) -> None:
    """Plays a clip once from its start, and then goes back to choosing by movement. The list does not wait for it.

    who: A name or tag.
    clip: Its name. For `swing`, one called `swing_left` is played if the thing last moved left, and so on.
    """
    if who.alive and Animation in who:
        play_once(world.store, who.row, clip)


@deed
def shake(world: VisualWorld, how: Shake) -> None:
    """Shakes the picture."""
    world.shaking = (how, world.store.now)


@deed(changes=True)
def flash(world: VisualWorld, who: Entity, color: Color = WHITE, duration: Duration = 0.1) -> None:
    """Paints things one colour for a moment.

    who: A name or tag.
    color: The colour.
    duration: For how long.
    """
    world.flash(who, color, duration)


@component
class Burst(Particles):
    at: Who = ""
    """The name or tag that they come from."""

    def __post_init__(self) -> None:
        if not self.at:
            raise ValueError("a burst needs `at`: the name or tag that it comes from")


@deed
def burst(world: VisualWorld, spray: Burst, event: EventEntities) -> None:
    """Throws out particles, with the fields of the `particles` component."""
    for entity in event.each(world, spray.at):
        world.particles.burst(world, spray, world.center(entity), Hud in entity)
    for remains in event.remains.get(spray.at, ()):
        world.particles.burst(world, spray, remains.center, remains.on_hud)


@deed
def freeze(world: VisualWorld, duration: Duration | None = None) -> None:
    """Stops motion, timers and systems. Rules on presses, clicks and vars still run. `freeze: 0` thaws.

    duration: For how long. By default, until the level restarts.
    """
    world.freeze(duration)
