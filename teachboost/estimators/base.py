"""What every booster has as a scikit-learn estimator. The work is in teachboost.boosting."""

import copy
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted, check_random_state

from teachboost import inputs, losses, parameters
from teachboost.arrays import Array, Data, Matrix, Vector, Weights
from teachboost.boosting.gradient import gradient_round
from teachboost.boosting.loop import Ensemble, Fit, Round, run, start_model
from teachboost.estimators import checks
from teachboost.estimators.early_stopping import Holdout, split_rows
from teachboost.estimators.sklearn_grower import SklearnGrower
from teachboost.interpret import gains_by_round
from teachboost.progress import progress
from teachboost.trees import Grower, Rules
from teachboost.trees.fast.split_search import FastGrower


class TreeModel(BaseEstimator):
    """Its fields are its parameters, and what it learns is `ensemble_`."""

    ensemble_: Ensemble
    _options: dict[str, list[Any]] = {}  # where they are not `parameters.ALLOWED`

    def _check_parameters(self) -> None:
        auto = ["auto"] * hasattr(self, "max_leaf_nodes")
        depths = parameters.ALLOWED["max_depth"] + auto
        parameters.check(vars(self), max_depth=depths, **self._options)

    def _grower(self, X: Matrix, names: Any, weights: Weights, random: Any) -> Grower:
        limits: Any = {f.name: getattr(self, f.name, f.default) for f in fields(Rules)}
        if limits["max_depth"] == "auto":
            limits["max_depth"] = None if limits["max_leaf_nodes"] else 1
        kind = SklearnGrower if getattr(self, "grower", "") == "sklearn" else FastGrower
        return kind(X, names, Rules(**limits), weights, random)

    def _fitted(self) -> Ensemble:
        check_is_fitted(self, "ensemble_")
        return self.ensemble_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        learner = getattr(self, "weak_learner", None)
        tags.input_tags.allow_nan = (
            learner is None or get_tags(learner).input_tags.allow_nan
        )
        return tags

    def scores(self, X: Data, rounds: int | None = None) -> Array:
        """The score F of each row after `rounds` rounds. Round 0 is the start."""
        return self._fitted().scores(checks.new_rows(self, X), rounds)

    @property
    def feature_importances_(self) -> Vector:
        """Each feature's share of the total gain; all zero if no tree has a split."""
        gains = gains_by_round(self)[-1]
        return gains / (gains.sum() or 1.0)


def of_the_ensemble(read: Any, meaning: str) -> Any:
    return property(lambda model: read(model._fitted().up_to(None)), doc=meaning)


class Booster(TreeModel):
    """A family adds its parameters and its `_loss`, and may change its `_plan`."""

    _fits_begun = 0

    init_ = of_the_ensemble(lambda m: m.start, "The start.")
    loss_ = of_the_ensemble(lambda m: m.loss, "The one yardstick of every loss curve.")
    n_estimators_ = of_the_ensemble(lambda m: m.rounds, "The number of rounds kept.")
    stop_reason_ = of_the_ensemble(lambda m: m.stop_reason, "Why it learnt no more.")
    train_loss_ = of_the_ensemble(lambda m: np.array(m.train_loss), "By round, from 0.")
    tree_weights_ = of_the_ensemble(lambda m: np.array(m.weights), "Of each tree.")
    trees_ = of_the_ensemble(
        lambda m: [trees if trees[1:] else trees[0] for trees in m.trees],
        "One tree a round (a tuple for K classes), with leaf values before the rate.",
    )

    def _plan(self, fit: Fit) -> tuple[Round, Ensemble]:
        """The round to repeat, and the model to start from."""
        return gradient_round, start_model(fit)

    def _finish(self, last_step: Any) -> None:
        """A family's chance to remark on how the fit went."""

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """Run every round. If interrupted, the model keeps the rounds that it has."""
        with checks.unchanged_on_error(self, Exception):
            steps = self.fit_steps(X, y, sample_weight)
            for _ in progress(steps, self.n_estimators, unit="round"):
                pass
        return self

    def fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Iterator[Any]:
        """Fit a round at a time, yielding each `Step`.

        The model is as it was until the first step, and usable after every one.
        """
        self._check_parameters()
        draft = copy.copy(self)
        draft.__dict__ = self._state(learnt=False)
        fit, holdout = draft._prepare(X, y, sample_weight)
        one_round, model = draft._plan(fit)
        learnt = draft._state(learnt=True) | {"ensemble_": model}
        steps = run(one_round, fit, model, self.n_estimators, self.learning_rate)
        self._fits_begun = own_turn = self._fits_begun + 1

        def until_stopped() -> Iterator[Any]:
            while self._fits_begun == own_turn and (step := next(steps, None)):
                if step.round == 1:
                    self.__dict__ = self._state(learnt=False) | learnt
                yield (last := step)
                if holdout and holdout.stalls(model):
                    break
            if self._fits_begun == own_turn:  # or else it has been fitted again since
                if holdout:
                    self.ensemble_, self.validation_loss_ = holdout.cut_back(model)
                self._finish(last)

        return until_stopped()

    def _prepare(self, X: Data, y: Data, weights: Data) -> tuple[Fit, Holdout | None]:
        target = inputs.name_of(y)
        X, y, weights, names = checks.training_rows(self, X, y, weights)
        classes = None
        if isinstance(self, Classifier):
            classes = self.classes_ = checks.classes_of(y)
        y, loss, holdout = checks.encoded(y, classes), self._loss(), None
        random = check_random_state(getattr(self, "random_state", 0))
        if patience := getattr(self, "n_iter_no_change", None):
            kept, held = split_rows(y, classes, self.validation_fraction, random)
            own, theirs = (
                (None, None) if weights is None else (weights[kept], weights[held])
            )
            holdout = Holdout(X[held], y[held], theirs, patience)
            X, y, weights = X[kept], y[kept], own
        grower, share = (
            self._grower(X, names, weights, random),
            getattr(self, "subsample", 1),
        )
        return Fit(X, y, names, classes, loss, grower, share, target), holdout

    def _state(self, learnt: bool) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k.endswith("_") == learnt}

    def staged_scores(self, X: Data) -> Iterator[Array]:
        """The scores after round 1, 2, …, each a new array."""
        return self._fitted().staged_scores(checks.new_rows(self, X))

    def staged_loss(
        self, X: Data, y: Data, sample_weight: Data = None, measure: Any = None
    ) -> Vector:
        """The mean loss on (X, y) by round from 0, or that of ``measure(y, score)``."""
        model, X = self._fitted(), checks.new_rows(self, X)
        X, y, weights = inputs.weighty_rows(X, checks.targets_for(X, y), sample_weight)
        y = checks.encoded(y, model.classes)
        return model.staged_mean(measure or model.loss.value, X, y, weights)


class Regressor(RegressorMixin, Booster):
    """The prediction is the score itself."""

    staged_predict = Booster.staged_scores

    def predict(self, X: Data, rounds: int | None = None) -> Array:
        """The score of each row after `rounds` rounds."""
        return self.scores(X, rounds)  # no alias: scikit-learn goes by a method's name


class Classifier(ClassifierMixin, Booster):
    """The loss turns scores into probabilities, and the highest names the class.

    `_two_only()` is the advice to give if the settings cannot fit over two classes.
    """

    staged_decision_function = Booster.staged_scores

    def decision_function(self, X: Data, rounds: int | None = None) -> Array:
        """The score of each row after `rounds` rounds."""
        return self.scores(X, rounds)

    def predict_proba(self, X: Data, rounds: int | None = None) -> Matrix:
        """Each row's probability of each class, in the order of `classes_`."""
        return self.loss_.probabilities(self.scores(X, rounds))

    def predict(self, X: Data, rounds: int | None = None) -> Array:
        """The most probable class of each row."""
        return self._labels(self.scores(X, rounds))

    def staged_predict_proba(self, X: Data) -> Iterator[Matrix]:
        return map(self.loss_.probabilities, self.staged_scores(X))

    def staged_predict(self, X: Data) -> Iterator[Array]:
        return map(self._labels, self.staged_scores(X))

    def _labels(self, score: Array) -> Array:
        return self.classes_[losses.chosen_class(score)]

    def _has_many(self) -> bool:
        if (n := len(self.classes_)) > 2 and (advice := self._two_only()):
            problem = "Only binary classification is supported."
            raise ValueError(f"{problem} y has {n} classes. {advice}")
        return n > 2

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = not self._two_only()
        return tags
