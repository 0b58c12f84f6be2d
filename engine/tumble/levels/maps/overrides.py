"""An object's properties, as keys that override its prefab's."""

import contextlib
import json
from collections.abc import Mapping
from typing import Any

from tumble.core.blueprint import Blueprint
from tumble.core.kind import Kind, types_in
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.limits import MAX_DEPTH
from tumble.levels.maps.plan import MapObject
from tumble.levels.text.nodes import NUMBER
from tumble.world.builtin import KINDS

Keys = dict[str, Any]


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> Keys:
    """Two entities' keys, field by field. Tags accumulate."""
    keys = dict(under)
    for key, value in over.items():
        if isinstance(value, Mapping) and isinstance(keys.get(key), Mapping):
            value = {**keys[key], **value}
        elif key == "tag" and isinstance(keys.get(key), list) and isinstance(value, str | list):
            value = [*keys[key], *([value] if isinstance(value, str) else value)]
        keys[key] = value
    return keys


def _target(name: str, prefab: Blueprint, obj: MapObject) -> tuple[str, str]:
    """The component that a property sets, and which field of it, if only one."""
    key, _, field = name.lower().replace("__", ".").partition(".")
    if field or key in KINDS or any(kind.key == key for kind in prefab.data):
        return key, field
    owners = [kind for kind in prefab.data if key in kind.fields]
    owners = [kind for kind in owners if key in prefab.data[kind]] or owners
    if len(owners) > 1:
        choices = " or ".join(f"{kind.key}.{key}" for kind in owners)
        refuse(obj.place, f"{obj.title}: the property {name!r} could mean {choices}. Name it in full.")
    return (owners[0].key, key) if owners else (key, "")


def _value(value: Any, obj: MapObject, depth: int = 0) -> Any:
    """Editors have no type for a pair, so text such as "[8, 16]" is read as a list."""
    if depth > MAX_DEPTH // 4:
        refuse(obj.place, f"{obj.title}: a property is nested too deeply. Simplify it.")
    if isinstance(value, str) and value.startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, dict):
        return {name: _value(member, obj, depth + 1) for name, member in value.items()}
    return [_value(item, obj, depth + 1) for item in value] if isinstance(value, list) else value


def _typed(text: str, kind: Kind, field: str) -> Any:
    """A property is text unless it is given a type, and early versions of Tiled had no types."""
    hint = kind.hints.get(field or next(iter(kind.fields), ""), bool)
    if kind.key == "tag" or any(each in (Any, object, str) for each in types_in(hint)):
        return text
    if number := NUMBER.fullmatch(text):
        return int(text) if number[1] else float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def overrides(properties: Mapping[str, Any], prefab: Blueprint, obj: MapObject) -> Keys:
    keys: Keys = {}
    for name, written in properties.items():
        key, field = _target(name, prefab, obj)
        value = written if (field or key) == "text" and isinstance(written, str) else _value(written, obj)
        kind = KINDS.get(key) or next((kind for kind in prefab.data if kind.key == key), None)
        if kind and isinstance(value, str):
            value = _typed(value, kind, field)
        if not field and kind and key != "tag" and not isinstance(value, bool | dict):
            # Spelling out a short form lets it merge with the fields that the object's shape gives.
            with contextlib.suppress(ValueError):
                value = kind.expand(value)
        keys = merged(keys, {key: {field: value} if field else value})
    return keys
