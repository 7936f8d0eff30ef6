"""The model solutions. Each keyword is a detail that the seed draws."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from teachboost.arrays import Indices, Matrix, Vector


def lopsided_leaf(
    y: Vector, score: Vector, *, too_low: float, too_high: float
) -> float:
    """The constant that, added to every score, leaves the least total loss."""
    r = y - score
    low, high = r.min(), r.max()
    for _ in range(50):  # the slope only ever rises, so halve the range
        middle = (low + high) / 2
        pull = np.sum(np.where(r > middle, too_low, too_high) * (r - middle))
        low, high = (middle, high) if pull > 0 else (low, middle)
    return middle


def weighted_stump(
    x: Vector, r: Vector, w: Vector, *, percent: int
) -> tuple[float, ...]:
    """The threshold, the left value and the right value."""
    values, tried = np.unique(x), []
    for threshold in (values[:-1] + values[1:]) / 2:
        sides = x < threshold, x >= threshold
        if min(w[side].sum() for side in sides) >= percent / 100 * w.sum():
            left, right = (np.average(r[side], weights=w[side]) for side in sides)
            error = np.sum(w * (r - np.where(x < threshold, left, right)) ** 2)
            tried.append((error, threshold, left, right))
    return min(tried)[1:]


def simplest_round(errors: Matrix, *, allowance: float) -> tuple[float, float]:
    """The round to keep, counting from 1, and the limit that its mean error meets."""
    means = errors.mean(axis=0)
    best = means.argmin()
    standard_error = errors[:, best].std(ddof=1) / np.sqrt(len(errors))
    limit = means[best] + allowance * standard_error
    return np.flatnonzero(means <= limit)[0] + 1, limit


def pool_adaboost(
    votes: Matrix, y: Vector, w: Vector, rounds: int, *, rate: float, least_error: float
) -> Vector:
    """Each row's score after the rounds."""
    w, score = w / w.sum(), np.zeros(len(y))
    for _ in range(rounds):
        errors = (votes != y) @ w
        if errors.min() >= 0.5:
            break
        error, chosen = max(errors.min(), least_error), votes[errors.argmin()]
        step = rate * np.log((1 - error) / error) / 2
        score = score + step * chosen
        w = w * np.exp(-step * y * chosen)
        w = w / w.sum()
    return score


def capped_round(
    y: Vector, score: Vector, leaves: Indices, *,
    rare_weight: float, penalty: float, cap: float, rate: float,
) -> Vector:  # fmt: skip
    """Each row's score after the round."""
    p = (1 + np.tanh(score / 2)) / 2  # 1 / (1 + e^−score), which cannot overflow
    w, new_score = np.where(y == 1, rare_weight, 1), score.astype(float)
    for leaf in np.unique(leaves):
        rows = leaves == leaf
        value = np.sum((w * (y - p))[rows]) / (
            np.sum((w * p * (1 - p))[rows]) + penalty
        )
        new_score[rows] += rate * np.clip(value, -cap, cap)
    return new_score


def best_pruning(tree: Any, *, price: int, surcharge: int) -> tuple[int, int]:
    """The greatest profit, and the number of leaves that earns it."""

    def best(node: tuple | None, depth: int) -> tuple[int, int]:
        if node is None:
            return 0, 1
        gain, left, right = node
        left, right = best(left, depth + 1), best(right, depth + 1)
        profit = gain - price - surcharge * depth + left[0] + right[0]
        return (profit, left[1] + right[1]) if profit > 0 else (0, 1)

    return best(tree, 0)


def monotone_gain(
    R: Vector, H: Vector, gap_R: float, gap_H: float, *, direction: int, penalty: float
) -> float:
    """The greatest gain of a split that keeps to the rule, or 0."""
    total, cover = R.sum() + gap_R, H.sum() + gap_H
    best = 0.0
    for edge in range(1, len(R)):
        for gaps_left in 0, 1:
            left_R = R[:edge].sum() + gaps_left * gap_R
            left_H = H[:edge].sum() + gaps_left * gap_H
            left = left_R / (left_H + penalty)
            right = (total - left_R) / (cover - left_H + penalty)
            if direction * (right - left) >= 0:
                sides = left * left_R + right * (total - left_R)
                best = max(best, sides - total**2 / (cover + penalty))
    return best


def baseline_shapley(
    predict: Callable[[Vector], float], row: Vector, others: Matrix, *, typical: Any
) -> Vector:
    """One value for each feature."""
    values = np.zeros(len(row))
    for order in itertools.permutations(range(len(row))):
        known = typical(others, axis=0).astype(float)
        for feature in order:
            before = predict(known)
            known[feature] = row[feature]
            values[feature] += predict(known) - before
    return values / math.factorial(len(row))
