"""The losses. Each says where to start, which way to move, and how far.

``y`` holds the targets and ``score`` the model's current output F, one for each row.
Two classes are coded 0 and 1, and K classes 0 to K − 1. Where rows have weights, a
row of weight 3 counts as three rows.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from teachboost import numerics
from teachboost.arrays import Array, Matrix, Vector, Weights
from teachboost.numerics import capped_exp, log_softmax, mean, median, sigmoid, total


class Loss(ABC):
    """What a miss costs. Subclasses need only `value` and `pseudo_residuals`."""

    @abstractmethod
    def value(self, y: Vector, score: Vector) -> Vector:
        """The loss of each row."""

    @abstractmethod
    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        """The negative gradient of each row's loss with respect to its score."""

    def start(self, y: Vector, weights: Weights = None) -> float | Vector:
        """The best constant score."""
        # The median is near if scores are in y's units; 0 is if they are logarithms.
        guesses = [0.0, median(y, weights)]
        with np.errstate(all="ignore"):
            losses = [
                self.mean(y, np.full(len(y), guess), weights) for guess in guesses
            ]
        guess = guesses[np.argmin(np.nan_to_num(losses, nan=np.inf))]
        return guess + self.leaf_value(y, np.full(len(y), guess), *given(weights))

    def leaf_value(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        """The best constant to add to the scores of one leaf's rows."""
        return self.line_search(y, score, np.ones(len(y)), weights)

    def line_search(
        self, y: Vector, score: Vector, direction: Vector, weights: Weights = None
    ) -> float:
        """The multiplier ρ for which ``score + ρ * direction`` has the least loss."""

        def slope(rho: float) -> float:
            pull = self.pseudo_residuals(y, score + rho * direction)
            return -total(pull * direction, weights)

        return numerics.downhill_to_zero_slope(slope)

    def derivatives(self, y: Vector, score: Vector) -> tuple[Vector, Any]:
        """Each row's pseudo-residual, and its curvature: None if 1, or if not known."""
        return self.pseudo_residuals(y, score), None

    def for_round(self, y: Vector, score: Vector, weights: Weights = None) -> "Loss":
        """The loss to use in a round. Only a loss that adapts returns another."""
        return self

    def damped(
        self,
        value: float,
        rate: float,
        y: Vector,
        score: Vector,
        weights: Weights = None,
    ) -> float:
        """A leaf value made safe to use. An exact minimum needs no damping."""
        return value

    def classes_in(self, y: Vector) -> Array | None:
        """The classes, if this is a loss for classes and y has them rightly coded."""
        if not hasattr(self, "probabilities"):
            return None
        n = 2 if isinstance(self, TwoClassLoss) else max(len(np.unique(y)), 2)
        if not np.array_equal(np.unique(y), range(n)):
            raise ValueError(f"y must hold each class from 0 to {n - 1}, and no other.")
        return np.arange(n)

    def mean(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        """The loss, averaged over the rows."""
        return mean(self.value(y, score), weights)


@dataclass(frozen=True)
class SquaredError(Loss):
    """½ (y − F)². The pseudo-residual is the ordinary residual."""

    def value(self, y: Vector, score: Vector) -> Vector:
        return 0.5 * (y - score) ** 2

    def start(self, y: Vector, weights: Weights = None) -> float:
        return mean(y, weights)

    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        return y - score

    def leaf_value(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        return mean(y - score, weights)


@dataclass(frozen=True)
class AbsoluteError(Loss):
    """|y − F|. The tree sees which side each row is on, but not how far off it is."""

    def value(self, y: Vector, score: Vector) -> Vector:
        return np.abs(y - score)

    def start(self, y: Vector, weights: Weights = None) -> float:
        return median(y, weights)

    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        return np.sign(y - score)

    def leaf_value(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        return median(y - score, weights)


@dataclass(frozen=True)
class Huber(Loss):
    """Squared error for misses up to δ, absolute error beyond.

    Each round sets δ so that a share `alpha` of the rows lie within it. With
    ``alpha=None``, δ stays at `delta`.
    """

    alpha: float | None = 0.9
    delta: float = 1.0

    def for_round(self, y: Vector, score: Vector, weights: Weights = None) -> "Huber":
        if self.alpha is None:
            return self
        misses = np.abs(y - score)
        delta = numerics.quantile(misses, self.alpha, weights)
        if delta == 0 and misses.any():  # δ = 0 would silence the rows still wrong
            delta = misses[misses > 0].min()
        return replace(self, delta=float(delta))

    def value(self, y: Vector, score: Vector) -> Vector:
        misses = np.abs(y - score)
        within = np.minimum(misses, self.delta)
        return within * (misses - within / 2)

    def start(self, y: Vector, weights: Weights = None) -> float:
        return median(y, weights)

    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        return np.minimum(np.maximum(y - score, -self.delta), self.delta)

    def leaf_value(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        # One step from the median towards the minimum, as in Friedman (2001).
        middle = median(y - score, weights)
        pulls = self.pseudo_residuals(y, score + middle)
        return middle + mean(pulls, weights)


class TwoClassLoss(Loss):
    """A loss whose leaf value has no formula, so one Newton step stands in for it."""

    def curvature(self, y: Vector, score: Vector) -> Vector:
        """The second derivative of each row's loss."""
        return self.derivatives(y, score)[1]

    def probabilities(self, score: Vector) -> Matrix:
        """For each row, the probabilities of classes 0 and 1, if the score is log-odds."""
        return np.column_stack([sigmoid(-score), sigmoid(score)])

    def leaf_value(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        pulls, curvatures = self.derivatives(y, score)
        pull, curvature = total(pulls, weights), total(curvatures, weights)
        return pull / curvature if curvature > numerics.NEGLIGIBLE else 0.0

    def damped(
        self,
        value: float,
        rate: float,
        y: Vector,
        score: Vector,
        weights: Weights = None,
    ) -> float:
        # Over a move of 1 the curvature grows at most e-fold: too little to overshoot.
        if rate <= 1 and abs(rate * value) <= 1:
            return value
        return value * numerics.halved_until_no_worse(
            lambda share: self.mean(y, score + share * rate * value, weights)
        )


@dataclass(frozen=True)
class BinomialDeviance(TwoClassLoss):
    """log(1 + e^(−sF)), where s = ±1 is the class. The score is the log-odds."""

    def value(self, y: Vector, score: Vector) -> Vector:
        margin = signs(y) * score  # the form below cannot overflow
        return np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0)

    def start(self, y: Vector, weights: Weights = None) -> float:
        return log_odds(y, weights)

    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        return y - sigmoid(score)

    def derivatives(self, y: Vector, score: Vector) -> tuple[Vector, Vector]:
        p = sigmoid(score)
        return y - p, p * (1.0 - p)


@dataclass(frozen=True)
class Exponential(TwoClassLoss):
    """e^(−sF), AdaBoost's loss. The score is half the log-odds."""

    def value(self, y: Vector, score: Vector) -> Vector:
        return capped_exp(-signs(y) * score)

    def start(self, y: Vector, weights: Weights = None) -> float:
        return log_odds(y, weights) / 2

    def pseudo_residuals(self, y: Vector, score: Vector) -> Vector:
        return signs(y) * self.value(y, score)

    def derivatives(self, y: Vector, score: Vector) -> tuple[Vector, Vector]:
        return signs(y) * (value := self.value(y, score)), value

    def probabilities(self, score: Vector) -> Matrix:
        return super().probabilities(2 * score)


@dataclass(frozen=True)
class OneClassOfMany(BinomialDeviance):
    """Multinomial deviance as one class sees it while the other scores hold still."""

    n_classes: int

    def leaf_value(self, y: Vector, score: Vector, weights: Weights = None) -> float:
        # All K scores move at once, though only their K − 1 differences matter.
        newton_step = super().leaf_value(y, score, weights)
        return (self.n_classes - 1) / self.n_classes * newton_step


@dataclass(frozen=True)
class MultinomialDeviance(Loss):
    """−log p of the true class. The score has a column for each class."""

    def value(self, y: Array, score: Matrix) -> Vector:
        return -of_true_class(y, log_softmax(score))

    def start(self, y: Array, weights: Weights = None) -> Vector:
        log_shares = np.log(np.bincount(y.astype(int), weights) / len(y))
        return log_shares - log_shares.mean()

    def pseudo_residuals(self, y: Array, score: Matrix) -> Matrix:
        return (y[:, None] == np.arange(score.shape[1])) - self.probabilities(score)

    def probabilities(self, score: Matrix) -> Matrix:
        return np.exp(log_softmax(score))

    def by_class(self, y: Array, score: Matrix) -> Iterator[tuple[Loss, Array, Vector]]:
        """Each class against the rest: its loss, its 0/1 target and its log-odds."""
        log_p = log_softmax(score)
        log_rest = np.log(np.maximum(-np.expm1(log_p), 1e-300))
        for k, odds in enumerate((log_p - log_rest).T):
            yield OneClassOfMany(score.shape[1]), y == k, odds


@dataclass(frozen=True)
class MulticlassExponential(Loss):
    """e^(−F of the true class), SAMME's loss. Each row's scores sum to zero."""

    def value(self, y: Array, score: Matrix) -> Vector:
        return capped_exp(-of_true_class(y, score))

    def pseudo_residuals(self, y: Array, score: Matrix) -> Matrix:
        return (y[:, None] == np.arange(score.shape[1])) * self.value(y, score)[:, None]

    probabilities = MultinomialDeviance.probabilities


def chosen_class(score: Array) -> Array:
    """The class, counting from 0, that each vote or score favours."""
    return (score > 0).astype(np.intp) if score.ndim == 1 else score.argmax(axis=1)


def signs(y: Vector) -> Vector:
    """Classes 0 and 1 as −1 and +1."""
    return 2.0 * y - 1.0


def log_odds(y: Vector, weights: Weights = None) -> float:
    return float(np.log(total(y, weights) / total(1 - y, weights)))


def given(weights: Weights) -> tuple[Vector, ...]:
    """As a last argument: none without weights, since a student's method may take none."""
    return () if weights is None else (weights,)


def of_true_class(y: Array, by_class: Matrix) -> Vector:
    return by_class[np.arange(len(y)), y.astype(int)]


REGRESSION_LOSSES = {
    "squared": SquaredError(),
    "absolute": AbsoluteError(),
    "huber": Huber(),
}
TWO_CLASS_LOSSES = {"deviance": BinomialDeviance(), "exponential": Exponential()}
