"""Partial dependence: the mean score when chosen features are set to chosen values.

Both methods send the grid down each tree, obeying it at splits on the chosen features
and going both ways at the others. They differ in the weight that a leaf then gets.
The average counts the rows of X that the other splits would let through. The tree walk
multiplies the shares of training rows that went each way.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from teachboost import inputs
from teachboost.arrays import Array, Data, Mask, Matrix, Vector
from teachboost.estimators.learners import LearnerEnsemble
from teachboost.interpret.pipelines import MIXED
from teachboost.interpret.reading import Reading
from teachboost.trees.fast.packed import PackedTrees

GRID_POINTS = 50
AT_ONCE = 2**22  # nodes × rows

Axes = dict[int, pd.Index]  # for each chosen column of the user's, its grid


def partial_dependence(
    model: Any,
    X: Data,
    feature: str | int | Sequence[str | int],
    grid: Data = None,
    method: str = "average",
    *,
    rounds: int | None = None,
    of_class: Any = None,
) -> pd.Series | pd.DataFrame:
    """The mean score, start included, at each value in `grid` of one feature or two.

    One feature gives a Series, or with K classes a column for each. A pair, whose
    `grid` is a pair too, gives a table with the first feature down the side; with K
    classes it needs `of_class`. `method` is "average" or "tree_walk".
    """
    if method not in ("average", "tree_walk"):
        raise ValueError(f'method must be "average" or "tree_walk", not {method!r}.')
    reading = Reading.of(model, rounds, X)
    matrix = reading.matrix(X)
    axes = _axes(reading, X, matrix, feature, grid)
    is_opaque = isinstance(reading.model, LearnerEnsemble) or MIXED in reading.sources
    if method == "average" and is_opaque:
        scores = _by_predicting(reading, axes, X)
    else:
        scores = _by_leaves(reading, axes, X, matrix if method == "average" else None)
    first, *second = axes.values()
    if scores.ndim == 2 and not second and of_class is None:
        return pd.DataFrame(
            scores, first, pd.Index(reading.model.classes, name="class")
        )
    scores = reading.score_of_class(scores, of_class)
    if second:
        return pd.DataFrame(scores, first, *second)
    return pd.Series(scores, first, name="partial dependence")


def default_grid(x: Vector) -> Vector:
    """Every distinct value or, if there are many, those at 50 even steps by rank.

    Steps are taken along the rows and along the distinct values, so that neither an
    outlier nor a value that most rows share can leave a stretch without points.
    """
    distinct = np.unique(known := x[~np.isnan(x)])
    if len(distinct) <= GRID_POINTS:
        return distinct
    steps = np.linspace(0, 1, GRID_POINTS)
    return np.unique(
        [np.quantile(v, steps, method="nearest") for v in (known, distinct)]
    )


def _axes(reading: Reading, X: Data, matrix: Matrix, feature: Any, grid: Data) -> Axes:
    features = feature if isinstance(feature, list | tuple) else [feature]
    chosen = list(map(reading.column_number, features))
    if len(chosen) not in (1, 2) or len(set(chosen)) < len(chosen):
        raise ValueError("feature must be one column, or a pair of different columns.")
    grids = [None] * len(chosen) if grid is None else grid if chosen[1:] else [grid]
    if len(grids) != len(chosen):
        raise ValueError("grid must be a pair, with a list of values for each feature.")
    axes = {}
    for j, values in zip(chosen, grids, strict=True):
        labels = reading.labels(X, j)
        if values is None and reading.preparation is None:
            values = labels or default_grid(matrix[:, j])
        elif values is None:
            column = reading.column(X, j)
            values = labels or default_grid(inputs.as_column(column, column.name, None))
        if np.ndim(values) != 1 or not len(values):
            raise ValueError("grid must be a list of values for each feature.")
        if not labels and np.isinf(values := np.asarray(values, float)).any():
            raise ValueError("grid must hold finite numbers, or NaN for a gap.")
        axes[j] = pd.Index(values, object if labels else float, name=reading.names[j])
    return axes


def _with_values(X: Data, values: dict[int, Any]) -> Data:
    """A copy of X in which some columns are set to a value, or to one for each row."""
    if not hasattr(X, "iloc"):
        is_numeric = np.asarray(X).dtype.kind in "fiub"
        changed = np.array(X, float if is_numeric else object)
        for j, value in values.items():
            changed[:, j] = value
        return changed
    changed = X.copy()
    for j, value in values.items():
        changed[X.columns[j]] = value
    return changed


def _by_predicting(reading: Reading, axes: Axes, X: Data) -> Array:
    """The definition itself, for weak learners and for pipelines that mix columns."""
    means = []
    for values in itertools.product(*axes.values()):
        changed = _with_values(X, dict(zip(axes, values, strict=True)))
        means.append(reading.model.scores_of_matrix(reading.matrix(changed)).mean(0))
    return np.reshape(means, (*map(len, axes.values()), *np.shape(means[0])))


def _by_leaves(reading: Reading, axes: Axes, X: Data, rows: Matrix | None) -> Array:
    """Add up the leaves that each grid point reaches. With rows, average; without, walk."""
    packed = reading.packed
    source = reading.unmixed_sources()[packed.feature]
    is_chosen = (source[:, None] == list(axes)).any(axis=1)
    if rows is None:
        shares = _walked_shares(packed, is_chosen)[packed.is_leaf]
    else:
        passing = _leaves_reached(packed, rows, heeded=~is_chosen)
        counts = (np.bitwise_count(np.packbits(p, axis=1)).sum(axis=1) for p in passing)
        shares = np.sum(list(counts), axis=0) / len(rows)
    moves = reading.node_moves()[packed.is_leaf].T * shares  # (classes ×) leaves
    first, *second = (
        _leaves_reached(packed, _grid_rows(reading, X, j, grid), heeded=source == j)
        for j, grid in axes.items()
    )
    if not second:
        return reading.model.start + np.concatenate([(moves @ p).T for p in first])
    across = np.hstack(list(second[0]))
    blocks = [(moves[..., None, :] * part.T) @ across for part in first]
    table = np.concatenate(blocks, axis=-2)
    return reading.model.start + (
        np.moveaxis(table, 0, -1) if table.ndim == 3 else table
    )


def _grid_rows(reading: Reading, X: Data, j: int, grid: pd.Index) -> Matrix:
    """A row for each value of the grid. Only what is made from column j will be read."""
    if reading.preparation is not None:
        copies = inputs.rows_of(X, np.zeros(len(grid), int))
        return reading.matrix(_with_values(copies, {j: grid.to_numpy()}))
    labels = inputs.labels_of(reading.names).get(j)
    column = inputs.as_column(grid.to_numpy(), grid.name, labels)
    return np.broadcast_to(column[:, None], (len(grid), len(reading.names)))


def _leaves_reached(packed: PackedTrees, rows: Matrix, heeded: Mask) -> Iterator[Mask]:
    """Leaf × row, for a few rows at a time. Splits not heeded send a row both ways."""
    at_once = max(1, AT_ONCE // max(len(heeded), 1))
    splits = np.flatnonzero(heeded & ~packed.is_leaf)
    left, has_gaps = packed.left[splits], bool(np.isnan(rows).any())
    for first in range(0, len(rows), at_once):
        x = rows[first : first + at_once].T[packed.feature[splits]]
        goes_right = packed.goes_right(splits[:, None], x, has_gaps)
        passes = np.ones((len(heeded), x.shape[1]), bool)
        passes[left], passes[left + 1] = ~goes_right, goes_right
        yield packed.products_down(passes).compress(packed.is_leaf, axis=0)


def _walked_shares(packed: PackedTrees, is_chosen: Mask) -> Vector:
    """For each node, the product of the training shares at other features' splits."""
    shares, weight = np.ones(len(packed.left)), packed.joined("row_weight")
    splits = np.flatnonzero(~is_chosen & ~packed.is_leaf)
    for child in packed.left[splits], packed.left[splits] + 1:
        shares[child] = weight[child] / weight[splits]
    return packed.products_down(shares)
