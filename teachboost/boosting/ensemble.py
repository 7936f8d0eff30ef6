"""A fitted model as a plain record: a start, plus a weighted sum of trees."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, Self

import numpy as np

from teachboost.arrays import Array, Data, Matrix, Vector, Weights
from teachboost.inputs import as_matrix
from teachboost.losses import Loss
from teachboost.numerics import mean
from teachboost.trees.fast.packed import PackedTrees, weighted_outputs
from teachboost.trees.tree import Tree

Measure = Callable[[Vector, Array], Vector]


@dataclass(eq=False, repr=False)
class Ensemble:
    """score = start + Σ weight × tree, over the rounds.

    `trees` has a tuple for each round: one tree, or one for each class. Prediction,
    importance, dependence and drawing need nothing else, whoever grew the trees.
    """

    start: float | Vector
    trees: list[tuple[Tree, ...]]
    weights: list[float]
    feature_names: Sequence[Any]
    loss: Loss
    classes: Array | None = None
    is_vote: bool = False  # if so, a tree's gains count by its weight, as in AdaBoost
    train_loss: list[float] = field(default_factory=list)  # from round 0, where known
    stop_reason: str | None = None

    @property
    def rounds(self) -> int:
        return len(self.trees)

    def add(self, tree: Tree | tuple[Tree, ...], weight: float, loss: float) -> None:
        self.weights.append(weight)
        self.train_loss.append(loss)
        # Last, so that an interrupted fit never counts a round that it lacks.
        self.trees.append(tree if isinstance(tree, tuple) else (tree,))

    def up_to(self, rounds: int | None) -> Self:
        """The model as it stood after that round. None is the last, and 0 the start."""
        m = self.rounds if rounds is None else rounds
        if not isinstance(m, Integral) or not 0 <= m <= self.rounds:
            allowed = f"from 0 to {self.rounds}, the number of rounds fitted"
            raise ValueError(f"rounds must be a whole number {allowed}, not {m!r}.")
        so_far: Any = {"trees": self.trees[:m], "weights": self.weights[:m]}
        return replace(self, **so_far, train_loss=self.train_loss[: m + 1])

    def class_number(self, label: Any) -> int:
        classes = [] if self.classes is None else self.classes.tolist()
        if label not in classes:
            raise ValueError(f"of_class must be one of the model's classes: {classes}.")
        return classes.index(label)

    def start_scores(self, n_rows: int) -> Array:
        return np.full((n_rows, *np.shape(self.start)), self.start, dtype=float)

    def scores(self, X: Data, rounds: int | None = None) -> Array:
        """The score F of each row after `rounds` rounds."""
        return self.up_to(rounds).scores_of_matrix(as_matrix(X, self.feature_names))

    def scores_of_matrix(self, X: Matrix) -> Array:
        score = self.start_scores(len(X))
        for moves in self.moves(X):
            moves[0] += score  # so that the additions come in the order of the fit's
            score = moves.sum(axis=0)
        return score

    def staged_scores(self, X: Data) -> Iterator[Array]:
        """The scores after round 1, 2, …, each a new array."""
        stages = self.up_to(None).stages(as_matrix(X, self.feature_names))
        return (score.copy() for scores in stages for score in scores)

    def staged_mean(
        self, measure: Measure, X: Data, y: Vector, weights: Weights
    ) -> Vector:
        """The mean of ``measure(y, score)`` over the rows, by round from 0."""
        X = as_matrix(X, self.feature_names)
        means = [mean(measure(y, self.start_scores(len(y))), weights)]
        for scores in self.stages(X):
            as_rows = scores.reshape(-1, *scores.shape[2:])
            by_round = np.reshape(
                measure(np.tile(y, len(scores)), as_rows), (-1, len(y))
            )
            means += np.average(by_round, axis=1, weights=weights).tolist()
        return np.array(means)

    def stages(self, X: Matrix) -> Iterator[Array]:
        """The scores after each round, for a few rounds at a time."""
        score = self.start_scores(len(X))
        for moves in self.moves(X):
            for move in moves:
                score = np.add(score, move, out=move)
            yield moves

    def moves(self, X: Matrix, first: int = 0) -> Iterator[Array]:
        """What each round after `first` adds to each row's score, a few at a time."""
        return weighted_outputs(self.trees[first:], self.weights[first:], X)

    def packed(self) -> PackedTrees:
        """Every tree of every round, end to end."""
        return PackedTrees([tree for trees in self.trees for tree in trees])

    def __repr__(self) -> str:
        return f"Ensemble(rounds={self.rounds}, features={len(self.feature_names)})"
