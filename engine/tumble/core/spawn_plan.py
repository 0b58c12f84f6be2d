"""Works out once what all of a blueprint's entities share, so that spawning one is mostly a copy of bytes."""

from collections.abc import Mapping
from typing import Any

from tumble.core.changes import Changes, Fields
from tumble.core.column import ALIVE
from tumble.core.field_checks import is_own
from tumble.core.field_draws import FieldDraw, split_draws
from tumble.core.kind import Kind
from tumble.core.store import Store
from tumble.core.table import Stamp
from tumble.core.variable import has_draws

Plan = tuple[object, Stamp, list[FieldDraw], Changes | None]
"""The pools' numbering that it holds for; then the stamp, the draws, and what is left to add, if anything."""


def make_plan(store: Store, data: Mapping[Kind, Fields], varying: Changes, has_parts: bool) -> Plan:
    stamped = {kind: fields for kind, fields in data.items() if kind not in varying}
    draws: list[FieldDraw] = []
    rest: dict[Kind, Fields | None] = {}
    for kind, fields in varying.items():
        if _may_precede(kind, rest) and (split := split_draws(kind, data[kind])):
            stamped[kind] = split[0]
            draws += split[1]
        else:
            rest[kind] = fields
    return store.pools.numbering, _stamp(store, stamped), draws, rest if rest or has_parts else None


def _may_precede(kind: Kind, others: Changes) -> bool:
    """Whether adding it before these, and not after, gives the same draws and the same entity."""
    interacts = kind.on_write or hasattr(kind.type, "__post_init__")
    return not any(has_draws(fields) or (interacts and not is_own(other.type)) for other, fields in others.items())


def _stamp(store: Store, data: Mapping[Any, Fields]) -> Stamp:
    """A blueprint that overrides another has most of the very same fields, so what was made of those is kept."""
    scope, scratch = store.scope, store.scratch
    key = (store.pools.numbering, tuple(data), *map(id, data.values()))
    if known := scope.remembered.get(key):
        return known[0]  # type: ignore[no-any-return]
    scratch.scope, scratch.mask_at[0] = scope, ALIVE
    for kind, fields in data.items():
        # The fields are kept too, so that no others can have their id.
        own_key = (store.pools.numbering, kind, id(fields))
        record, _ = scope.remembered.get(own_key) or scope.remember(
            own_key, (kind.packed(kind.build(fields, scope), store.pools), fields)
        )
        scratch.put_record(0, kind, record)
    return scope.remember(key, (scratch.stamp_of(0), data))[0]
