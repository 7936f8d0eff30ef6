"""A user's table and target as arrays of floats, or an error that names the cause.

In the matrix a gap is NaN, and a label is its place among its column's labels.
"""

import math
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np

from teachboost.arrays import Data, Matrix, Vector, Weights

UNSEEN = -1  # the code of a label that training never met
MAX_LABELS = 10_000


class Features(list[Any]):
    """The columns' names, with the labels of those that have them, by position."""

    def __init__(self, names: Any = (), labels: Any = (), are_made_up: bool = False):
        super().__init__(names)
        self.labels: dict[int, list[Any]] = dict(labels)
        self.are_made_up = are_made_up  # if so, columns go by position


def labels_of(names: Sequence[Any]) -> dict[int, list[Any]]:
    return getattr(names, "labels", {})


def features_of(X: Data) -> Features:
    """A DataFrame's columns; otherwise x0, x1, …, or just x for a lone column."""
    if not hasattr(X, "columns"):
        n = np.atleast_2d(X).shape[1]
        return Features(["x"] if n == 1 else [f"x{j}" for j in range(n)], {}, True)
    found = {j: labels_in(X.iloc[:, j]) for j in _not_numeric(X)}
    for j, labels in found.items():
        filled = X.iloc[:, j].count()
        if len(labels) > min(max(10, 0.9 * filled), MAX_LABELS):
            raise ValueError(
                f"The column {X.columns[j]!r} has {len(labels):,} labels in {filled:,} "
                "rows. It looks like an identifier, from which a tree can learn "
                "nothing. Leave it out or, if it holds numbers, convert it."
            )
    return Features(X.columns, {j: labels for j, labels in found.items() if labels})


def _not_numeric(X: Data) -> list[int]:
    kinds = X.dtypes if hasattr(X, "iloc") else []
    return [j for j, dtype in enumerate(kinds) if dtype.kind not in "fiu"]


def labels_in(column: Any) -> list[Any]:
    """The labels of a Series of text, categories or booleans. Any other has none."""
    if column.dtype == "category":
        return column.cat.remove_unused_categories().cat.categories.tolist()
    labels = sorted(column.dropna().unique().tolist(), key=str)
    if labels and all(isinstance(label, bool | np.bool_) for label in labels):
        return [False, True]
    return labels if any(isinstance(label, str) for label in labels) else []


def as_matrix(X: Data, names: Sequence[Any]) -> Matrix:
    """The rows of a table that has these columns."""
    given, labels = list(getattr(X, "columns", names)), labels_of(names)
    is_same = given == list(names) or all(map(is_spelt, given, names))
    if not is_same and not getattr(names, "are_made_up", False):
        raise ValueError(
            "The feature names should match those that were passed during fit, in "
            f"order. They were {list(names)[:10]}, and X has {given[:10]}."
        )
    is_frame = hasattr(X, "iloc")
    X = X if is_frame else np.asarray(X, object if labels else float)
    if X.ndim != 2 or X.shape[1] != len(names) or not X.size:
        raise ValueError(f"X must be a table {len(names)} wide. It is {X.shape}.")
    if labels or _not_numeric(X):
        columns = [column for _, column in X.items()] if is_frame else X.T
        X = np.empty(X.shape, order="F")
        for j, (name, column) in enumerate(zip(names, columns, strict=True)):
            X[:, j] = as_column(column, name, labels.get(j))
    elif is_frame:
        X = X.to_numpy(float, na_value=np.nan)
    if np.isinf(X).any():
        bad = np.fromiter(names, object)[np.isinf(X).any(axis=0)].tolist()
        raise ValueError(f"Input X contains infinity, in the columns {bad[:10]}.")
    return X


def is_spelt(name: Any, kept: Any) -> bool:
    """XGBoost keeps a column's name as text, and LightGBM with no spaces."""
    return kept in (str(name), str(name).replace(" ", "_"))


def as_column(column: Any, name: Any, labels: list[Any] | None) -> Vector:
    """A Series or an array, as numbers or as the codes of its labels."""
    is_series = hasattr(column, "factorize")
    if labels:
        places, cells = column.factorize() if is_series else (slice(-1), column)
        return np.append(_codes(cells.tolist(), name, labels), np.nan)[places]
    try:
        if column.dtype.kind not in "Mm":
            return (
                column.to_numpy(float, na_value=np.nan)
                if is_series
                else column.astype(float)
            )
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"The column {name!r} must hold numbers, and holds text or dates. Text can be "
        "used only if training had it too. Turn dates into numbers, such as the month."
    )


def _codes(cells: list[Any], name: Any, labels: list[Any]) -> list[float]:
    code = {label: k for k, label in enumerate(labels)}
    # The zip codes that were text in one file may be read as numbers from the next.
    number_code = {_number_in(label): k for label, k in code.items()}
    caseless_code = {without_case(label): k for label, k in code.items()}
    are_text = any(isinstance(label, str) for label in labels)

    def find(cell: Any) -> float:
        if cell is None or cell != cell:
            return math.nan
        if cell in code or isinstance(cell, str) == are_text:
            return code.get(cell, caseless_code.get(without_case(cell), UNSEEN))
        if _number_in(cell) is None or number_code.keys() == {None}:
            raise ValueError(
                f"The column {name!r} has {cell!r}, unlike its labels {labels[:5]}."
            )
        return number_code.get(_number_in(cell), UNSEEN)

    return list(map(find, cells))


def without_case(label: Any) -> Any:
    """One form for Yes and yes. In a short code, such as Aa, case may be the point."""
    is_word = isinstance(label, str) and (len(label) > 2 or label.lower() == "no")
    return label.casefold() if is_word else label


def _number_in(label: Any) -> float | None:
    try:
        return float(label)
    except (TypeError, ValueError):
        return None


def name_of(y: Data) -> Any:
    name = getattr(y, "name", None)
    return "y" if name is None else name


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


def one_a_row(values: Data, name: str, n_rows: int) -> Weights:
    """A copy of some weights or covers, if there are any."""
    if values is not None:
        values = np.array(np.asarray(values), dtype=float)
        if values.shape != (n_rows,) or not np.all((values >= 0) & (values < 1e100)):
            raise ValueError(f"{name} must hold one number, 0 or more, for each row.")
    return values


def weighty_rows(X: Data, y: Data, weights: Data) -> tuple[Data, Data, Weights]:
    """X, y and the weights, without the rows whose weight is 0."""
    if (
        weights := one_a_row(weights, "sample_weight", len(y))
    ) is None or weights.all():
        return X, y, weights
    if not len(kept := np.flatnonzero(weights)):
        raise ValueError("sample_weight is zero in every row.")
    return rows_of(X, kept), rows_of(y, kept), weights[kept]


def rows_of(data: Data, places: Any) -> Data:
    if isinstance(data, list | tuple):
        return [data[place] for place in places]
    return data.iloc[places] if hasattr(data, "iloc") else data[places]
