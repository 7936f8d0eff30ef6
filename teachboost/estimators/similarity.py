"""XGBoost's exact method as estimators: one similarity tree, and boosters of them."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin

from teachboost import inputs, parameters
from teachboost.arrays import Array, Data
from teachboost.boosting.loop import Ensemble, Fit, Round, start_model
from teachboost.boosting.similarity import grow_and_prune, similarity_round
from teachboost.estimators import checks
from teachboost.estimators.base import Booster, Classifier, Regressor, TreeModel
from teachboost.estimators.settings import SimilaritySettings, estimator
from teachboost.losses import BinomialDeviance, Loss, SquaredError, log_odds


@estimator
class SimilarityTree(SimilaritySettings, RegressorMixin, TreeModel):
    """One similarity tree, fitted to the residuals that it is given.

    It keeps its rows, so that it can show its reasons. `grown_tree_` is the tree before
    pruning, whose node numbers the methods use, and `tree_` is the tree after.
    """

    def predict(self, X: Data, rounds: int | None = None) -> Array:
        """The leaf value for each row."""
        return self.scores(X, rounds)

    def fit(
        self, X: Data, y: Data, cover: Data = None, sample_weight: Data = None
    ) -> Self:
        """`y` holds the residuals. `cover` is p(1 − p) for classes, and 1 if left out."""
        with checks.unchanged_on_error(self):
            self._check_parameters()
            X, r, weights, names = checks.training_rows(self, X, y, sample_weight)
            r = inputs.as_target(r)
            if cover is not None:
                cover = inputs.one_a_row(cover, "cover", len(y))
                cover = inputs.weighty_rows(cover, cover, sample_weight)[0]
        self.growth_, _ = grow_and_prune(
            self._grower(X, names, weights, None), r, cover, None
        )
        self.grown_tree_, self.tree_ = self.growth_.grown, self.growth_.tree
        self.ensemble_ = Ensemble(0.0, [(self.tree_,)], [1], names, SquaredError())
        return self

    def candidates(self, node: int = 0) -> Any:
        """Every threshold that could split a node, with its similarities and gain."""
        self._fitted()
        return self.growth_.candidates(node)

    def why(self, node: int = 0) -> str:
        """Why a node was split, was pruned, or was never split."""
        self._fitted()
        return self.growth_.why(node)

    def show(self) -> Any:
        """The tree before pruning, with each node's arithmetic and verdict."""
        from teachboost.views.steps import show_growth

        self._fitted()
        return show_growth(self.growth_)


@estimator
class SimilarityBooster(SimilaritySettings, Booster):
    n_estimators: int = 100
    learning_rate: float = 0.3
    base_score: float | None = None
    subsample: float = 1.0
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    random_state: int | np.random.RandomState | None = 0

    def _plan(self, fit: Fit) -> tuple[Round, Ensemble]:
        start = None if self.base_score is None else float(self.base_score)
        if start and fit.n_classes:
            start = log_odds(np.array([start]))
        return similarity_round, start_model(fit, start)

    def _finish(self, last_step: Any) -> None:
        """A default that blocks every split must not pass in silence."""
        growth, model = last_step.growth, self.ensemble_
        if growth.grown.depth == 0 and "min_child_weight" in (why := growth.why(0)):
            model.stop_reason = f"The last tree was {why}. Lower it, or use more rows."
            if not any(tree.depth for (tree,) in model.trees):
                warnings.warn(f"It learnt nothing. {model.stop_reason}", stacklevel=2)


@estimator
class SimilarityBoostRegressor(SimilarityBooster, Regressor):
    """XGBoost's exact method with squared error."""

    def _loss(self) -> Loss:
        return SquaredError()


@estimator
class SimilarityBoostClassifier(SimilarityBooster, Classifier):
    """XGBoost's exact method for two classes. A row's cover is p(1 − p), at most ¼."""

    _options = {"base_score": [parameters.PROBABILITY, None]}

    def _two_only(self) -> str:
        return "Use GradientBoostClassifier."

    def _loss(self) -> Loss:
        self._has_many()
        return BinomialDeviance()
