"""What a gamepad does in a level that has never heard of one."""

from collections.abc import Iterable, Mapping

from tumble.core.keys import KEYBOARD
from tumble.ui.game_keys import keys_used, names_used
from tumble.ui.navigation import DIRECTIONS, WASD, is_pad
from tumble.world.world import World

_CLUSTERS = (DIRECTIONS, WASD)
_BUTTONS = ("a", "b", "x", "y", "l1", "r1", "l2", "r2")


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
