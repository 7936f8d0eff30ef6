"""Fitting tables with gaps, labels and weights, and fitting with bins."""

from functools import partial

import numpy as np
import pandas as pd
import xgboost

import teachboost as tb
from benchmarks.report import Report, markdown, spread, times
from benchmarks.timing import race
from benchmarks.workloads import drawn

KINDS = ["gaps", "labels", "weights", "gaps, labels, weights", "255 bins"]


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


def ratio(kind, work):
    X, weights = table_with(kind, work)
    shared = {
        "n_estimators": work.rounds,
        "learning_rate": work.rate,
        "max_depth": work.depth,
    }
    ours = tb.LSBoost(
        grower="numpy", max_bins=255 if "bins" in kind else None, **shared
    )
    theirs = xgboost.XGBRegressor(tree_method="exact", reg_lambda=0, n_jobs=1, **shared)
    one_hot = pd.get_dummies(X, dtype=float)  # the exact method takes no labels
    own, exact = race(
        *(
            partial(m.fit, rows, work.y, sample_weight=weights)
            for m, rows in [(ours, X), (theirs, one_hot)]
        )
    )
    return exact / own


def gaps_labels_and_weights():
    found = {work.name: [ratio(kind, work) for kind in KINDS] for work in drawn(8)}
    rows = [[name, *(times(r, 1) for r in ratios)] for name, ratios in found.items()]
    work = (
        "Fits with gaps, labels, weights or bins, on 8 drawn shapes, against the same"
    )
    return Report(
        markdown(["", *KINDS], rows), [[work, spread(sum(found.values(), []), 1), "1×"]]
    )
