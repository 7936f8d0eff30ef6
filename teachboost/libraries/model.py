"""A model that was read from a library, and its rounds worked out again from the rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from teachboost import inputs, losses
from teachboost.arrays import Array, Data, Vector, Weights
from teachboost.boosting.ensemble import Ensemble
from teachboost.boosting.replay import Recipe, ReplayStep, replay_round
from teachboost.boosting.steps import Fit, Step
from teachboost.numerics import log_softmax
from teachboost.trees import Grower, Rules


@dataclass(frozen=True)
class OtherLoss(losses.Loss):
    """One whose trees can be read, though their leaves cannot be worked out again."""

    name: str

    def value(self, y: Vector, score: Vector) -> Vector:
        raise ValueError(
            f'This model\'s loss is "{self.name}". Only squared, logistic, exponential '
            "and softmax losses can be worked out again."
        )

    pseudo_residuals = value


@dataclass(eq=False, repr=False, kw_only=True)
class LibraryModel(Ensemble):
    recipe: Recipe
    is_start_folded_in: bool = False  # into the first round, which blurs it
    # By class, what the library multiplies a row's weight by.
    class_weights: Callable[[Vector], Vector] | None = None

    def replay(self, X: Data, y: Data, sample_weight: Data = None) -> Iterator[Step]:
        """Yield a step for each round, with our leaf values beside the library's.

        Give it the rows and the weights that the model was fitted to.
        """
        target, codes = inputs.name_of(y), self._coded(y)
        matrix = inputs.as_matrix(X, self.feature_names).copy()
        if len(matrix) != len(codes):
            raise ValueError(f"X has {len(matrix):,} rows, and y has {len(codes):,}.")
        weights = inputs.one_a_row(sample_weight, "sample_weight", len(codes))
        self.loss.value(codes, self.start_scores(len(codes)))  # another loss is refused
        model = (
            self._from_best_start(codes, weights) if self.is_start_folded_in else self
        )
        if self.class_weights:
            weights = self.class_weights(codes) * (1 if weights is None else weights)
        rows = Grower(matrix, self.feature_names, Rules(), weights)
        fit = Fit(
            matrix, codes, self.feature_names, self.classes, self.loss, rows,
            target_name=target,
        )  # fmt: skip
        return model._steps(fit)

    def _from_best_start(self, y: Vector, weights: Weights) -> "LibraryModel":
        """The same scores, with the start that LightGBM takes for these rows."""
        start = self.loss.start(y, weights)
        if np.ndim(start):
            start = log_softmax(np.atleast_2d(start))[0]
        shifts = np.ravel(self.start - start) / self.weights[0]
        pairs = zip(self.trees[0], shifts, strict=True)
        first = tuple(replace(tree, value=tree.value + shift) for tree, shift in pairs)
        return replace(self, start=start, trees=[first, *self.trees[1:]])

    def _steps(self, fit: Fit) -> Iterator[ReplayStep]:
        step: Step = Step.first(fit, self.start_scores(len(fit.y)))
        for trees, rate in zip(self.trees, self.weights, strict=True):
            step = replay_round(fit, step, rate, trees, self.recipe)
            step.model = self
            step.after.setflags(write=False)
            yield step

    def _coded(self, y: Data) -> Array:
        if self.classes is None:
            return inputs.as_target(y)
        code = {label: k for k, label in enumerate(self.classes.tolist())}
        try:
            return np.array([code[label] for label in np.ravel(y).tolist()], float)
        except KeyError as stray:
            raise ValueError(f"y has {stray}, but the classes are {[*code]}.") from None


def classes_of(model: Data, loss: losses.Loss, per_round: int) -> Array | None:
    """An estimator's own classes or, for a bare booster, their codes."""
    if (classes := getattr(model, "classes_", None)) is not None:
        return np.asarray(classes)
    has_classes = per_round > 1 or isinstance(loss, losses.TwoClassLoss)
    return np.arange(max(per_round, 2)) if has_classes else None
