"""Letting a loss that was written without weights be used with them."""

import inspect
from dataclasses import dataclass

from teachboost.arrays import Vector, Weights
from teachboost.losses import Loss


def fit_for(weights: Weights, loss: Loss) -> Loss:
    """The loss itself, unless there are weights and its formulas do not take them."""
    formulas = loss.start, loss.leaf_value, loss.for_round
    if weights is None or all(
        "weights" in inspect.signature(f).parameters for f in formulas
    ):
        return loss
    return WithoutFormulas(loss)


@dataclass(frozen=True)
class WithoutFormulas(Loss):
    """A loss's value and gradient alone. Its start and leaves are found numerically."""

    loss: Loss

    def value(self, y: Vector, score: Vector) -> Vector:
        return self.loss.value(y, score)

    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        return self.loss.pseudo_residuals(y, score)

    def for_round(self, y: Vector, score: Vector, weights: Weights = None) -> Loss:
        return WithoutFormulas(self.loss.for_round(y, score))
