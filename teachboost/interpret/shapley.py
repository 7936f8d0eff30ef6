"""Shapley values: each row's score, less the mean score, shared out among its features.

A feature that is *unknown* sends a row down both sides of a split, in the shares of the
training rows. So a leaf of value v, with features 1 … d on its path, is worth

    v × Π over known features of (1 if the row passes, else 0) × Π over the rest of z,

where z is the share of the rows that pass a feature's splits. Give each feature a random
moment from 0 to 1 at which it becomes known, and every order is equally likely. If
feature i arrives at t, each other is known with chance t, so its Shapley value is

    v × (passes_i − z_i) × ∫ Π over j ≠ i of (t × passes_j + (1 − t) × z_j) dt.

That is a polynomial, which Gauss's rule integrates exactly. It depends on a row only
through which features it passes, so with many rows each pattern is worked out once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachboost.arrays import Array, Data, Indices, Matrix, Vector
from teachboost.interpret.reading import Reading
from teachboost.trees.fast.packed import PackedTrees

AT_ONCE = 2**21  # nodes × rows
IN_CACHE = 2**16  # numbers
FEW_ROWS = 64  # for which one slow call of NumPy beats a quick one for each leaf
MOST_ON_A_PATH = 63  # different features, since a pattern is the bits of one integer


@dataclass(frozen=True, eq=False, repr=False)
class ShapleyValues:
    """``start + values.sum(axis=1)`` is the model's score for each row of `X`."""

    start: float  # the score when nothing is known of a row
    values: pd.DataFrame
    X: pd.DataFrame

    def __repr__(self) -> str:
        rows, features = self.values.shape
        return f"ShapleyValues(start={self.start:.4g}, {rows=}, {features=})"


class Paths(NamedTuple):
    """For each node, the different features on the way to it, in the order met."""

    length: Indices
    features: Indices  # node × place
    shares: Matrix  # node × place: z
    place: Indices  # of a split's own feature, in its children's paths


def shap_values(
    model: Any, X: Data, rounds: int | None = None, *, of_class: Any = None
) -> ShapleyValues:
    """Exact, path-dependent Shapley values. With K classes, say which in `of_class`."""
    reading = Reading.of(model, rounds, X)
    matrix, packed, names = reading.matrix(X), reading.packed, list(reading.names)
    moves = reading.score_of_class(reading.node_moves(), of_class)
    start = float(reading.score_of_class(np.asarray(reading.model.start), of_class))
    sources, values = reading.unmixed_sources(), np.zeros((len(names), len(matrix)))
    columns = np.ascontiguousarray(matrix.T)
    for part, own_moves in _a_few_trees_at_a_time(packed, moves, len(matrix)):
        paths = _paths(part, sources[part.feature])
        leaves = np.flatnonzero(part.is_leaf & (own_moves != 0))
        start += float(own_moves[leaves] @ paths.shares[leaves].prod(axis=1))
        at_once = max(AT_ONCE * 4 // len(own_moves), 1)  # only a huge tree needs this
        for first in range(0, len(matrix), at_once):
            rows = slice(first, first + at_once)
            failed = _failures(part, paths, columns[:, rows])
            _add_leaves(values[:, rows], leaves, own_moves, paths, failed)
    table = pd.DataFrame(X).set_axis(names, axis=1).infer_objects().copy()
    return ShapleyValues(start, pd.DataFrame(values.T, table.index, names), table)


def _a_few_trees_at_a_time(
    packed: PackedTrees, moves: Vector, n_rows: int
) -> Iterator[tuple[PackedTrees, Vector]]:
    by_tree = np.split(moves, packed.roots[1:])
    wanted = [n for n in range(len(packed.trees)) if by_tree[n].any()]
    at_once = max(AT_ONCE // (max(n_rows, 100) * packed.sizes.max(initial=1)), 1)
    for first in range(0, len(wanted), at_once):
        some = wanted[first : first + at_once]
        trees = PackedTrees([packed.trees[n] for n in some])
        yield trees, np.concatenate([by_tree[n] for n in some])


def _paths(packed: PackedTrees, feature: Indices) -> Paths:
    n, depth = len(feature), max(1, *(tree.depth for tree in packed.trees))
    length, place = np.zeros((2, n), np.intp)
    features, shares = np.full((n, depth), -1), np.ones((n, depth))
    weight = packed.joined("row_weight").astype(float)
    for splits, left, right in packed.levels:
        is_same = features[splits] == feature[splits, None]
        is_new = ~is_same.any(axis=1)
        place[splits] = own = np.where(is_new, length[splits], is_same.argmax(axis=1))
        for child in left, right:
            length[child] = length[splits] + is_new
            features[child], shares[child] = features[splits], shares[splits]
            features[child, own] = feature[splits]
            shares[child, own] *= weight[child] / (weight[left] + weight[right])
    if length.max() > MOST_ON_A_PATH:
        raise ValueError(f"A path asks about over {MOST_ON_A_PATH} different features.")
    return Paths(length, features, shares, place)


def _failures(packed: PackedTrees, paths: Paths, columns: Matrix) -> Array:
    """Node × row: a bit for each feature on the node's path that the row fails."""
    kind = np.min_scalar_type(2 ** int(paths.length.max()) - 1)
    failed = np.zeros((len(packed.left), columns.shape[1]), kind)
    has_gaps = bool(np.isnan(columns).any())
    for level in packed.levels:
        n_parts = min(len(level[0]) * columns.shape[1] // IN_CACHE + 1, len(level[0]))
        for splits, left, right in np.array_split(np.array(level), n_parts, axis=1):
            x = columns[packed.feature[splits]]
            bit = (1 << paths.place[splits, None]).astype(kind)
            goes_right = packed.goes_right(splits[:, None], x, has_gaps) * bit
            failed[left] = failed[splits] | goes_right
            failed[right] = failed[splits] | (goes_right ^ bit)
    return failed


def _add_leaves(
    values: Matrix, leaves: Indices, moves: Vector, paths: Paths, failed: Array
) -> None:
    n_rows = failed.shape[1]
    for d in np.unique(paths.length[leaves]).tolist():
        alike, by_table = leaves[paths.length[leaves] == d], 2**d <= n_rows
        at_once = max(IN_CACHE // (min(2**d, n_rows) * max(d, 1)), 1)
        for first in range(0, len(alike) * (d > 0), at_once):
            some = alike[first : first + at_once]
            patterns = np.arange(2**d)[None] if by_table else failed[some]
            parts = _leaf_values(moves[some], paths.shares[some, :d], patterns)
            if n_rows <= FEW_ROWS and not by_table:
                np.add.at(values, paths.features[some, :d], parts)
                continue
            for leaf, part in zip(some.tolist(), parts, strict=True):
                own = failed[leaf].astype(np.intp) if by_table else None
                features = paths.features[leaf].tolist()
                for feature, line in zip(features, part, strict=False):
                    values[feature] += line if own is None else line.take(own)


def _leaf_values(v: Vector, z: Matrix, patterns: Array) -> Array:
    """The formula above, as leaf × feature on its path × pattern."""
    t, weights = _gauss(d := z.shape[1])
    fails = (patterns[:, None] >> np.arange(d, dtype=patterns.dtype)[:, None]) & 1
    if_failed = np.maximum((1 - t) * z[..., None], 1e-300)  # leaf × feature × t
    if_passed = t + if_failed
    # As a sum of logarithms, the product over the features is one matrix product.
    products = np.exp(np.log(if_failed / if_passed).mT @ fails.astype(float))
    weights = v[:, None, None] * weights * if_passed.prod(axis=1, keepdims=True)
    passing = (weights * (1 - z[..., None]) / if_passed) @ products
    return np.where(fails.astype(bool), -(weights / (1 - t)) @ products, passing)


@cache
def _gauss(d: int) -> tuple[Vector, Vector]:
    """Points and weights that integrate a polynomial of degree d − 1 from 0 to 1."""
    points, weights = np.polynomial.legendre.leggauss((d + 1) // 2)
    return (points + 1) / 2, weights / 2
