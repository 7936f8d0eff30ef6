"""Random tables, and each library's models of them under random settings."""

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn import ensemble

LIBRARIES = ["XGBoost", "LightGBM", "exact", "binned"]
COLOURS = ["red", "Grün", "blue", "a b", "pink", "teal", "rust", "sand"]


def table(random, n_classes, is_plain=False, n=300):
    X = pd.DataFrame(
        {
            "tenths": random.integers(-20, 20, n) / 10,
            "colour": pd.Categorical(random.choice(COLOURS, n)),
            "body mass": random.normal(size=n) * 10.0 ** random.integers(-3, 6),
            "grade": pd.Categorical(random.choice([10, 5, 7], n)),
            "count": random.integers(0, 4, n).astype(float),
        }
    )
    y = np.sin(2 * X.tenths) + X.colour.cat.codes % 3 * (X["count"] - 1)
    y += X["body mass"] / X["body mass"].std() + (X.grade == 7) + random.normal(size=n)
    if is_plain:
        X = X.select_dtypes("number")
    else:
        for name in X.columns[:3]:
            is_gap = random.random(n) < random.choice([0, 0.2])
            X[name], y = X[name].mask(is_gap), y + 2 * is_gap
    return X, pd.qcut(y, n_classes, labels=False) if n_classes else y + 50


def unfitted(library, random, n_classes):
    def pick(*options):
        return options[random.integers(len(options))]

    kind = "Classifier" if n_classes else "Regressor"
    shared = {"learning_rate": pick(0.1, 0.3, 1.0), "max_depth": pick(1, 3, 6)}
    penalties = {
        "reg_lambda": pick(0, 1, 5), "reg_alpha": pick(0, 0, 0.5),
        "max_delta_step": pick(0, 0, 0.7), "colsample_bytree": pick(1, 0.7),
        "max_cat_to_onehot": pick(1, 4, 20), "n_estimators": 6, "n_jobs": 1,
    } | ({"scale_pos_weight": pick(1, 2.5)} if n_classes == 2 else {})  # fmt: skip
    if library == "XGBoost":
        more = {"gamma": pick(0, 2), "enable_categorical": True}
        return getattr(xgboost, f"XGB{kind}")(**shared, **penalties, **more)
    if library == "LightGBM":
        more = {
            "min_child_samples": pick(5, 20),
            "min_data_per_group": 5,
            "verbose": -1,
        }
        return getattr(lightgbm, f"LGBM{kind}")(**shared, **penalties, **more)
    if library == "binned":
        more = {
            "max_iter": 6,
            "l2_regularization": pick(0, 2),
            "max_bins": pick(16, 255),
        }
        return getattr(ensemble, f"HistGradientBoosting{kind}")(**shared, **more)
    more = {"n_estimators": 6, "min_samples_leaf": pick(5, 20), "random_state": 0}
    more |= {"loss": pick("log_loss", "exponential")} if n_classes == 2 else {}
    return getattr(ensemble, f"GradientBoosting{kind}")(**shared, **more)


def fitted(library, n_classes, seed, **settings):
    random = np.random.default_rng([seed, n_classes])
    X, y = table(random, n_classes, is_plain=library == "exact")
    weights = random.integers(1, 4, len(y)) if seed % 3 == 2 else None
    model = unfitted(library, random, n_classes).set_params(**settings)
    return model.fit(X, y, sample_weight=weights), X, y, weights


def raw(model, X):
    if isinstance(model, xgboost.XGBModel):
        return model.predict(X, output_margin=True)
    if isinstance(model, lightgbm.LGBMModel):
        return model.predict(X, raw_score=True)
    return getattr(model, "decision_function", model.predict)(X)
