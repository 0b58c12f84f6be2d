"""What the intrinsics do when kernels run as Python."""

import math

import numpy as np
import pytest

from tumble.kernels.intrinsics import Pair, get_pair, set_pair, trailing_zeros, within


@pytest.mark.parametrize(("bits", "zeros"), [(1, 0), (0b101000, 3), (-(2**63), 63), (-1, 0)])
def test_trailing_zeros_are_counted_in_a_signed_word(bits, zeros):
    assert trailing_zeros(np.int64(bits)) == zeros


def test_a_pair_is_a_field_and_the_next():
    record = np.array([(1, 2, 3, 4)], [(name, "f8") for name in "abcd"])[0]
    set_pair(record, "c", get_pair(record, "b") + Pair(10, 20))
    assert record.tolist() == (1, 2, 12, 23)


@pytest.mark.parametrize(("x", "y", "inside"), [(0, 5, True), (9, 9, True), (9.1, 5, False), (5, math.nan, False)])
def test_a_point_on_a_side_is_within_a_box(x, y, inside):
    assert within((Pair(1, 1), Pair(x, y)), Pair(0, 0), Pair(9, 9)) == inside
