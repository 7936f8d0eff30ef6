"""Shapley values, against the shap package. Both sides start from the fitted model."""

from functools import partial

import lightgbm
import shap
import xgboost
from sklearn.ensemble import GradientBoostingRegressor

import teachboost as tb
from benchmarks.report import duration, markdown, times
from benchmarks.timing import race
from benchmarks.workloads import friedman

MODELS = {
    "scikit-learn, depth 3": (GradientBoostingRegressor(), 10),
    "XGBoost, depth 6": (xgboost.XGBRegressor(n_jobs=1), 10),
    "LightGBM, 31 leaves": (lightgbm.LGBMRegressor(n_jobs=1, verbose=-1), 10),
    "the same, 60 features": (lightgbm.LGBMRegressor(n_jobs=1, verbose=-1), 60),
}


def with_shap(model, X):
    return shap.TreeExplainer(model).shap_values(X, check_additivity=False)


def against_shap():
    rows = []
    for name, (model, n_features) in MODELS.items():
        X, y = friedman(5000, n_features)
        model.fit(X, y)
        rows.append([name])
        for some, target in (X[:100], 0), (X, 3):
            own, peer = race(
                *(partial(f, model, some) for f in (tb.shap_values, with_shap))
            )
            rows[-1].append(f"{duration(own)}, {times(peer / own, target)}")
    return markdown(["100 rounds", "100 rows", "5,000 rows"], rows)
