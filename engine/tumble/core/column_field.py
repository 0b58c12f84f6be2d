"""One field of a column: how a value for it is checked and stored, and what else a write to it calls for."""

from collections.abc import Callable
from struct import Struct
from typing import Any

from tumble.core.field_checks import Check, check_for
from tumble.core.fields import Codec
from tumble.core.kind import Kind
from tumble.core.pools import Pools
from tumble.core.vector import Vec

Writer = Callable[[Any, int, Any, Pools], None]
"""Puts a checked value in the record that starts at this offset of a buffer."""


class ColumnField:
    def __init__(self, kind: Kind, name: str, write: Writer) -> None:
        cls = kind.type
        self.name, self.quick, self.write = name, kind.quick_checks[name], write
        self.check: Check
        """As a level's value is checked, so text may stand for a number."""
        if issubclass(cls, Vec):
            self.check = lambda value, scope: getattr(kind.build({name: value}, scope), name)
        else:
            self.check = check_for(cls, f"{kind.key}.{name}", name, kind.hints[name], takes_quotes=True)
        self.is_plain = name in kind.plain
        """Whether nothing is worked out from it."""
        self.is_joint = hasattr(cls, "__post_init__") and name in getattr(cls, "JOINT_FIELDS", kind.fields)
        """Whether `__post_init__` has to pass it."""
        self.displaces = [old for new, old in kind.rivals if new == name]
        self.stands_alone = self.is_plain or not (self.is_joint or self.displaces or kind.on_write)
        """Whether a write to it changes nothing else, and depends on nothing else."""


def writer(codec: Codec, layout: Struct, offset: int) -> Writer:
    pack, encode, pool = layout.pack_into, codec.encode, codec.pool
    if pool:
        return lambda buffer, start, value, pools: pack(buffer, start + offset, pools[pool].number(value))
    if not codec.is_verbatim:
        return lambda buffer, start, value, pools: pack(buffer, start + offset, *encode(value))
    if len(codec.slots) > 1:
        return lambda buffer, start, value, pools: pack(buffer, start + offset, *value)
    return lambda buffer, start, value, pools: pack(buffer, start + offset, value)
