"""Choosing the number of rounds by cross-validation."""

import warnings
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.model_selection import KFold, StratifiedKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import indexable
from sklearn.utils.parallel import Parallel, delayed

from teachboost import inputs
from teachboost.arrays import Array, Data, Indices, Matrix, Vector, Weights
from teachboost.estimators.base import Booster
from teachboost.estimators.early_stopping import UNBOUNDED, expected_error
from teachboost.inputs import rows_of
from teachboost.losses import chosen_class
from teachboost.numerics import ROUNDING
from teachboost.progress import progress


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """`losses` holds the held-out `measure`: a row a round from 0, a column a fold.

    The measure is the model's loss or, in place of exponential loss, the error rate.
    `best_round` has its lowest mean, and is 0 if no round beats the start.
    """

    losses: pd.DataFrame
    measure: str
    best_round: int

    @property
    def mean(self) -> pd.Series:
        return self.losses.mean(axis=1).rename(f"mean {self.measure}")

    @property
    def standard_error(self) -> pd.Series:
        return self.losses.sem(axis=1).rename("standard error")

    @property
    def is_still_falling(self) -> bool:
        """Whether the last round tried beat all the others, so that more might do better."""
        return int(self.mean.idxmin()) == self.losses.index[-1]

    def __repr__(self) -> str:
        remark = " (the last tried)" * self.is_still_falling
        return (
            f"CrossValidation(folds={self.losses.shape[1]}, best_round={self.best_round}"
            f"{remark}, {self.measure.replace(' ', '_')}={self.mean.min():.4g})"
        )


def cross_validate_rounds(
    model: BaseEstimator,
    X: Data,
    y: Data,
    cv: Any = 10,
    n_jobs: int | None = None,
    *,
    groups: Data = None,
    sample_weight: Data = None,
    random_state: int | None = 0,
) -> CrossValidation:
    """The held-out loss of every round, from one fit in each fold.

    `model` is a booster, or a pipeline that ends in one; it is left untouched. A whole
    number for `cv` means shuffled folds, stratified for classes, and None five of them;
    any scikit-learn splitter will also do. ``n_jobs=-1`` fits folds on every core.
    """
    booster = split_pipeline(model)[1]
    booster._check_parameters()
    cv = 5 if cv is None else cv
    X, y, groups = indexable(X, y, groups)
    weights = inputs.one_a_row(sample_weight, "sample_weight", len(y))
    if isinstance(cv, Integral):
        X, y, weights = inputs.weighty_rows(X, y, weights)
        if groups is not None:
            raise ValueError(
                "groups needs a splitter that heeds them: cv=GroupKFold()."
            )
        kind = StratifiedKFold if is_classifier(booster) else KFold
        cv = kind(cv, shuffle=True, random_state=random_state)
    folds = list(check_cv(cv).split(X, y, groups))
    curves = Parallel(n_jobs, return_as="generator")(
        delayed(_held_out_curve)(model, X, y, weights, *fold) for fold in folds
    )
    measures, by_fold = zip(*progress(curves, len(folds), "fold"), strict=True)
    losses, tie_breaks = np.stack(by_fold, axis=-1)
    mean = losses.mean(axis=1)
    is_best = mean <= mean.min() + ROUNDING * abs(mean.min())
    best_round = int(np.where(is_best, tie_breaks.mean(axis=1), np.inf).argmin())
    table = pd.DataFrame(losses, columns=pd.RangeIndex(1, len(folds) + 1, name="fold"))
    result = CrossValidation(table.rename_axis("round"), measures[0], best_round)
    if result.is_still_falling:
        warnings.warn(
            f"The best round, {best_round}, is the last one tried, so a later one may "
            "be better still. Raise n_estimators, or the learning_rate.",
            stacklevel=2,
        )
    return result


def split_pipeline(model: BaseEstimator) -> tuple[Pipeline | None, Booster]:
    """The steps that prepare the data, if there are any, and the booster."""
    is_pipeline = isinstance(model, Pipeline)
    booster = model[-1] if is_pipeline else model
    if not isinstance(booster, Booster):
        raise ValueError(
            "model must be a teachboost booster, or a pipeline that ends in one, "
            f"not {type(booster).__name__}."
        )
    return (model[:-1] if is_pipeline and len(model) > 1 else None), booster


def _held_out_curve(
    model: BaseEstimator,
    X: Data,
    y: Data,
    weights: Weights,
    train: Indices,
    test: Indices,
) -> tuple[str, Matrix]:
    """The measure's name, its curve, and a second curve that settles ties in it."""
    preparation, booster = split_pipeline(clone(model))
    (X_train, y_train, w_train), (X_test, y_test, w_test) = (
        inputs.weighty_rows(
            rows_of(X, rows),
            rows_of(y, rows),
            None if weights is None else weights[rows],
        )
        for rows in (train, test)
    )
    if preparation is not None:
        X_train = preparation.fit_transform(X_train, y_train)
        X_test = preparation.transform(X_test)
    if "n_iter_no_change" in booster.get_params():  # the folds choose the round
        booster.set_params(n_iter_no_change=None)
    for _ in booster.fit_steps(
        X_train, y_train, w_train
    ):  # unlike fit, this shows no bar
        pass
    if not isinstance(booster.loss_, UNBOUNDED):
        measure, curves = "loss", [booster.staged_loss(X_test, y_test, w_test)] * 2
    else:  # an error rate moves in steps, and so often ties
        by_row = _is_wrong, partial(expected_error, booster.loss_)
        measure = "error rate"
        curves = [booster.staged_loss(X_test, y_test, w_test, each) for each in by_row]
    # A fit that ended early would stay as it is, however many rounds were asked for.
    missing = booster.n_estimators - booster.n_estimators_
    return measure, np.pad(curves, ((0, 0), (0, missing)), mode="edge")


def _is_wrong(y: Vector, score: Array) -> Array:
    return chosen_class(score) != y
