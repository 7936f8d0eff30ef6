"""Gradient boosting and AdaBoost as estimators. Most differ only in their loss."""

from dataclasses import field
from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import has_fit_parameter

from teachboost import losses
from teachboost.boosting.adaboost import adaboost_round, resampling_round
from teachboost.boosting.descent import line_search_round
from teachboost.boosting.loop import Ensemble, Fit, Round, start_model
from teachboost.estimators.base import Classifier, Regressor
from teachboost.estimators.checks import require_numbers
from teachboost.estimators.learners import LearnerEnsemble, seeded_copy
from teachboost.estimators.settings import Settings, estimator


@estimator
class LSBoost(Settings, Regressor):
    """Least-squares boosting: each tree is fitted to the residuals."""

    subsample: float = 1.0

    def _loss(self) -> losses.Loss:
        return losses.SquaredError()


@estimator
class LADBoost(Settings, Regressor):
    """Least absolute deviation: trees split on residuals' signs and hold medians."""

    subsample: float = 1.0

    def _loss(self) -> losses.Loss:
        return losses.AbsoluteError()


@estimator
class HuberBoost(Settings, Regressor):
    """Huber's loss, with δ at the `alpha` quantile of each round's misses.

    Curves over rounds all use the δ of the start, ``loss_.delta``, so that their
    points can be compared.
    """

    subsample: float = 1.0
    alpha: float = 0.9

    def _loss(self) -> losses.Loss:
        return losses.Huber(self.alpha)


@estimator
class GradientBoost(Settings, Regressor):
    """Boosting with any `Loss`, or "squared", "absolute" or "huber", and any learner."""

    loss: losses.Loss | str = field(default="squared", kw_only=False)
    weak_learner: BaseEstimator | None = None
    subsample: float = 1.0
    _options = {"loss": [*losses.REGRESSION_LOSSES, losses.Loss]}
    _options |= {"weak_learner": [BaseEstimator, None]}

    def _loss(self) -> losses.Loss:
        loss = self.loss
        return losses.REGRESSION_LOSSES[loss] if isinstance(loss, str) else loss

    def _plan(self, fit: Fit) -> tuple[Round, Ensemble]:
        if self.weak_learner is None:
            return super()._plan(fit)
        require_numbers(fit.feature_names, "A weak_learner")
        if fit.weights is not None and not has_fit_parameter(
            self.weak_learner, "sample_weight"
        ):
            raise ValueError("This weak_learner does not take sample_weight.")
        learner = partial(seeded_copy, self.weak_learner)
        one_round = partial(line_search_round, new_learner=learner)
        return one_round, LearnerEnsemble(**vars(start_model(fit)))


@estimator
class GradientBoostClassifier(Settings, Classifier):
    """Gradient boosting for classes. K classes, from three up, grow K trees a round.

    The loss is "deviance", whose score is the log-odds, or for two classes only
    "exponential", whose score is half the log-odds.
    """

    loss: str = field(default="deviance", kw_only=False)
    subsample: float = 1.0
    _options = {"loss": list(losses.TWO_CLASS_LOSSES)}

    def _two_only(self) -> str:
        return 'Use loss="deviance".' * (self.loss != "deviance")

    def _loss(self) -> losses.Loss:
        if self._has_many():
            return losses.MultinomialDeviance()
        return losses.TWO_CLASS_LOSSES[self.loss]


@estimator
class AdaBoost(Settings, Classifier):
    """A weighted vote of small trees; SAMME for three classes or more.

    The fit ends early after a perfect tree, or before one that is no better than
    guessing; `stop_reason_` then says which.
    """

    learning_rate: float = 1.0
    resample: bool = False

    def _two_only(self) -> str:
        return 'Use grower="sklearn".' * (self.grower != "sklearn")

    def _loss(self) -> losses.Loss:
        many = losses.MulticlassExponential()
        return many if self._has_many() else losses.Exponential()

    def _plan(self, fit: Fit) -> tuple[Round, Ensemble]:
        model = start_model(fit, np.zeros(fit.n_classes) if self._has_many() else 0.0)
        model.is_vote = True
        return resampling_round if self.resample else adaboost_round, model
