"""A level's `entities` to blueprints. Those that differ only in name and in numbers share all the rest."""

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
    sorts = _Sorts(prefabs)
    return (sorts.blueprint(prefabs.entities.draft(node)) for node in written)


@cache
def _pooled_defaults(kind: Kind) -> list[tuple[str, list[Hashable]]] | None:
    """By field. None if its record cannot replace another: a shape's is the only `on_write` that can run twice."""
    if not isinstance(kind, Column) or kind is TAG or (hasattr(kind.type, "on_write") and kind is not SHAPE):
        return None
    return [(name, pool.seeds) for name in kind.fields if (pool := kind.codecs[name].pool)]


class _Sorts:
    def __init__(self, prefabs: Prefabs) -> None:
        self._prefabs, self._pools = prefabs, Pools()
        # Each value keeps alive the fields whose ids are in its key.
        self._sorts: dict[Hashable, tuple[Sort, object]] = {}
        self._stamped: dict[Hashable, Blueprint] = {}

    def blueprint(self, draft: Draft) -> Blueprint:
        """Its own records are checked for every entity, and the rest only for the first of a sort."""
        prefabs = self._prefabs
        base = prefabs.base(draft)
        key: list[object] = [id(base)]
        records: dict[Any, bytes] = {}
        for kind, fields in draft.changes.items():
            if fields is not None and (record := self._record(kind, fields, draft, base)):
                key += kind, *fields
                records[kind] = record
            else:
                key += kind, id(fields)
        known = self._sorts.get(tuple(key))
        if known is None or prefabs.faults.count:
            first = prefabs.finish(draft)
            if prefabs.faults.count:
                return first
            known = self._sorts[tuple(key)] = self._new_sort(draft, first, tuple(records)), (base, draft.changes)
        sort = known[0]
        return Variant(sort.first.data, draft.name, sort=sort, records=b"".join(records.values()))

    def _record(self, kind: Any, own: Fields, draft: Draft, base: Blueprint) -> bytes | None:
        """The component's record, if it is sound, and can take the place of another's with the same fields."""
        defaults = _pooled_defaults(kind)
        if defaults is None:
            return None
        fields = kind.merged(base.data[kind], own) if kind in base.data else own
        # Which fields are given decides how components size each other, so none may be `null`.
        if None in fields.values() or not self._prefabs.entities.check(kind, fields, draft, base):
            return None
        made = draft.made.get(kind)
        if made is None or (defaults and any(getattr(made, name) not in values for name, values in defaults)):
            return None
        record: bytes = kind.packed(made, self._pools)
        return record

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
