"""Checks on what users pass in: scikit-learn's, with the culprit named."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils import multiclass, validation

from teachboost import inputs
from teachboost.arrays import Array, Data, Matrix, Vector, Weights

MAX_ROWS = 2**24  # beyond this, ranks would not fit scikit-learn's float32
MAX_CLASSES = 100


class Rows(NamedTuple):
    X: Matrix
    y: Array
    weights: Weights
    names: Sequence[Any]


@contextmanager
def unchanged_on_error(model: Any, kind: Any = BaseException) -> Iterator[None]:
    """A fit that is refused leaves the model as it was."""
    before = dict(vars(model))
    try:
        yield
    except kind:
        model.__dict__ = before
        raise


def training_rows(model: Any, X: Data, y: Data, weights: Data = None) -> Rows:
    """The rows that have any weight. X is a copy, which the caller cannot change."""
    X = _validated(model, X, reset=True)
    if len(X) > MAX_ROWS:
        raise ValueError(f"X has over {MAX_ROWS:,} rows. Use LightGBM for so many.")
    X, y, weights = inputs.weighty_rows(X, targets_for(X, y), weights)
    names = inputs.features_of(X)
    return Rows(inputs.as_matrix(X, names).copy("K"), y, weights, names)


def new_rows(model: Any, X: Data) -> Data:
    """X, once scikit-learn has passed it. `inputs.as_matrix` checks the rest."""
    return _validated(model, X, reset=False)


def _validated(model: Any, X: Data, reset: bool) -> Data:
    names = (
        () if reset else getattr(getattr(model, "ensemble_", 0), "feature_names", ())
    )
    as_it_is = bool(inputs.labels_of(names) or (isinstance(X, pd.DataFrame) and X.size))
    try:
        matrix = validation.validate_data(
            model, X, reset=reset, skip_check_array=as_it_is,
            dtype=np.float64, ensure_all_finite=False,
        )  # fmt: skip
    except ValueError as error:
        if "could not convert string" in str(error):
            error.add_note("To use text as labels, pass a pandas DataFrame.")
        raise
    return X if hasattr(X, "columns") else matrix


def require_numbers(names: Sequence[Any], who: str) -> None:
    """For learners that are not trees, and would take a label's code for a number."""
    labels = inputs.labels_of(names).items()
    if text := [names[j] for j, own in labels if own != [False, True]]:
        advice = "Put make_encoder() before it in a pipeline."
        raise ValueError(f"{who} needs numbers, and {text[:10]} hold labels. {advice}")


def targets_for(X: Matrix, y: Data) -> Array:
    if y is None:
        raise ValueError("This requires y to be passed, but the target y is None.")
    y = validation.column_or_1d(y, warn=True)
    validation.check_consistent_length(X, y)
    if np.any(pd.isna(y)):
        raise ValueError("Input y contains NaN or gaps. Drop the rows with no target.")
    validation.assert_all_finite(y, input_name="y")
    return y


def classes_of(y: Array) -> Array:
    try:
        classes = np.unique(y)
    except TypeError:
        raise ValueError("y mixes text with other labels. Make all text.") from None
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(classes):,} classes, and the limit is {MAX_CLASSES}. It may be "
            "a continuous number (use a regressor, such as LSBoost) or an identifier."
        )
    multiclass.check_classification_targets(np.array(labels := classes.tolist()))
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {labels[0]!r}. Add rows of another.")
    return classes


def encoded(y: Array, classes: Array | None) -> Vector:
    """A quantity as it is, or each class's place in `classes`."""
    if classes is None:
        return inputs.as_target(y)
    codes = pd.Index(classes).get_indexer(y)
    if unknown := y[codes < 0][:1].tolist():
        advice = "Give it more rows, or leave it out."
        raise ValueError(f"y has a class not fitted on: {unknown[0]!r}. {advice}")
    return codes.astype(np.float64)
