"""Values that are not fixed in the level: those drawn at random, and those bound to a var or setting."""

import re
from collections.abc import Mapping
from random import Random
from typing import Any, TypeGuard

from tumble.core.errors import GameError, unknown
from tumble.core.values import TICKS, Asset, is_number

BINDING = re.compile(r"\{\{|\}\}|\{([^\W\d]\w*)\}")
"""`{name}`. `{{` and `}}` are plain braces."""
_SCALARS = frozenset({float, int, bool, str})
"""Ruling these out first is much quicker than asking whether each is a Mapping."""
_FIXED = {int, float, bool}


def is_draw(value: object) -> bool:
    return isinstance(value, Mapping) and len(value) == 1 and ("between" in value or "one_of" in value)


def _parts(value: object) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else []


def has_draws(value: object) -> bool:
    return type(value) not in _SCALARS and (is_draw(value) or any(map(has_draws, _parts(value))))


def _is_text(value: object) -> TypeGuard[str]:
    """A file's path is not: the game may be in a folder with braces in its name."""
    return isinstance(value, str) and not isinstance(value, Asset)


def has_braces(value: object) -> bool:
    if _is_text(value):
        return bool(BINDING.search(value))
    return type(value) not in _SCALARS and any(map(has_braces, _parts(value)))


def bound_names(value: object) -> set[str]:
    if _is_text(value):
        return set(filter(None, BINDING.findall(value)))
    return set().union(*map(bound_names, _parts(value)))


def draw(value: Any, random: Random) -> Any:
    """A copy of the value with each `between` and `one_of` in it decided."""
    if type(value) in _FIXED:
        return value
    if is_draw(value):
        ((how, options),) = value.items()
        if not isinstance(options, list | tuple) or not options:
            raise GameError(f"{how} takes a list, such as {{{how}: [1, 5]}}")
        return draw(random.choice(options), random) if how == "one_of" else _between(options, random)
    if isinstance(value, Mapping):
        return {key: draw(part, random) for key, part in value.items()}
    return [draw(part, random) for part in value] if isinstance(value, list | tuple) else value


def _between(ends: Any, random: Random) -> Any:
    """Both ends can come up. Whole numbers give a whole number."""
    ticks = [int(found[1]) for end in ends if isinstance(end, str) and (found := TICKS.fullmatch(end))]
    if len(ends) == len(ticks) == 2:
        return f"{random.randint(*sorted(ticks))} ticks"
    if len(ends) != 2 or not all(map(is_number, ends)):
        raise GameError(f"between takes two numbers or two counts of ticks, not {list(ends)!r}")
    low, high = sorted(ends)
    return random.randint(low, high) if isinstance(low + high, int) else random.uniform(low, high)


def fill(value: Any, values: Mapping[str, Any], as_text: bool = False) -> Any:
    """A copy of the value with each `{name}` replaced. One that is the whole value keeps its type."""
    if type(value) in _FIXED:
        return value

    def look_up(name: str) -> Any:
        if name not in values:
            raise GameError(unknown("var", name, values) + " (For a plain brace, double it: {{.)")
        return values[name]

    if _is_text(value) and BINDING.search(value):
        whole = BINDING.fullmatch(value)
        if whole and whole[1] and not as_text:
            return look_up(whole[1])
        return BINDING.sub(lambda found: show(look_up(found[1])) if found[1] else found[0][0], value)
    if isinstance(value, Mapping):
        return {key: fill(part, values) for key, part in value.items()}
    return [fill(part, values) for part in value] if isinstance(value, list | tuple) else value


def show(value: object) -> str:
    """A var as text. Rounding hides the noise in sums such as 0.1 + 0.2."""
    return f"{value:.10g}" if isinstance(value, float) else str(value)
