"""Which keys a level uses, and what a gamepad does in a level that has never heard of one."""

from collections.abc import Iterable, Iterator, Mapping

from tumble.core.component import columns_in
from tumble.core.fields import ACTIONS
from tumble.core.keys import KEYBOARD
from tumble.core.values import Action
from tumble.world.world import World

DIRECTIONS = ("left", "right", "up", "down")
_CLUSTERS = (DIRECTIONS, ("a", "d", "w", "s"))
_BUTTONS = ("a", "b", "x", "y", "l1", "r1", "l2", "r2")


def is_pad(key: str) -> bool:
    return key.startswith("pad")


def names_used(world: World, since: int = 0) -> Iterator[str]:
    """The level's actions, the keys that its components and rules name, and those that systems read from this age."""
    store = world.store
    yield from world.level.controls
    for column in columns_in(store.used):
        for name in (name for name, codec in column.codecs.items() if codec.pool is ACTIONS):
            # Not np.unique, whose first call imports numpy.ma and would drop frames.
            numbers = sorted({*store.arrays[column.index][name][store.having(column.bit)].tolist()})
            yield from (store.pools[ACTIONS].values[number] for number in numbers if number)
    yield from (rule.when.subject for rule in world.level.rules if rule.when.event.subject is Action)
    yield from (name for name, age in world.input.asked.items() if age >= since)


def keys_used(world: World) -> set[str]:
    """A key that a system has stopped reading is free again."""
    return {key for name in names_used(world, since=world.age) for key in world.input.controls.get(name, (name,))}


def _first(names: Iterable[str]) -> str | None:
    return next(iter(names), None)


def steering_keys(written: Mapping[str, tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Which of the arrows and W A S D these actions steer with, in the order of the actions and of DIRECTIONS."""
    every_key = [key for keys in written.values() for key in keys]
    # One A or S by itself is more likely to mean "attack" or "shoot" than a way to go.
    clusters = [keys for keys in _CLUSTERS if len({*keys} & {*every_key}) > (keys is not DIRECTIONS)]
    return sorted(clusters, key=lambda keys: min(every_key.index(key) for key in keys if key in every_key))


def stand_in(world: World, key: str) -> str:
    """The key to tell the world of.

    Where a level names no pad keys, each pad steers as the arrows or as W A S D do, and its buttons stand for
    the other actions, that of Space first.
    """
    if not is_pad(key) or world.dialogue or key in keys_used(world):
        return key
    written = {name: world.level.controls.get(name, (name,)) for name in names_used(world)}
    if any(is_pad(key) for keys in written.values() for key in keys):
        return key
    clusters = steering_keys(written)
    number, button, name = int(key[3]) - 1, key[5:], None
    if button in DIRECTIONS and clusters:
        wanted = clusters[number % len(clusters)][DIRECTIONS.index(button)]
        name = _first(name for name, keys in written.items() if wanted in keys)
    elif button in _BUTTONS:
        steering = {key for keys in clusters for key in keys}
        typed = {name: {*keys} & {*KEYBOARD} for name, keys in written.items()}
        others = [name for name, keys in typed.items() if "space" in keys or (keys and not keys & steering)]
        others.sort(key=lambda name: "space" not in written[name])
        name = _first(others[_BUTTONS.index(button) :])
    now = world.input.controls.get(name, (name,)) if name else ()
    # A player who has given an action a pad key of their own has no use for the default one.
    return key if any(map(is_pad, now)) else _first(now) or key
