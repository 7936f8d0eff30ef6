"""Fitting tables with gaps, labels and weights, and fitting with bins."""

from functools import partial

import numpy as np
import pandas as pd
import xgboost
from sklearn import ensemble

import teachboost as tb
from benchmarks.report import duration, markdown, times
from benchmarks.timing import race
from benchmarks.workloads import Workload, friedman

KINDS = ["plain", "gaps", "labels", "weights", "gaps, labels, weights", "255 bins"]


def table_with(kind, work):
    """A tenth of the cells as gaps; every second column as ten labels; whole weights."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(work.X).add_prefix("x")
    if "gaps" in kind:
        X = X.mask(random.random(X.shape) < 0.1)
    if "labels" in kind:
        for name in X.columns[::2]:
            X[name] = pd.cut(X[name], 10, labels=list("qwertyuiop"), ordered=False)
    return X, random.integers(1, 5, len(X)) if "weights" in kind else None


def ratios(kind, work):
    X, weights = table_with(kind, work)
    shared = {"learning_rate": work.rate, "max_depth": work.depth}
    rounds = {"n_estimators": work.rounds, **shared}
    boosted = partial(xgboost.XGBRegressor, reg_lambda=0, n_jobs=1, **rounds)
    one_hot = pd.get_dummies(X, dtype=float)  # the exact peers take no labels
    bins = 255 if "bins" in kind else None
    fits = [
        (tb.LSBoost(grower="numpy", max_bins=bins, **rounds), X),
        (boosted(tree_method="exact"), one_hot),
        (boosted(enable_categorical=True, max_cat_to_onehot=100), X),
        (
            ensemble.HistGradientBoostingRegressor(
                max_iter=work.rounds, min_samples_leaf=1, early_stopping=False, **shared
            ),
            X,
        ),
    ]
    if "gaps" not in kind:
        fits.append((ensemble.GradientBoostingRegressor(**rounds), one_hot))
    own, exact, hist, sklearn_hist, *sklearn = race(
        *(partial(m.fit, rows, work.y, sample_weight=weights) for m, rows in fits)
    )
    return [
        duration(own),
        times(sklearn[0] / own, 5) if sklearn else "–",
        times(exact / own, 1),
        times(sklearn_hist / own),
        times(hist / own),
    ]


def gaps_labels_and_weights():
    works = [
        Workload("400 × 6, depth 3", *friedman(400, 6), 100, depth=3),
        Workload("10,000 × 10, depth 4", *friedman(10_000, 10), 30, depth=4),
    ]
    peers = ["scikit-learn", "XGBoost exact", "scikit-learn, binned", "XGBoost hist"]
    rows = [[work.name, kind, *ratios(kind, work)] for work in works for kind in KINDS]
    return markdown(["", "with", "our fit", *peers], rows)
