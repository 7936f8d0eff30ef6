"""Arithmetic that SciPy would supply, or that NumPy is slow to do on a few numbers."""

import math
from collections.abc import Callable

import numpy as np

from teachboost.arrays import Array, Matrix, Vector, Weights

ROUNDING = 1e-12  # numbers this close, relative to their size, count as equal
NEGLIGIBLE = 1e-150  # as good as zero, since dividing by it could overflow


def total(values: Vector, weights: Weights = None) -> float:
    return float(np.add.reduce(values if weights is None else values * weights))


def mean(values: Vector, weights: Weights = None) -> float:
    if weights is None:
        return float(np.add.reduce(values)) / len(values)
    return total(values, weights) / total(weights)


def median(values: Vector, weights: Weights = None) -> float:
    """The middle value, or the midpoint of the middle two."""
    if weights is None:
        return quantile(values, 0.5)
    order = values.argsort()
    so_far = weights[order].cumsum()
    middle = so_far.searchsorted(
        so_far[-1] / 2 * np.array([1 - ROUNDING, 1 + ROUNDING])
    )
    return quantile(values[order[middle]], 0.5)


def quantile(values: Vector, share: float, weights: Weights = None) -> float:
    """The value a `share` of the way along the sorted list, as np.quantile finds it."""
    if weights is not None:  # as if repeated, with the lightest row there at least once
        order = values.argsort()
        copies = weights[order] / min(weights.min(), 1)
        ends = copies.cumsum()
        spans = np.column_stack([ends - copies, ends - 1]).ravel()
        return float(np.interp(share * spans[-1], spans, values[order].repeat(2)))
    ordered = np.sort(values)
    place, fraction = divmod(share * (len(ordered) - 1), 1)
    low, high = ordered.item(int(place)), ordered.item(int(place) + (fraction > 0))
    return low if low == high else (1 - fraction) * low + fraction * high


def capped_exp(power: Vector) -> Vector:
    """e^power, stopping at e^300 so that its square, and sums of it, stay finite."""
    return np.exp(np.minimum(power, 300.0))


def sigmoid(score: Array) -> Array:
    """1 / (1 + e^(−F)): the probability that log-odds stand for."""
    odds = np.exp(np.minimum(score, 300.0))
    return odds / (odds + 1.0)


def log_softmax(score: Matrix) -> Matrix:
    """log p for each row and class."""
    score = np.asfortranarray(score)  # NumPy is slow along short rows, unless so stored
    shifted = score - score.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def downhill_to_zero_slope(slope: Callable[[float], float]) -> float:
    """Walk downhill from 0 in doubling strides, then find where the slope turns."""
    first = float(slope(0.0))
    if first == 0:
        return 0.0
    near, far = (0.0, first), -math.copysign(2.0**-6, first)
    while math.isfinite(first) and abs(far) < 1e150:
        there = float(slope(far))
        if abs(there / first) < 1e-13:  # level ground, as past a leaf of one class
            return far
        if there / first < 0:
            return _zero_between(slope, near, (far, there))
        if not math.isfinite(there):
            break
        near, far = (far, there), 2 * far
    raise ValueError(
        "The line search found no minimum of the loss. Check that pseudo_residuals "
        "returns finite numbers, and the negative gradient: positive where raising "
        "the score would lower the loss."
    )


def _zero_between(f: Callable[[float], float], *ends: tuple[float, float]) -> float:
    """Where f changes sign between two points (x, f(x)), to a float's precision."""
    (a, at_a), (b, at_b), by_secant = *ends, True
    while (width := abs(b - a)) > (grain := 4e-16 * max(abs(a), abs(b)) + 1e-120):
        share = at_a / (at_a - at_b) if by_secant and math.isfinite(at_b) else 0.5
        edge = min(grain / width, 0.5)  # never so near an end as to learn nothing
        x = a + (b - a) * min(max(share, edge), 1 - edge)
        if (here := float(f(x))) == 0:
            return x
        # A secant is quick where f is smooth. Where it gains little, halve instead.
        by_secant = not by_secant or abs(here) < abs(at_b) / 2
        if (here > 0) != (at_b > 0):
            a, at_a = b, at_b
        else:  # the far end stays, so make it pull less (Anderson and Björck, 1973)
            at_a *= 1 - here / at_b if abs(here) < abs(at_b) else 1
        b, at_b = x, here
    return b


def halved_until_no_worse(loss_after: Callable[[float], float]) -> float:
    """The largest share 1, ½, ¼, … of a step that does not raise the loss."""
    before = loss_after(0.0)
    share = 1.0
    while share > 0 and loss_after(share) > before * (1 + 1e-14):
        share /= 2
    return share
