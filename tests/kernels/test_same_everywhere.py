"""Arithmetic that systems do differently, unless the kernels see to it. CI runs these on every system."""

import hashlib
import math
import random
import struct
from fractions import Fraction
from itertools import product

import pytest

import tumble
from tumble.kernels import trig


def exact_series(radians, power):
    """The sine if the first power is 1, and the cosine if it is 0, to over 200 bits."""
    unit = 1 << 400
    x = int(Fraction(radians) * unit)
    term, total = x if power else unit, 0
    while abs(term) > 1:
        total += term
        power += 2
        term = -term * x * x // (unit * unit * power * (power - 1))
    return Fraction(total, unit)


def test_sines_and_cosines_are_the_nearest_floats():
    rng = random.Random(1)
    angles = [math.radians(degrees) for degrees in range(-360, 721, 15)] + [rng.uniform(-60, 60) for _ in range(300)]
    for angle in angles:
        assert (trig.sin(angle), trig.cos(angle)) == (float(exact_series(angle, 1)), float(exact_series(angle, 0)))


def test_an_arctangent_is_the_nearest_float():
    rng = random.Random(2)
    for _ in range(200):
        x, y = rng.uniform(-500, 500), rng.uniform(-500, 500)
        angle = trig.atan2(y, x)
        sine, cosine = exact_series(angle, 1), exact_series(angle, 0)
        along, across = Fraction(x) * cosine + Fraction(y) * sine, Fraction(y) * cosine - Fraction(x) * sine
        assert along > 0 and abs(across / along) <= math.ulp(angle) / 2


def test_axes_zeros_and_extremes_have_the_standard_angles():
    sizes = (0.0, 5e-324, 1e-200, 1.0, 3.0, 1e200, 1.7e308, math.inf)
    for y, x in product([sign * size for size in sizes for sign in (1, -1)], repeat=2):
        assert trig.atan2(y, x) == pytest.approx(math.atan2(y, x), rel=1e-15, abs=1e-300), (y, x)
    assert all(map(math.isnan, (trig.sin(math.inf), trig.cos(math.nan), trig.atan2(math.nan, 1))))
    assert trig.sin(1e11) == pytest.approx(math.sin(1e11), rel=1e-15) and abs(trig.sin(1e300)) <= 1


def test_every_system_gives_the_same_last_digits():
    rng, found = random.Random(3), hashlib.sha256()
    for _ in range(20_000):
        x, y = rng.uniform(-1000, 1000), rng.uniform(-1000, 1000)
        found.update(struct.pack("<3d", trig.sin(x), trig.cos(x), trig.atan2(y, x)))
    assert found.hexdigest()[:16] == "d4366ffd5a8c1a89"


def test_a_number_that_no_integer_can_hold_becomes_the_same_one(tmp_path):
    (tmp_path / "level.yaml").write_text(
        "prefabs: {shot: {}}\n"
        "entities: [{look: {angle: 1.0e+308}, spawner: {prefab: shot, every: 1 tick, speed: 1, angle: 1.0e+308}}]"
    )
    world = tumble.load(tmp_path / "level.yaml")
    world.step()
    assert world.tagged("shot")[0].velocity.x == -(2**63) / 1e12
