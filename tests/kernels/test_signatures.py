"""A kernel takes only what its annotations declare. CI runs these on every system."""

import copy
import sys
from typing import Annotated, Any

import numpy as np
import pytest

from tumble.core.store import Records
from tumble.kernels import Array, trig
from tumble.kernels.signature import Signature
from tumble.render.batches import BATCH, EVERYTHING, split
from tumble.render.layout import gather
from tumble.render.quads import QUAD


def arguments():
    """For `gather`, which copies the run of two quads that starts at 1."""
    quads = np.zeros(3, QUAD)
    quads["x"] = 10, 20, 30
    runs = np.array([[0], [1], [3]], np.int64)
    return {"order": np.zeros(1, np.int64), "runs": runs, "quads": quads, "out": np.zeros(3, QUAD), "count": 0}


def test_a_kernel_works_in_the_arrays_that_it_is_given():
    given = arguments() | {"count": np.int32(1), "out": np.zeros(3, copy.deepcopy(QUAD))}
    assert gather(*given.values()) == 3
    assert given["out"]["x"].tolist() == [0, 20, 30]


def test_a_kernel_takes_true_and_false():
    quads, batches = np.zeros(1, QUAD), np.zeros((2, 1), BATCH)
    assert [split(quads, specialise, batches[int(specialise)]) for specialise in (False, True)] == [1, 1]
    assert batches["needs"].tolist() == [[EVERYTHING], [1]]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("order", np.zeros(1, np.int32), "must be a 1-D array of int64, not a 1-D array of int32"),
        ("order", np.zeros(1, np.float64), "not a 1-D array of float64"),
        ("order", np.zeros(1, ">i8"), "not a 1-D array of >i8"),
        ("order", np.zeros((1, 1), np.int64), "not a 2-D array"),
        ("order", np.zeros(4, np.int64)[::2], "must be contiguous"),
        ("order", np.frombuffer(bytearray(9), np.int64, offset=1), "aligned"),
        ("order", [0], "not list"),
        ("order", None, "not NoneType"),
        ("runs", np.zeros((2, 3), np.int64).T, "must be contiguous"),
        ("runs", np.zeros(3, np.int64), "must be a 2-D array"),
        ("quads", np.zeros(3, [("x", "u1", QUAD.itemsize)]), "must be a 1-D array of"),
        ("out", np.frombuffer(bytes(3 * QUAD.itemsize), QUAD), "writable"),
        ("count", 0.5, "must be int, not float"),
        ("count", 2**63, "does not fit in 64 bits"),
    ],
)
def test_a_wrong_argument_is_named_and_nothing_is_written(name, value, cause):
    given = arguments() | {name: value}
    with pytest.raises(TypeError, match=f"gather.{name} .*{cause}"):
        gather(*given.values())
    assert not given["out"]["x"].any()


@pytest.mark.parametrize("given", [(1.0,), (1.0, 2.0, 3.0), (1.0, "2")])
def test_too_few_arguments_too_many_or_text_for_a_number_are_refused(given):
    with pytest.raises(TypeError, match="atan2"):
        trig.atan2(*given)


def test_a_call_keeps_no_reference_to_its_arguments():
    given = list(arguments().values())
    before = [sys.getrefcount(array) for array in given[:4]]
    for _ in range(10):
        gather(*given)
    assert [sys.getrefcount(array) for array in given[:4]] == before


@pytest.mark.parametrize("hint", [Records, Any, Array[Any], tuple[int, ...], str, Annotated[int, QUAD]])
def test_a_vague_annotation_is_refused(hint):
    def vague(things: hint) -> None:
        pass

    with pytest.raises(TypeError, match=r"vague\.things needs an exact type"):
        Signature(vague)
