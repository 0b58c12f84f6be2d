"""Setting some fields of a component that an entity has."""

from functools import cache
from typing import Any

from tumble.core.column import Column
from tumble.core.field_checks import Check, check_for, limits
from tumble.core.kind import Kind
from tumble.core.table import Table
from tumble.core.values import Scope
from tumble.core.vector import Vec


@cache
def separate_fields(kind: Kind) -> frozenset[str]:
    """Those of a column that can be checked alone. A write to any other has to build the whole component."""
    if not isinstance(kind, Column) or issubclass(kind.type, Vec):
        return frozenset()
    is_whole = hasattr(kind.type, "__post_init__") or hasattr(kind.type, "_checked")
    return plain_fields(kind) if is_whole else frozenset(kind.fields)


@cache
def plain_fields(kind: Kind) -> frozenset[str]:
    """Those that nothing is worked out from."""
    return frozenset(getattr(kind.type, "PLAIN_FIELDS", ()))


@cache
def _check(kind: Kind, name: str) -> Check:
    types, low, high = limits(kind.hints[name])
    check = check_for(kind.type, f"{kind.key}.{name}", name, kind.hints[name], takes_quotes=True)
    return lambda value, scope: value if type(value) in types and low <= value <= high else check(value, scope)


def checked_apart(kind: Kind, fields: dict[str, Any], scope: Scope) -> dict[str, Any]:
    """For separate fields."""
    return {name: _check(kind, name)(value, scope) for name, value in fields.items()}


def change_fields(store: Table, row: int, kind: Kind, fields: dict[str, Any]) -> None:
    """Checks and sets some fields of a component, and leaves the rest and its state as they are."""
    if not store.has(row, kind):
        store.put(row, kind.build(fields, store.scope), kind)
        return
    if isinstance(kind, Column) and fields and separate_fields(kind).issuperset(fields):
        for name, value in checked_apart(kind, fields, store.scope).items():
            kind.write(store, row, name, value)
        if plain_fields(kind).issuperset(fields):
            return
    elif isinstance(kind, Column):
        new = kind.build({name: kind.read(store, row, name) for name in kind.fields} | fields, store.scope)
        for name in kind.fields:
            kind.write(store, row, name, getattr(new, name))
    else:
        old = store.objects[kind.type][row]
        # Defaults are left out, as one may be of another type: `target: Entity = None`.
        kept = {n: getattr(old, n) for n in kind.fields if getattr(old, n) is not getattr(kind.type, n, ...)}
        new = kind.build(kept | fields, store.scope)
        if kind.type.__dataclass_params__.frozen:
            store.put(row, new, kind)
        else:
            for name in fields:
                object.__setattr__(old, name, getattr(new, name))
    store.written(row, kind)
