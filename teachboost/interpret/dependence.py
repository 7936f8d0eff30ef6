"""Partial dependence: the mean score when chosen features are set to chosen values.

Both methods send the grid down each tree, obeying it at splits on the chosen features
and going both ways at the others. They differ in the weight that a leaf then gets.
The average counts the rows of X that the other splits would let through. The tree walk
multiplies the shares of training rows that went each way.
"""

import itertools
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd

from teachboost.arrays import Array, Data, Indices, Mask, Matrix, Vector
from teachboost.boosting.ensemble import Ensemble
from teachboost.estimators.learners import LearnerEnsemble
from teachboost.inputs import as_matrix
from teachboost.interpret.reading import (
    column_number,
    ensemble_of,
    node_moves,
    score_of_class,
)
from teachboost.trees.fast.packed import PackedTrees

GRID_POINTS = 50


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
    model = ensemble_of(model, rounds)
    X = as_matrix(X, model.feature_names)
    chosen, axes = _axes(model, X, feature, grid)
    grids = {j: axis.to_numpy() for j, axis in zip(chosen, axes, strict=True)}
    if method == "average" and isinstance(model, LearnerEnsemble):
        scores = _by_predicting(model, grids, X)
    else:
        scores = _by_leaves(model, grids, X if method == "average" else None)
    return _labelled(model, scores, axes, of_class)


def default_grid(x: Vector) -> Vector:
    """Every distinct value or, if there are many, those at 50 even steps by rank.

    Steps are taken along the rows and along the distinct values, so that neither an
    outlier nor a value that most rows share can leave a stretch without points.
    """
    distinct = np.unique(x)
    if len(distinct) <= GRID_POINTS:
        return distinct
    steps = np.linspace(0, 1, GRID_POINTS)
    by_rows, by_values = (
        np.quantile(v, steps, method="nearest") for v in (x, distinct)
    )
    return np.union1d(by_rows, by_values)


def _by_leaves(model: Ensemble, axes: dict[int, Vector], X: Matrix | None) -> Array:
    """Add up the leaves that each grid point reaches. With X, average; without, walk."""
    packed = model.packed()
    leaves = np.flatnonzero(packed.is_leaf)
    shares = (
        _walked_shares(packed, axes) if X is None else _counted_shares(packed, axes, X)
    )
    moves = (node_moves(model, packed)[leaves].T * shares[leaves]).T
    # A leaf covers a box of the grid. Mark its corners, and running sums fill it in.
    corners = np.zeros((*(len(grid) + 1 for grid in axes.values()), *moves.shape[1:]))
    ends = [_reach(packed, feature, grid)[:, leaves] for feature, grid in axes.items()]
    for corner in itertools.product((0, 1), repeat=len(axes)):
        places = tuple(end[side] for end, side in zip(ends, corner, strict=True))
        np.add.at(corners, places, (-1) ** sum(corner) * moves)
    for axis, grid in enumerate(axes.values()):
        corners = corners.cumsum(axis).take(np.sort(grid).searchsorted(grid), axis)
    return model.start + corners


def _reach(packed: PackedTrees, feature: int, grid: Vector) -> Indices:
    """For each node, the start and end of the stretch of sorted grid that reaches it."""
    ends = np.zeros((2, len(packed.left)), np.intp)
    ends[1] = len(grid)
    for splits, left, right in packed.families_by_level():
        start, end = ends[:, splits]
        cut = np.sort(grid).searchsorted(packed.threshold[splits]).clip(start, end)
        is_own = packed.feature[splits] == feature
        ends[:, left] = start, np.where(is_own, cut, end)
        ends[:, right] = np.where(is_own, cut, start), end
    return ends


def _walked_shares(packed: PackedTrees, chosen: Collection[int]) -> Vector:
    """For each node, the product of the training shares at other features' splits."""
    shares, n_rows = np.ones(len(packed.left)), packed.joined("n_rows")
    for splits, *children in packed.families_by_level():
        is_chosen = _splits_on(packed, splits, chosen)
        for child in children:
            share = np.where(is_chosen, 1, n_rows[child] / n_rows[splits])
            shares[child] = shares[splits] * share
    return shares


def _counted_shares(packed: PackedTrees, chosen: Collection[int], X: Matrix) -> Vector:
    """For each node, the share of X's rows that other features' splits let through."""
    counts, levels = np.zeros(len(packed.left)), list(packed.families_by_level())
    at_once = max(1, 2**22 // max(len(counts), 1))
    for first in range(0, len(X), at_once):
        columns = X[first : first + at_once].T
        passes = np.ones((len(counts), columns.shape[1]), bool)
        for splits, left, right in levels:
            is_chosen = _splits_on(packed, splits, chosen)[:, None]
            goes_right = packed.goes_right(
                splits[:, None], columns[packed.feature[splits]]
            )
            passes[left] = passes[splits] & (~goes_right | is_chosen)
            passes[right] = passes[splits] & (goes_right | is_chosen)
        counts += np.bitwise_count(np.packbits(passes, axis=1)).sum(axis=1)
    return counts / len(X)


def _splits_on(packed: PackedTrees, splits: Indices, features: Collection[int]) -> Mask:
    return (packed.feature[splits, None] == list(features)).any(axis=1)


def _by_predicting(model: Ensemble, axes: dict[int, Vector], X: Matrix) -> Array:
    """The definition itself, for weak learners that are not trees."""
    changed, means = X.copy(), []
    for values in itertools.product(*axes.values()):
        changed[:, list(axes)] = values
        means.append(model.scores(changed).mean())
    return np.reshape(means, [len(grid) for grid in axes.values()])


def _axes(
    model: Ensemble, X: Matrix, feature: Any, grid: Data
) -> tuple[list[int], list[pd.Index]]:
    is_several = isinstance(feature, list | tuple)
    chosen = [column_number(model, f) for f in (feature if is_several else [feature])]
    if len(chosen) not in (1, 2) or len(set(chosen)) < len(chosen):
        raise ValueError("feature must be one column, or a pair of different columns.")
    if grid is None:
        grids = [default_grid(X[:, column]) for column in chosen]
    else:
        grids = [np.asarray(g, float) for g in (grid if len(chosen) == 2 else [grid])]
    if len(grids) != len(chosen) or not all(
        g.ndim == 1 and len(g) and np.isfinite(g).all() for g in grids
    ):
        raise ValueError("grid must be a list of finite numbers for each feature.")
    names = model.feature_names
    return chosen, [
        pd.Index(g, name=names[j]) for j, g in zip(chosen, grids, strict=True)
    ]


def _labelled(
    model: Ensemble, scores: Array, axes: list[pd.Index], of_class: Any
) -> pd.Series | pd.DataFrame:
    if scores.ndim == 2 and len(axes) == 1 and of_class is None:
        return pd.DataFrame(scores, axes[0], pd.Index(model.classes, name="class"))
    scores = score_of_class(model, scores, of_class)
    if len(axes) == 2:
        return pd.DataFrame(scores, *axes)
    return pd.Series(scores, axes[0], name="partial dependence")
