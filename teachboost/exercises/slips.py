"""Mistakes that the exercises and the worksheets both name, and how one is recognised."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from teachboost.arrays import Vector, Weights
from teachboost.losses import AbsoluteError

Verdict = TypeVar("Verdict")


def recognised(
    given: Any, known: Iterable[tuple[Any, Verdict]], agree: Callable[[Any, Any], Any]
) -> Verdict | None:
    """The verdict on the nearest known answer that `given` agrees with, if any does."""
    near = [(value, verdict) for value, verdict in known if np.all(agree(given, value))]
    return min(near, key=lambda n: np.abs(given - n[0]).sum())[1] if near else None


@dataclass(frozen=True)
class Mixed(AbsoluteError):
    """Absolute loss, but for whichever of its three rules a mistake replaces."""

    start_rule: Callable[[Vector], Any] = np.median
    tree_target: Callable[[Vector], Vector] = np.sign
    leaf_rule: Callable[[Vector], Any] = np.median

    def start(self, y: Vector, weights: Weights = None) -> float:
        return float(self.start_rule(y))

    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        return self.tree_target(y - score)

    def leaf_value(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        return float(self.leaf_rule(y - score))


def mean_sign(r: Vector) -> float:
    return np.sign(r).mean()


MEAN_LEAVES = (
    "The mean was used for the median. Under absolute loss a leaf value is the "
    "median of its rows' residuals."
)
MEAN_SIGNS = (
    "Those leaves hold the mean of the signs. The signs only choose the split: a "
    "leaf value is the median of its rows' residuals."
)
LAD_SLIPS = [
    (Mixed(leaf_rule=np.mean), MEAN_LEAVES),
    (Mixed(leaf_rule=mean_sign), MEAN_SIGNS),
    (
        Mixed(start_rule=np.mean),
        "The mean was used for the median at the start. Start at the median of y.",
    ),
    (
        Mixed(tree_target=np.positive),
        "The split was chosen on the residuals. Choose it on their signs.",
    ),
]
MEANS_THROUGHOUT = (
    Mixed(start_rule=np.mean, leaf_rule=np.mean),
    "The mean was used for the median, both at the start and in the leaves.",
)
WHOLE_STEP = "That adds the whole leaf value. Multiply it by the learning rate."
NO_LAMBDA = "λ was forgotten. Add it to the cover, below the line."
CLOSE = "That is close. Carry four digits through, and give at least three."
