"""Which keys a level plays with. The rest are free for its widgets and for the engine."""

from collections.abc import Iterator
from math import inf

from tumble.core.column import columns_in
from tumble.core.fields import ACTIONS
from tumble.core.keys import PRINTING_KEYS
from tumble.core.values import Action
from tumble.ui.world import InterfaceWorld


def _named_by_rules(world: InterfaceWorld) -> Iterator[str]:
    return (rule.when.subject for rule in world.level.rules if rule.when.event.subject is Action)


def names_used(world: InterfaceWorld, since: int = 0) -> Iterator[str]:
    """The level's actions, the keys that its components and rules name, and those that systems read from this age."""
    store = world.store
    yield from world.input.controls
    for column in columns_in(store.used):
        for name in (name for name, codec in column.codecs.items() if codec.pool is ACTIONS):
            # Not np.unique, whose first call imports numpy.ma and would drop frames.
            numbers = sorted({*store.arrays[column.index][name][store.having(column.bit)].tolist()})
            yield from (store.pools[ACTIONS].values[number] for number in numbers if number)
    yield from _named_by_rules(world)
    yield from (name for name, age in world.input.asked.items() if age >= since)


def keys_used(world: InterfaceWorld, now: bool = False) -> set[str]:
    """A key that a system has stopped reading is free again. With `now`, so is one that a `freeze` has stopped."""
    since = world.age - (world.stepping and not world.still)
    names = _named_by_rules(world) if now and world.frozen == inf else names_used(world, since)
    keys = {key for name in names for key in world.input.controls.get(name, (name,))}
    return keys.union(PRINTING_KEYS) if world.input.text_asked >= since else keys
