"""Opening a model that XGBoost, LightGBM or scikit-learn has fitted."""

from importlib import import_module
from typing import Any

from teachboost.inputs import is_spelt
from teachboost.libraries.model import LibraryModel

READERS = {
    "xgboost.core.Booster": "from_xgboost",
    "xgboost.sklearn.XGBModel": "from_xgboost",
    "lightgbm.basic.Booster": "from_lightgbm",
    "lightgbm.sklearn.LGBMModel": "from_lightgbm",
    "sklearn.BaseGradientBoosting": "from_sklearn",
    "sklearn.BaseHistGradientBoosting": "from_sklearn",
}


def reader_for(model: Any) -> str | None:
    """Found by name, so that no library is imported but the model's own."""
    for kind in type(model).__mro__:
        for home in kind.__module__, kind.__module__.partition(".")[0]:
            if reader := READERS.get(f"{home}.{kind.__name__}"):
                return reader
    return None


def read_model(model: Any, X: Any = None) -> LibraryModel:
    """A library's fitted booster, as a start plus a sum of trees that you can look into.

    It takes XGBoost's and LightGBM's estimators and boosters, and scikit-learn's
    GradientBoosting and HistGradientBoosting models. The training table X is needed only
    if the library has lost some of its labels, and an error then says so.
    """
    if (reader := reader_for(model)) is None:
        raise ValueError(
            "model must be a booster from XGBoost, LightGBM or scikit-learn, not "
            f"{type(model).__name__}."
        )
    labels = {
        j: X.iloc[:, j].cat.categories.tolist()
        for j, kind in enumerate(X.dtypes if hasattr(X, "iloc") else [])
        if kind == "category"
    }
    read = import_module(f"{__name__}.{reader}").read(model, labels)
    given, kept = list(getattr(X, "columns", [])), read.feature_names
    if len(given) == len(kept) and all(map(is_spelt, given, kept)):
        kept[:] = given  # the trees share this list
    return read
