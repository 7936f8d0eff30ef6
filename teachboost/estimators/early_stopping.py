"""Stopping when rows that the model never saw no longer improve."""

from typing import Any

import numpy as np
from sklearn.model_selection import train_test_split

from teachboost import losses, numerics
from teachboost.arrays import Array, Indices, Matrix, Vector, Weights
from teachboost.boosting.ensemble import Ensemble

# On held-out rows these cannot choose a round: a few wrong rows soon outweigh the rest.
UNBOUNDED = losses.Exponential | losses.MulticlassExponential


def expected_error(loss: Any, y: Vector, score: Array) -> Vector:
    """The probability given to the wrong classes: an error rate with no steps in it."""
    return 1 - losses.of_true_class(y, loss.probabilities(score))


class Holdout:
    """Follows a model on held-out rows, and remembers its best round."""

    def __init__(self, X: Matrix, y: Vector, weights: Weights, patience: int) -> None:
        self.weights = weights
        self.X, self.y, self.patience = np.asfortranarray(X), y, patience
        self.curve: list[float] = []
        self.best_round = 0

    def stalls(self, model: Ensemble) -> bool:
        """Score the model's newest round, and say whether patience has run out."""
        if not self.curve:
            self.score = model.start_scores(len(self.y))
            self.curve.append(self._measure(model.loss))
        self.score += next(model.moves(self.X, model.rounds - 1))[0]
        self.curve.append(self._measure(model.loss))
        best = self.curve[self.best_round]
        if self.curve[-1] < best - numerics.ROUNDING * abs(best):
            self.best_round = model.rounds
        return model.rounds - self.best_round >= self.patience

    def _measure(self, loss: losses.Loss) -> float:
        if isinstance(loss, UNBOUNDED):
            return numerics.mean(expected_error(loss, self.y, self.score), self.weights)
        return loss.mean(self.y, self.score, self.weights)

    def cut_back(self, model: Ensemble) -> tuple[Ensemble, Vector]:
        """The model up to its best round, and the whole held-out curve."""
        kept = model.up_to(best := self.best_round)
        if best < (tried := model.rounds):
            kept.stop_reason = f"Held-out rows did best at round {best} of {tried}."
        return kept, np.array(self.curve)


def split_rows(
    y: Vector, classes: Array | None, share: float, random: np.random.RandomState
) -> tuple[Indices, Indices]:
    """The rows to train on, and those held out. Classes keep their shares."""
    problem = f"Early stopping cannot hold out validation_fraction={share} of the rows"
    how = {"test_size": share, "stratify": None if classes is None else y}
    try:
        kept, held = train_test_split(np.arange(len(y)), random_state=random, **how)
    except ValueError as error:
        raise ValueError(f"{problem}. {error}") from None
    if classes is not None and len(np.unique(y[kept])) < len(classes):
        raise ValueError(f"{problem}: a class would have none left. Hold out fewer.")
    return np.sort(kept), held
