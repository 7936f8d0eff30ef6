"""A user's table and target as arrays of floats, or an error that names the cause."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np

from teachboost.arrays import Data, Matrix, Vector


class MadeUpNames(list[str]):
    """For a table that came with no names, so that its columns go by position."""


def names_of(X: Data) -> Sequence[Any]:
    """A DataFrame's column names; otherwise x0, x1, …, or just x for a lone column."""
    if hasattr(X, "columns"):
        return list(X.columns)
    n = np.atleast_2d(X).shape[1]
    return MadeUpNames(["x"] if n == 1 else [f"x{j}" for j in range(n)])


def as_matrix(X: Data, names: Sequence[Any]) -> Matrix:
    """The rows of a table that has these columns."""
    given = list(getattr(X, "columns", names))
    if given != list(names) and not isinstance(names, MadeUpNames):
        raise ValueError(
            "The feature names should match those that were passed during fit, in "
            f"order. They were {list(names)[:10]}, and X has {given[:10]}."
        )
    X = np.asarray(X, dtype=float)
    if X.ndim != 2 or X.shape[1] != len(names) or not X.size:
        raise ValueError(f"X must be a table {len(names)} wide. It is {X.shape}.")
    if not np.isfinite(X).all():
        bad = np.fromiter(names, object)[~np.isfinite(X).all(axis=0)].tolist()
        raise ValueError(
            f"Input X contains NaN or infinity, in the columns {bad[:10]}. "
            "Fill the gaps (SimpleImputer) or drop those rows."
        )
    return X


def as_target(y: Data) -> Vector:
    """A copy of a numeric target."""
    y = np.ravel(y)
    if y.dtype.kind in "Mm" or any(isinstance(v, date | timedelta) for v in y[:1]):
        raise ValueError("y holds dates or durations. Make them numbers, of days say.")
    try:
        y = y.astype(float)
    except (TypeError, ValueError):
        advice = "To predict labels, use GradientBoostClassifier."
        raise ValueError(f"y must hold numbers. {advice}") from None
    size = np.abs(y).max(initial=0)
    if not np.isfinite(size):
        raise ValueError(f"Input y contains {'NaN' if np.isnan(size) else 'infinity'}.")
    if size and not 1e-100 <= size <= 1e100:  # so that its square fits in a float
        raise ValueError(f"y reaches {size:.3g}, outside 1e-100 to 1e100. Rescale y.")
    return y
