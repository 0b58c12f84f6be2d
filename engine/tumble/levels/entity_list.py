"""A level's `entities` to blueprints. Each is checked by itself, and then shares what it can with those before it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import Any

from tumble.core.basics import TAG
from tumble.core.blueprint import Blueprint
from tumble.core.changes import Fields
from tumble.core.column import Column
from tumble.core.kind import Kind
from tumble.core.pools import Pools
from tumble.core.variant import Sort, Variant
from tumble.levels.entities import Draft
from tumble.levels.prefabs import Prefabs
from tumble.levels.text.nodes import Node
from tumble.visuals.shape import SHAPE


def blueprints(written: Iterable[Node], prefabs: Prefabs) -> Iterator[Blueprint]:
    sorts = _Sorts()
    for node in written:
        draft = prefabs.entities.draft(node)
        blueprint = prefabs.finish(draft)
        yield blueprint if prefabs.faults.count else sorts.variant(draft, blueprint)


@cache
def _pooled_defaults(kind: Kind) -> list[tuple[str, list[Hashable]]] | None:
    """By field. None if its record cannot replace another: a shape's is the only `on_write` that can run twice."""
    if not isinstance(kind, Column) or kind is TAG or (hasattr(kind.type, "on_write") and kind is not SHAPE):
        return None
    return [(name, pool.seeds) for name in kind.fields if (pool := kind.codecs[name].pool)]


def _has_own_record(kind: Kind, fields: Fields, component: Any) -> bool:
    """Which fields are given decides how components size each other, so none may be `null`."""
    defaults = _pooled_defaults(kind)
    if defaults is None or component is None or None in fields.values():
        return False
    return not defaults or all(getattr(component, name) in values for name, values in defaults)


class _Sorts:
    def __init__(self) -> None:
        self._pools = Pools()
        # Each value keeps alive the fields whose ids are in its key.
        self._sorts: dict[Hashable, tuple[Sort, object]] = {}
        self._stamped: dict[Hashable, Blueprint] = {}

    def variant(self, draft: Draft, blueprint: Blueprint) -> Variant:
        key: list[object] = [draft.use and str(draft.use)]
        columns: list[Any] = []
        records = b""
        for kind, fields in draft.changes.items():
            if fields is not None and _has_own_record(kind, fields, component := draft.made.get(kind)):
                key += kind, *fields
                columns.append(kind)
                records += columns[-1].packed(component, self._pools)
            else:
                key += kind, id(fields)
        if (known := self._sorts.get(tuple(key))) is None:
            known = self._sorts[tuple(key)] = self._new_sort(draft, blueprint, tuple(columns)), draft.changes
        sort = known[0]
        return Variant(sort.first.data, blueprint.name, sort=sort, records=records)

    def _new_sort(self, draft: Draft, first: Blueprint, columns: tuple[Column, ...]) -> Sort:
        fixed = {kind: fields for kind, fields in first.data.items() if kind not in first.varying}
        tags = draft.made[TAG].names if TAG in fixed and TAG in draft.changes else None
        key = tuple(
            (kind, *fields) if kind in columns or (kind is TAG and tags is not None) else (kind, id(fields))
            for kind, fields in fixed.items()
        )
        if key not in self._stamped:
            self._stamped[key] = Blueprint(fixed)
        return Sort(first, self._stamped[key], tags, columns)
