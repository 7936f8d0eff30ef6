"""Shapley values, against the shap package. Both sides start from the fitted model."""

from functools import partial

import lightgbm
import shap
import xgboost
from sklearn.datasets import make_friedman1
from sklearn.ensemble import GradientBoostingRegressor

import teachboost as tb
from benchmarks.report import Report, duration, markdown, span, times, within
from benchmarks.timing import race
from benchmarks.workloads import SEED

MODELS = {
    "scikit-learn, depth 3": (GradientBoostingRegressor(), 10),
    "XGBoost, depth 6": (xgboost.XGBRegressor(n_jobs=1), 10),
    "LightGBM, 31 leaves": (lightgbm.LGBMRegressor(n_jobs=1, verbose=-1), 10),
    "the same, 60 features": (lightgbm.LGBMRegressor(n_jobs=1, verbose=-1), 60),
}


def with_shap(model, X):
    return shap.TreeExplainer(model).shap_values(X, check_additivity=False)


def first_step(model, X, y):
    return next(tb.read_model(model).replay(X, y))._repr_html_()


def against_shap():
    rows, ratios, one_row = [], [], []
    for name, (model, n_features) in MODELS.items():
        X, y = make_friedman1(5000, n_features, noise=1, random_state=SEED)
        model.fit(X, y)
        rows.append([name])
        for n in 1, 100, 5000:
            own, peer = race(
                *(partial(f, model, X[:n]) for f in (tb.shap_values, with_shap))
            )
            rows[-1].append(f"{duration(own)}, {times(peer / own)}")
            one_row += [own] * (n == 1)
        ratios.append(peer / own)
    large = [
        lightgbm.LGBMRegressor(n_estimators=500, n_jobs=1, verbose=-1),
        xgboost.XGBRegressor(
            n_estimators=500,
            learning_rate=0.1,
            max_leaves=31,
            max_depth=0,
            grow_policy="lossguide",
            n_jobs=1,
        ),
    ]
    opening = race(*(partial(first_step, model.fit(X, y), X, y) for model in large))
    return Report(
        markdown(["100 rounds", "1 row", "100 rows", "5,000 rows"], rows),
        [
            [
                "Shapley values of 5,000 rows, for 4 models, against `shap`",
                span(ratios, 3),
                "3×",
            ],
            ["Of one row, for the slowest of them", within(max(one_row), 0.1), "0.1 s"],
            [
                "`read_model` and a first step, for 500 trees of 31 leaves",
                within(max(opening), 1),
                "1 s",
            ],
        ],
    )
