"""Vars to JSON and back, with their types. What JSON lacks is a mapping with one key: `{"$set": [1, 2]}`."""

import json
import math
from collections import Counter, deque
from typing import Any

import numpy as np

from tumble.core.errors import GameError
from tumble.core.vector import Vec

MAX_DEPTH = 40
_SEQUENCES: dict[str, type] = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
_MAPPINGS: dict[str, type] = {"$dict": dict, "$counter": Counter}
_TAGS = {cls: tag for tag, cls in (_SEQUENCES | _MAPPINGS).items()}
_DTYPES = {np.dtype(code).name for code in "?bBhHiIqQefd"}


def encode(value: Any, depth: int = 0) -> Any:
    """Raises GameError for a value that would not come back as it is."""
    if depth > MAX_DEPTH:
        raise GameError(f"it holds itself, or is nested more than {MAX_DEPTH} deep")
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if value is None or type(value) in (bool, int):
        return value
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else {"$float": str(value)}
    if isinstance(value, Vec):
        return {"$vec": encode([value.x, value.y])}
    return _collection(value, depth + 1)


def _text(value: str) -> str:
    try:
        return value.encode().decode()
    except UnicodeError:
        raise GameError(f"{value[:40]!r} is not valid Unicode") from None


def _collection(value: Any, depth: int) -> Any:
    cls = type(value)
    if cls is list:
        return [encode(item, depth) for item in value]
    if cls is dict and all(isinstance(key, str) and key[:1] != "$" for key in value):
        return {_text(key): encode(item, depth) for key, item in value.items()}
    if cls in _MAPPINGS.values():
        return {_TAGS[cls]: [[encode(key, depth), encode(item, depth)] for key, item in value.items()]}
    if cls in _SEQUENCES.values():
        items = [encode(item, depth) for item in value]
        # A set's own order differs from one process to the next.
        return {_TAGS[cls]: items if cls is tuple else sorted(items, key=json.dumps)}
    if cls is deque:
        return {"$deque": [encode(list(value), depth), value.maxlen]}
    if cls is np.ndarray and value.dtype.name in _DTYPES:
        return {"$array": [encode(value.ravel().tolist(), depth), value.dtype.name, list(value.shape)]}
    raise GameError(
        f"a save cannot hold a value of type {cls.__name__}. "
        "Use numbers, text, Vecs and arrays, or lists, tuples, sets and dicts of those"
    )


def decode(data: Any) -> Any:
    """Raises ValueError for what `encode` could not have made."""
    try:
        return _decoded(data)
    except (TypeError, KeyError, OverflowError, RecursionError) as error:
        raise ValueError(f"this is not a saved value: {error}") from None


def _decoded(data: Any) -> Any:
    if isinstance(data, list):
        return [_decoded(item) for item in data]
    if not isinstance(data, dict):
        return data
    if len(data) != 1 or not (tag := next(iter(data))).startswith("$"):
        return {key: _decoded(item) for key, item in data.items()}
    parts = _decoded(data[tag])
    if tag == "$float":
        return float(parts)
    if tag == "$vec":
        return Vec(*parts)
    if tag == "$deque":
        return deque(*parts)
    if tag == "$array":
        items, dtype, shape = parts
        if dtype not in _DTYPES:
            raise TypeError(dtype)
        return np.array(items, dtype).reshape(shape)
    return _MAPPINGS[tag](dict(parts)) if tag in _MAPPINGS else _SEQUENCES[tag](parts)
