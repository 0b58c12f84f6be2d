"""Finds the node that each of pydantic's errors is about, and puts the error in plain words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic_core import ErrorDetails

from tumble.core.errors import unknown
from tumble.core.kind import Kind
from tumble.core.variable import BINDING, is_draw
from tumble.levels.text import yaml_hints
from tumble.levels.text.nodes import Map, Node, Seq, is_blank

_WANTED = {
    "float": "a number",
    "finite": "a finite number",
    "int": "a whole number",
    "bool": "true or false",
    "string": "one word or line of text",
    "tuple": "a list. Write one in square brackets: [a, b]",
    "list": "a list. Write one in square brackets: [a, b]",
    "dict": "a mapping. Write one as {key: value}",
    "dataclass": "a mapping. Write one as {key: value}",
}
_BOUNDS = {
    "greater_than": ("small", "more than"),
    "greater_than_equal": ("small", "at least"),
    "less_than": ("large", "less than"),
    "less_than_equal": ("large", "at most"),
}
_FURTHER = {
    "unknown colour '(circle|square|rect)": " A shape has its hitbox's form, or a `size` or `radius`.",
    "unknown colour .*spelling": ' Write a CSS name, "#rrggbb" in quotes, or [r, g, b].',
    "unknown (action or )?key .*spelling": " Keys have names such as a, 1, left, space, comma and lshift.",
    "unknown name or tag .*(one of|spelling)": " If it is new, give an entity that `name` or `tag`.",
    "unknown var .*(one of|define it)": " Declare it under `vars`.",
}


def is_about_whole(error: ErrorDetails) -> bool:
    """Whether more fields, from an entity that uses this prefab, might mend it."""
    return not error["loc"] or (error["type"] == "missing" and len(error["loc"]) == 1)


def explain(errors: Iterable[ErrorDetails], node: Node, label: str) -> Iterator[tuple[Node, str]]:
    """One message a node. A union fails once for each of its types, and the deepest failure says most."""
    best: dict[int, tuple[Node, str]] = {}
    passed: set[int] = set()
    for error in errors:
        trail, name = _follow(node, error, label)
        if error["type"] != "missing":
            passed.update(map(id, trail[:-1]))
        if id(trail[-1]) not in best or error["type"] == "float_parsing":
            best[id(trail[-1])] = (trail[-1], _words(error, trail[-1], name))
    return (found for key, found in best.items() if key not in passed)


def _follow(node: Node, error: ErrorDetails, name: str) -> tuple[list[Node], str]:
    """The nodes on the way to the error, and the name of the innermost field."""
    trail, steps = [node], error["loc"]
    for index, step in enumerate(steps):
        here = trail[-1]
        if isinstance(here, Seq) and step in ("x", "y"):
            step = "xy".index(str(step))
        elif isinstance(here, Map) and step in (0, 1):
            step = "xy"[int(step)]
        if isinstance(here, Map) and isinstance(step, str) and step in here:
            is_key = steps[index + 1 : index + 2] == ("[key]",)
            trail.append(here.key(step) if is_key else here[step])
            name = name if is_key else step
        elif isinstance(here, Seq) and isinstance(step, int) and step < len(here):
            trail.append(here[step])
    return trail, name


def _words(error: ErrorDetails, node: Node, name: str) -> str:
    sort, value, context = error["type"], error["input"], error.get("ctx", {})
    if sort == "missing":
        field = error["loc"][-1]
        if isinstance(field, int):
            return f"{name} has too few items. It needs at least {field + 1}, with commas between them."
        return f"{name} needs `{field}`. Add it: {{{field}: ...}}."
    if is_draw(value) and sort != "value_error":
        return f"{name} cannot be drawn at random. That works in an entity's fields, and in `set` and `add`."
    if isinstance(value, str) and BINDING.fullmatch(value) and "unknown var" not in error["msg"]:
        return f"{name} cannot follow a var. That works in an entity's fields, `if`, `set`, `add` and `hurt`."
    if sort.startswith("bool") and isinstance(node, Map) and node and not any(map(is_blank, node.values())):
        rule = "{when: {var: {state: won}}, do: {set: {won: true}}}"
        return f'{name} takes true, false or a var, not a test. Write `{name}: "{{won}}"`, and a rule such as {rule}.'
    if hint := yaml_hints.odd_value(node):
        return hint
    if sort == "value_error":
        message = error["msg"].removeprefix("Value error, ")
        message += next((cure for start, cure in _FURTHER.items() if re.match(start, message)), "")
        named = message.startswith(("unknown ", "`")) or name in message
        return message if named else f"{name}: {message}"
    if sort == "literal_error":
        return unknown(f"`{name}` value", value, _choices(context["expected"]))
    if sort in _BOUNDS:
        (limit,), (size, relation) = context.values(), _BOUNDS[sort]
        return f"{name}: {value} is too {size}. It must be {relation} {limit:,.10g}."
    if sort in ("too_long", "too_short"):
        least, most = context.get("min_length"), context.get("max_length")
        return f"{name} takes {f'at least {least}' if most is None else most} items, not {len(value)}."
    if wanted := _WANTED.get(sort.split("_")[0]):
        return f"{name}: {_shown(value)} is not {wanted}."
    return f"{name}: {error['msg']}."


def _choices(expected: str) -> list[str]:
    return [word.strip("'") for word in expected.replace(" or ", ", ").split(", ")]


def _shown(value: Any) -> str:
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else repr(value)


_OTHER_WORDS = {
    "color": "`shape: {fill: red}`",
    "colour": "`shape: {fill: red}`",
    "x": "`position: [x, y]`",
    "y": "`position: [x, y]`",
    "size": "`hitbox: [w, h]`, or a `size` inside `shape`, `sprite` or `text`",
    "width": "`hitbox: [w, h]`",
    "height": "`hitbox: [w, h]`",
    "prefab": "`use`",
    "type": "`use` or `tag`",
    "collider": "`hitbox`",
}


def misplaced(key: str, kinds: Mapping[str, Kind]) -> str | None:
    """The message for a key of an entity that belongs inside a component, or is another engine's word."""
    if key in _OTHER_WORDS:
        return f"unknown component '{key}'. Write {_OTHER_WORDS[key]}."
    owners = [kind.key for kind in kinds.values() if key in kind.fields]
    if owners and not get_close_matches(key, kinds, cutoff=0.85):
        cure = f"It is a field of {' or '.join(owners)}, so it goes inside: `{owners[0]}: {{{key}: ...}}`."
        return f"unknown component '{key}'. {cure}"
    return None
