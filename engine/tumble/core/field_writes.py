"""Setting some fields of a component that an entity has."""

from collections.abc import Hashable
from functools import cache
from typing import Any

from tumble.core.column import Column
from tumble.core.errors import GameError, unknown
from tumble.core.kind import Kind
from tumble.core.table import Table


def change_fields(store: Table, row: int, kind: Kind, fields: dict[str, Any]) -> None:
    """Checks and sets some fields of a component, and leaves the rest and its state as they are."""
    if not store.has(row, kind):
        store.put(row, kind.build(fields, store.scope), kind)
    elif isinstance(kind, Column):
        known, checked = kind.by_name, {}
        for name, value in fields.items():
            if name not in known:
                raise GameError(unknown(f"{kind.key} field", name, known))
            quick = known[name].quick(value)
            checked[name] = known[name].check(value, store.scope) if quick is None else quick
        write_fields(store, row, kind, checked)
    else:
        _change_object(store, row, kind, fields)


def write_fields(store: Table, row: int, column: Column, values: dict[str, Any]) -> None:
    """For values that have each been checked alone."""
    known, records = column.by_name, store.bytes[column.index]
    for name in values:
        if known[name].is_joint:
            values = _checked_jointly(store, row, column, values)
            break
    for name, value in values.items():
        known[name].write(records, row * column.size, value, store.pools)
    if not (values and column.plain.issuperset(values)):
        store.written(row, column)


def _change_object(store: Table, row: int, kind: Kind, fields: dict[str, Any]) -> None:
    old, is_frozen = store.objects[kind.type][row], kind.type.__dataclass_params__.frozen
    quick = kind.quick_checks
    values = {name: quick[name](value) if name in quick else None for name, value in fields.items()}
    if is_frozen or None in values.values() or hasattr(old, "__post_init__"):
        # Defaults are left out, as one may be of another type: `target: Entity = None`.
        kept = {n: getattr(old, n) for n in kind.fields if getattr(old, n) is not getattr(kind.type, n, ...)}
        new = kind.build(kept | fields, store.scope)
        if is_frozen:
            return store.put(row, new, kind)
        values = {name: getattr(new, name) for name in fields}
    for name, value in values.items():
        object.__setattr__(old, name, value)
    store.written(row, kind)


class _Stored:
    """A field of a draft that has not been set."""

    def __init__(self, column: Column, name: str) -> None:
        self._column, self._name = column, name

    def __get__(self, draft: Any, cls: object = None) -> Any:
        return self._column.read(draft._store, draft._row, self._name)


@cache
def _draft_class(column: Column) -> type[Any]:
    members = {name: _Stored(column, name) for name in column.fields}
    return type(column.type.__name__, (column.type,), {**members, "__slots__": ("_store", "_row")})


def draft_of(store: Table, row: int, column: Column) -> Any:
    """A row's component, whose fields are read on demand. What is written to it goes no further than its `vars`."""
    draft = object.__new__(_draft_class(column))
    draft._store, draft._row = store, row
    return draft


def fields_key(store: Table, row: int, column: Column) -> Hashable:
    """Equal for two components only if their fields are."""
    start = row * column.size
    return store.pools.numbering, column, store.bytes[column.index][start : start + column.fields_size].tobytes()


def _checked_jointly(store: Table, row: int, column: Column, values: dict[str, Any]) -> dict[str, Any]:
    """With whatever else `__post_init__` sets."""
    types = tuple(map(type, values.values()))
    # Games go back and forth between a few frames, images and clips, but seldom repeat a float.
    key = None if float in types else (fields_key(store, row, column), types, *values.items())
    if key is not None and (known := store.scope.remembered.get(key)) is not None:
        return known  # type: ignore[no-any-return]
    draft = draft_of(store, row, column)
    vars(draft).update(values)
    try:
        draft.__post_init__()
    except ValueError as error:
        raise GameError(f"{column.key}: {error}") from None
    values = dict(vars(draft))
    return values if key is None else store.scope.remember(key, values)
