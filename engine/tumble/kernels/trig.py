"""Sine, cosine and arctangent that are the same on every system, for whatever can reach a digest.

Maths libraries differ in the last digit. These use only the operations that IEEE 754 defines exactly. They work in
double-double arithmetic, so the result is almost always the float nearest to the true value.
"""

import math

from tumble.kernels.decorators import helper, inlined, kernel

Wide = tuple[float, float]
"""A double-double: a float, and what was lost in rounding to it."""
_HALF_PI = (1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33)
"""As a sum of three floats."""
_LARGEST_ANGLE = 1e12
_HUGE = float(2**600)


@inlined
def _exact_sum(a: float, b: float) -> Wide:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


@inlined
def _halves(a: float) -> Wide:
    """Two floats of 26 bits each, whose products are exact."""
    spread = a * 134217729.0  # 2**27 + 1
    high = spread - (spread - a)
    return high, a - high


@inlined
def _exact_product(a: float, b: float) -> Wide:
    (a_high, a_low), (b_high, b_low), product = _halves(a), _halves(b), a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


@inlined
def _add(a: Wide, b: Wide) -> Wide:
    high, low = _exact_sum(a[0], b[0])
    return _exact_sum(high, low + a[1] + b[1])


@inlined
def _multiply(a: Wide, b: Wide) -> Wide:
    high, low = _exact_product(a[0], b[0])
    return high, low + a[0] * b[1] + a[1] * b[0]


@inlined
def _series(x: Wide, odd: int) -> Wide:
    """Taylor's series for the cosine, or for the sine if `odd` is 1, within an eighth of a turn of 0."""
    high, low = _multiply(x, x)
    square, tail = (-high, -low), 1.0
    for power in range(20 + odd, 6 + odd, -2):
        tail = 1 + tail * (square[0] / (power * (power - 1)))
    # The first terms need more digits. They are scaled by a factorial, which makes their coefficients whole.
    total, scale = (tail, 0.0), 1.0
    for power in range(6 + odd, odd, -2):
        scale *= power * (power - 1)
        total = _add((scale, 0.0), _multiply(total, square))
    high, low = _multiply(total, x) if odd else total
    quotient = high / scale
    back, lost = _exact_product(quotient, scale)
    return _exact_sum(quotient, (high - back - lost + low) / scale)


@helper
def _sine(radians: float, quarter_turns: int) -> Wide:
    """Of the angle plus some quarter turns."""
    if not math.isfinite(radians):
        return math.nan, math.nan
    if abs(radians) > _LARGEST_ANGLE:
        radians %= 2 * math.pi
    quarters, rest = math.floor(radians / _HALF_PI[0] + 0.5), (radians, 0.0)
    for part in _HALF_PI:
        rest = _add(rest, _exact_product(-1.0 * quarters, part))
    quarters += quarter_turns
    high, low = _series(rest, 0) if quarters & 1 else _series(rest, 1)
    return (-high, -low) if quarters & 2 else (high, low)


@kernel
def sin(radians: float) -> float:
    return _sine(radians, 0)[0] if radians else radians


@kernel
def cos(radians: float) -> float:
    return _sine(radians, 1)[0]


@inlined
def _rough_arctangent(ratio: float) -> float:
    """Of a ratio from 0 to 1, to about ten digits."""
    for _ in range(2):
        ratio /= 1 + math.sqrt(1 + ratio * ratio)  # The tangent of half the angle.
    total = 0.0
    for power in range(13, 0, -2):
        total = 1 / power - ratio * ratio * total
    return 4 * ratio * total


@inlined
def rough_atan2(y: float, x: float) -> float:
    """To about ten digits, and several times as fast. The vector must be finite and have a length."""
    up, across = abs(y), abs(x)
    angle = _rough_arctangent(min(up, across) / max(up, across))
    angle = angle if up < across else _HALF_PI[0] - angle
    return math.copysign(math.pi - angle if x < 0 else angle, y)


@kernel
def atan2(y: float, x: float) -> float:
    if math.isnan(x) or math.isnan(y):
        return math.nan
    up, across = abs(y), abs(x)
    if math.isinf(up) or math.isinf(across):
        up, across = 1.0 if math.isinf(up) else 0.0, 1.0 if math.isinf(across) else 0.0
    backward = math.copysign(1.0, x) < 0
    if up == 0:
        return math.copysign(math.pi if backward else 0.0, y)
    # By a power of two, which is exact, so that no product overflows or underflows.
    scale = 1 / _HUGE if max(up, across) > 1e150 else _HUGE if max(up, across) < 1e-150 else 1.0
    up, across = up * scale, -across * scale if backward else across * scale
    angle = rough_atan2(up, across)
    # One step of Newton's method: turn the vector back by the angle, and add the angle that is left.
    sine, cosine = _sine(angle, 0), _sine(angle, 1)
    left = _add(_multiply(cosine, (up, 0.0)), _multiply(sine, (-across, 0.0)))[0]
    return math.copysign(angle + left / (across * cosine[0] + up * sine[0]), y)
