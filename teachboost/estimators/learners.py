"""Boosting with any scikit-learn regressor in place of a tree, and the plainest one."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NoReturn, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.utils.validation import assert_all_finite, check_is_fitted

from teachboost.arrays import Array, Data, Matrix, Vector
from teachboost.boosting.steps import Ensemble, Fit
from teachboost.estimators import checks
from teachboost.inputs import as_matrix, as_target


def seeded_copy(learner: BaseEstimator, fit: Fit) -> BaseEstimator:
    """An unfitted copy, with any seed that was left open drawn from ours."""
    unset = [name for name, value in learner.get_params().items() if value is None]
    seeds = [name for name in unset if name.endswith("random_state")]
    draw = fit.grower.random.randint
    return clone(learner).set_params(**{name: draw(2**31 - 1) for name in seeds})


class NoTreesError(ValueError, AttributeError):
    """Also an AttributeError, so that `hasattr` finds no `feature_importances_`."""


class LearnerEnsemble(Ensemble):
    """Its `trees` are fitted regressors, which can predict but cannot be looked into."""

    def moves(self, X: Matrix, first: int = 0) -> Iterator[Array]:
        learners: Any = self.trees[first:]
        for (learner,), weight in zip(learners, self.weights[first:], strict=False):
            yield weight * np.array(learner.predict(X), float).reshape(1, -1)

    def packed(self) -> NoReturn:
        advice = "Use permutation importance, or partial dependence by the average."
        raise NoTreesError(f"This needs trees, not a weak_learner. {advice}")


class OneColumnLeastSquares(RegressorMixin, BaseEstimator):
    """A straight line in the one column that fits best, as in R's mboost.

    Fitted, it has `feature_` (the column's number), `slope_` and `intercept_`.
    """

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        with checks.unchanged_on_error(self):
            X, y, weights, names = checks.training_rows(self, X, y, sample_weight)
            checks.require_numbers(names, "A line")
            assert_all_finite(X, input_name="X")
            y, self.column_names_ = as_target(y), names
        mean = partial(np.average, axis=0, weights=weights)
        shifted = X - X[0]  # exactly zero in a constant column, unlike X − mean
        centred = shifted - mean(shifted)
        spread, products = mean(centred**2), mean((y - mean(y))[:, None] * centred)
        slopes = products / np.where(spread > 0, spread, np.inf)
        self.feature_ = int(np.argmax(slopes * products))  # the fall in squared error
        self.slope_ = float(slopes[self.feature_])
        self.intercept_ = float(mean(y) - self.slope_ * mean(X[:, self.feature_]))
        return self

    def predict(self, X: Data) -> Vector:
        check_is_fitted(self)
        X = as_matrix(checks.new_rows(self, X), self.column_names_)
        assert_all_finite(X, input_name="X")
        return self.intercept_ + self.slope_ * X[:, self.feature_]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True
        return tags
