"""What a round is given, and the record that it leaves of its arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from teachboost.arrays import Array, Indices, Matrix, Vector
from teachboost.boosting.ensemble import Ensemble
from teachboost.boosting.weighting import fit_for
from teachboost.losses import Loss
from teachboost.trees import Grower

Learner = TypeVar("Learner")


@dataclass(eq=False, repr=False)
class Fit:
    """What stays the same in every round. A class is coded by its place in `classes`."""

    X: Matrix
    y: Vector
    feature_names: Sequence[Any]
    classes: Array | None
    loss: Loss
    grower: Grower
    subsample: float = 1.0
    target_name: Any = "y"

    def __post_init__(self) -> None:
        if len(self.X) != len(self.y):
            raise ValueError(f"X has {len(self.X)} rows, and y has {len(self.y)}.")
        self.weights = self.grower.weights
        self.loss = fit_for(self.weights, self.loss)
        self.n_classes = 0 if self.classes is None else len(self.classes)
        for shared_by_every_step in (self.X, self.y):
            shared_by_every_step.setflags(write=False)

    def group(self, rows: Any, score: Array) -> tuple[Any, ...]:
        """What a loss needs of some rows: their y, their scores and any weights."""
        if self.weights is None:
            return self.y[rows], score[rows]
        return self.y[rows], score[rows], self.weights[rows]

    def draw_rows(self) -> Indices | None:
        """A share of the rows, without replacement. None stands for all of them."""
        if self.subsample == 1:
            return None
        shuffled = self.grower.random.permutation(len(self.y))
        return np.sort(shuffled[: max(1, round(self.subsample * len(self.y)))])


class NoFurtherRound(ValueError):
    """Raised by a round that cannot help. The message says why."""


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class Step(Generic[Learner]):
    """after = before + weight × (the tree's output). In a notebook, it shows how."""

    data: Fit
    round: int
    before: Array
    after: Array
    tree: Learner
    learning_rate: float = 0.0
    sample: Indices | None = None  # the rows drawn, under subsampling
    model: Ensemble = field(init=False)

    @staticmethod
    def first(fit: Fit, score: Array, round: int = 0) -> "Step[None]":
        """Scores to start from, with no tree behind them."""
        score.setflags(write=False)
        return Step(data=fit, round=round, before=score, after=score, tree=None)

    @property
    def weight(self) -> float:
        """What the tree is multiplied by."""
        return self.learning_rate

    def candidates(self, node: int = 0, of_class: Any = None) -> dict[str, Array]:
        """Every split that a node could have made, and what each would have gained."""
        from teachboost.boosting.growth import candidates

        return candidates(self, node, of_class)

    def show(self, **options: Any) -> Any:
        """Its arithmetic, with `digits`, `max_rows` and `candidates` of your choice."""
        from teachboost.views.steps import show_step

        return show_step(self, **options)

    def save(self, path: Any, **options: Any) -> Any:
        """Write what `show` shows to a new .svg, .png, .pdf or .tex file."""
        return self.show(**options).save(path)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(round={self.round}, rows={len(self.after)})"

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()
