"""Checks on what users pass in: scikit-learn's, with the culprit named."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import multiclass, validation

from teachboost import inputs
from teachboost.arrays import Array, Data, Matrix, Vector

MAX_ROWS = 2**24  # beyond this, ranks would not fit scikit-learn's float32
MAX_CLASSES = 100
ADVICE = "Trees need numbers: encode text (OrdinalEncoder) or leave it out."


@contextmanager
def unchanged_on_error(model: Any, kind: Any = BaseException) -> Iterator[None]:
    """A fit that is refused leaves the model as it was."""
    before = dict(vars(model))
    try:
        yield
    except kind:
        model.__dict__ = before
        raise


def training_rows(model: Any, X: Data, y: Data) -> tuple[Matrix, Array, Sequence[Any]]:
    """X, y and the features' names. X is a copy, which the caller cannot change."""
    matrix = _numbers(model, X, reset=True, copy=True)
    if len(matrix) > MAX_ROWS:
        raise ValueError(f"X has over {MAX_ROWS:,} rows. Use LightGBM for so many.")
    names = inputs.names_of(X if hasattr(X, "columns") else matrix)
    return inputs.as_matrix(matrix, names), targets_for(matrix, y), names


def new_rows(model: Any, X: Data) -> Data:
    """X as numbers, with its names, of which scikit-learn heeds only text."""
    matrix = _numbers(model, X, reset=False)
    return X if hasattr(X, "columns") else matrix


def _numbers(model: Any, X: Data, **options: bool) -> Matrix:
    if isinstance(X, pd.DataFrame) and len(X):
        kinds = X.infer_objects().dtypes.items()
        if text := [n for n, kind in kinds if not pd.api.types.is_numeric_dtype(kind)]:
            raise ValueError(f"Some columns are not numbers: {text[:10]}. {ADVICE}")
    options["ensure_all_finite"] = False  # as_matrix names the columns
    return validation.validate_data(model, X, dtype=np.float64, **options)


def targets_for(X: Matrix, y: Data) -> Array:
    if y is None:
        raise ValueError("This requires y to be passed, but the target y is None.")
    y = validation.column_or_1d(y, warn=True)
    validation.check_consistent_length(X, y)
    if np.any(pd.isna(y)):
        raise ValueError("Input y contains NaN or gaps. Drop the rows with no target.")
    validation.assert_all_finite(y, input_name="y")
    return y


def one_a_row(values: Data, name: str, n_rows: int) -> Vector | None:
    if values is not None:
        values = np.array(values, dtype=float)
        if values.shape != (n_rows,) or not np.all((values >= 0) & (values < 1e100)):
            raise ValueError(f"{name} must hold one number, 0 or more, for each row.")
    return values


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
