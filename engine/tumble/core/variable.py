"""Values that are not fixed in the level: those drawn at random, and those bound to a var or setting."""

import re
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, TypeGuard

from tumble.core.errors import GameError, unknown
from tumble.core.values import TICKS, Asset, is_number

DRAWS = frozenset({"between", "one_of"})
BINDING = re.compile(r"\{\{|\}\}|\{([^\W\d]\w*)(?::(?=[\d.d])(0?(?:[1-9]\d?)?)(d|\.\d\d?f)?)?\}")
"""`{name}`, perhaps with a width and decimals, as in `{score:03d}` and `{time:.1f}`. `{{` and `}}` are plain braces."""
# Ruling these types out first is much quicker than asking whether each value is a Mapping.
_FIXED = frozenset({int, float, bool})
_SCALARS = _FIXED | {str}
_SEQUENCES = (list, tuple)
_NOT_MAPPINGS = _SCALARS | {list, tuple, type(None)}


def _is_mapping(value: object) -> TypeGuard[Mapping[Any, Any]]:
    return type(value) is dict or (type(value) not in _NOT_MAPPINGS and isinstance(value, Mapping))


def is_draw(value: object) -> bool:
    return _is_mapping(value) and len(value) == 1 and not DRAWS.isdisjoint(value)


def _parts(value: object) -> Iterable[Any]:
    if type(value) is dict or _is_mapping(value):
        return value.values()
    return value if isinstance(value, _SEQUENCES) else ()


def has_draws(value: object) -> bool:
    return type(value) not in _SCALARS and (is_draw(value) or any(map(has_draws, _parts(value))))


def is_fixed(fields: Mapping[str, Any]) -> bool:
    """Whether none of them is drawn or follows a var."""
    for value in fields.values():
        if type(value) in _FIXED or (type(value) in _SEQUENCES and _FIXED.issuperset(map(type, value))):
            continue
        if has_draws(value) or has_braces(value):
            return False
    return DRAWS.isdisjoint(fields)


def _is_text(value: object) -> TypeGuard[str]:
    """A file's path is not: the game may be in a folder with braces in its name."""
    return isinstance(value, str) and not isinstance(value, Asset)


def is_binding(value: object) -> bool:
    """Whether it is `{name}` and no more, which keeps the type of the var."""
    found = BINDING.fullmatch(value) if _is_text(value) else None
    return bool(found and found.lastindex == 1)


def has_braces(value: object) -> bool:
    if isinstance(value, str):
        return _is_text(value) and bool(BINDING.search(value))
    for part in _parts(value):  # noqa: SIM110
        if type(part) not in _FIXED and has_braces(part):
            return True
    return False


def bound_names(value: object) -> set[str]:
    if _is_text(value):
        return {name for name, _, _ in BINDING.findall(value) if name}
    return set().union(*map(bound_names, _parts(value)))


def draw(
    value: Any, random: Random, values: Mapping[str, Any], continuous: Mapping[str, bool] = {}, real: bool = False
) -> Any:
    """A copy of the value with each `between` and `one_of` in it decided.

    Whole ends give a whole number, except under a key that is `continuous`.
    """
    if type(value) in _SCALARS:
        return value
    if is_draw(value):
        ((how, options),) = value.items()
        if not isinstance(options, _SEQUENCES) or not options:
            raise GameError(f"{how} takes a list, such as {{{how}: [1, 5]}}")
        if how == "one_of":
            return draw(random.choice(options), random, values, continuous, real)
        return _between(options if _FIXED.issuperset(map(type, options)) else fill(options, values), random, real)
    if _is_mapping(value):
        return {key: draw(part, random, values, continuous, continuous.get(key, real)) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [draw(part, random, values, continuous, real) for part in value]
    return value


def number_draw(ends: Any, real: bool) -> Callable[[Random], float] | None:
    """What draws `between` these ends, if they are two numbers."""
    if len(ends) != 2 or not (is_number(ends[0]) and is_number(ends[1])):
        return None
    low, high = ends[::-1] if ends[1] < ends[0] else ends
    span = high - low
    if real or isinstance(span, float):
        return lambda random: low + span * random.random()  # As `uniform` is defined, in half the time.
    return lambda random: random.randint(low, high)


def _between(ends: Any, random: Random, real: bool) -> Any:
    """Both ends can come up. Lists are drawn item by item."""
    if draw_number := number_draw(ends, real):
        return draw_number(random)
    if len(ends) == 2:
        first, last = ends
        if isinstance(first, list | tuple) and isinstance(last, list | tuple) and len(first) == len(last):
            return [_between(pair, random, real) for pair in zip(first, last, strict=True)]
        ticks = [int(found[1]) for end in ends if isinstance(end, str) and (found := TICKS.fullmatch(end))]
        if len(ticks) == 2:
            return f"{random.randint(*sorted(ticks))} ticks"
    raise GameError(f"between takes two numbers, two pairs or two counts of ticks, not {list(ends)!r}")


def fill(value: Any, values: Mapping[str, Any], as_text: bool = False) -> Any:
    """A copy of the value with each `{name}` replaced. One that is the whole value keeps its type."""
    if type(value) in _FIXED:
        return value
    if _is_text(value):
        if not as_text and is_binding(value):
            return _look_up(value[1:-1], values)
        text, end = "", 0
        while found := BINDING.search(value, end):
            name, width, digits = found.groups()
            shown = _laid_out(_look_up(name, values), width, digits) if name else found[0][0]
            text += value[end : found.start()] + shown
            end = found.end()
        return text + value[end:] if end else value
    if _is_mapping(value):
        return {key: fill(part, values) for key, part in value.items()}
    return [fill(part, values) for part in value] if isinstance(value, list | tuple) else value


def _look_up(name: str, values: Mapping[str, Any]) -> Any:
    if name not in values:
        raise GameError(unknown("var", name, values) + " (For a plain brace, double it: {{.)")
    return values[name]


def _laid_out(value: Any, width: str | None, digits: str | None) -> str:
    """`d` drops any fraction. What is not a number only takes the width."""
    text = format(int(value) if digits == "d" else value, digits) if digits and is_number(value) else show(value)
    if not width:
        return text
    return text.zfill(int(width)) if width[0] == "0" and is_number(value) else text.rjust(int(width))


def show(value: object) -> str:
    """A var as text. Rounding hides the noise in sums such as 0.1 + 0.2."""
    return f"{value:.10g}" if isinstance(value, float) else str(value)
