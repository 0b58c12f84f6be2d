"""What a processor does in an instruction or two, and Python has no word for. `build/intrinsics.py` compiles them."""

from dataclasses import dataclass
from typing import Any


def prefetch(record: Any) -> None:
    """Asks the processor to fetch a record that is about to be needed. It changes nothing but speed."""


def trailing_zeros(bits: int) -> int:
    """How many of its lowest bits are clear. One bit must be set."""
    return (int(bits) & -int(bits)).bit_length() - 1


@dataclass(frozen=True)
class Pair:
    """Two floats in one register. A kernel can add pairs, and pass them to the functions below."""

    x: float
    y: float

    def __add__(self, other: "Pair") -> "Pair":
        return Pair(self.x + other.x, self.y + other.y)


def _field_after(record: Any, field: str) -> str:
    names: tuple[str, ...] = record.dtype.names
    return names[names.index(field) + 1]


def get_pair(record: Any, field: str) -> Pair:
    """This field and the next."""
    return Pair(record[field], record[_field_after(record, field)])


def set_pair(record: Any, field: str, pair: Pair) -> None:
    record[field], record[_field_after(record, field)] = pair.x, pair.y


def within(points: tuple[Pair, ...], low: Pair, high: Pair) -> bool:
    """Whether all are in the box, or on its sides. NaN is not."""
    return all(low.x <= point.x <= high.x and low.y <= point.y <= high.y for point in points)
