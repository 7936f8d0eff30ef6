"""Growing with scikit-learn's trees, of which we keep only the division of the rows."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from teachboost.arrays import Array, Indices, Vector
from teachboost.trees.fast.sorted_rows import is_constant
from teachboost.trees.fast.split_search import FastGrower
from teachboost.trees.tree import Partition

MOST_DENSE_LABELS = 100


class SklearnGrower(FastGrower):
    """Feeds scikit-learn ranks, since it would round the features to float32."""

    @cached_property
    def ranks_by_row(self) -> Array:
        numbers = np.empty(self.ranks.order.shape, np.float32)
        np.put_along_axis(numbers, self.ranks.order, self.ranks.sorted_ranks, axis=1)
        return numbers

    @cached_property
    def table(self) -> Any:
        """The ranks of each column of numbers, and a 1 for each yes to a label."""
        ranks, numbers, n_columns = self.ranks, self.ranks_by_row, len(self.questions)
        if len(ranks.line) == n_columns:
            return numbers.T
        rows, values = [], []
        for column in range(n_columns):
            line = ranks.line.get(column)
            rows.append(
                ranks.yes_rows(column) if line is None else numbers[line].nonzero()[0]
            )
            values.append(
                np.ones(len(rows[-1])) if line is None else numbers[line, rows[-1]]
            )
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        parts = np.hstack(values), np.hstack(rows).astype(np.int32), starts
        table = sparse.csc_array(parts, (len(self.X), n_columns), np.float32)
        is_narrow = n_columns - len(ranks.line) <= MOST_DENSE_LABELS
        return table.toarray() if is_narrow else table.sorted_indices()

    def by_least_squares(self, targets: Vector, rows: Indices | None) -> Partition:
        # scikit-learn takes any variance below 2e-16 for zero. Scaling up by a power
        # of two lifts small targets clear of that, and changes no digit.
        _, exponent = math.frexp(np.abs(targets).max())
        scaled = shortened(targets * 2.0 ** min(max(40 - exponent, 0), 1000))
        partition = self._grow(DecisionTreeRegressor, scaled, self.weights, rows)
        residuals, cover = self.weighted(targets, None)
        total = partition.totals(residuals)
        n: Any = partition.n_rows if cover is None else partition.totals(cover)
        for parent, left, right in partition.families:
            gap = total[left] / n[left] - total[right] / n[right]
            partition.gain[parent] = n[left] * n[right] / n[parent] * gap * gap
        return partition

    def by_gini(self, y: Array, weights: Vector, rows: Indices | None) -> Partition:
        copies = 1.0 if self.weights is None else self.weights
        weights = copies * shortened(weights / copies)
        return self._grow(DecisionTreeClassifier, y, weights, rows)

    def _grow(self, kind: Any, targets: Array, weights: Any, rows: Any) -> Partition:
        names = "max_depth", "max_leaf_nodes", "min_samples_leaf"
        limits, seed = {name: getattr(self.rules, name) for name in names}, self.random
        # A gain of zero can round to just below it, and must still be split.
        learner = kind(**limits, min_impurity_decrease=-np.inf, random_state=seed)
        table, sample = self.table, (targets, weights)
        if rows is not None:
            is_dense = isinstance(table, np.ndarray)
            table = (
                table.T.take(rows, axis=1).T
                if is_dense
                else table[rows].sorted_indices()
            )
            sample = targets[rows], None if weights is None else weights[rows]
        with config_context(skip_parameter_validation=True, assume_finite=True):
            learner.fit(table, *sample, check_input=False)
        return self._replay(learner.tree_, targets, rows)

    def _replay(self, theirs: Any, targets: Array, rows: Any) -> Partition:
        """Their splits, in the user's own terms, and as yet with no gains."""
        left, right = theirs.children_left.tolist(), theirs.children_right.tolist()
        columns, cuts, ranks = theirs.feature.tolist(), theirs.threshold, self.ranks
        partition = self.one_leaf(rows)
        pairs = [(0, 0)]  # a node's number in our tree, and in theirs
        for node, twin in pairs:
            rows, column = partition.members[node], columns[twin]
            # Rounding can make scikit-learn split a node whose targets are all equal.
            if left[twin] < 0 or is_constant(targets[rows]):
                continue
            twins = left[twin], right[twin]
            if (line := ranks.line.get(column)) is None:  # their left is our no
                goes_left, twins = ranks.offered(column, rows) == 0, twins[::-1]
            else:  # a cut is midway between two ranks, and any up to it goes left
                goes_left = self.ranks_by_row[line].take(rows) <= int(cuts[twin])
            sides = rows.compress(goes_left), rows.compress(~goes_left)
            children = partition.divide(node, 0.0, ranks.split(column, *sides), *sides)
            pairs += zip(children, twins, strict=True)
        return partition


def shortened(values: Vector) -> Vector:
    """Rounded to 32 bits of their 53, so that scikit-learn's sums of them are exact.

    Equal gains then stay equal, and its seed decides between them. Otherwise the order
    of the rows would, and a row of weight 2 would not be the same as two rows.
    """
    spread = values * (2**21 + 1)
    return spread - (spread - values)
