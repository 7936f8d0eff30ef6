"""Growing with scikit-learn's trees, of which we keep only the division of the rows."""

import math
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from teachboost.arrays import Array, Indices, Vector
from teachboost.trees.fast.sorted_rows import is_constant
from teachboost.trees.fast.split_search import FastGrower
from teachboost.trees.tree import Partition, split_parting


class SklearnGrower(FastGrower):
    """Feeds scikit-learn ranks, since it would round the features to float32."""

    def by_least_squares(self, targets: Vector, rows: Indices | None) -> Partition:
        # scikit-learn takes any variance below 2e-16 for zero. Scaling up by a power
        # of two lifts small targets clear of that, and changes no digit.
        _, exponent = math.frexp(np.abs(targets).max())
        scaled = targets * 2.0 ** min(max(40 - exponent, 0), 1000)
        partition = self._grow(DecisionTreeRegressor, scaled, None, rows)
        total, n = partition.totals(targets), partition.n_rows
        for parent, left, right in partition.families:
            gap = total[left] / n[left] - total[right] / n[right]
            partition.gain[parent] = n[left] * n[right] / n[parent] * gap * gap
        return partition

    def by_gini(self, y: Array, weights: Vector, rows: Indices | None) -> Partition:
        return self._grow(DecisionTreeClassifier, y, weights, rows)

    def _grow(self, kind: Any, targets: Array, weights: Any, rows: Any) -> Partition:
        names = "max_depth", "max_leaf_nodes", "min_samples_leaf"
        limits, seed = {name: getattr(self.rules, name) for name in names}, self.random
        # A gain of zero can round to just below it, and must still be split.
        learner = kind(**limits, min_impurity_decrease=-np.inf, random_state=seed)
        sample = self.ranks.by_row, targets, weights
        if rows is not None:
            ranks = self.ranks.by_row.T.take(rows, axis=1).T
            sample = ranks, targets[rows], None if weights is None else weights[rows]
        with config_context(skip_parameter_validation=True, assume_finite=True):
            learner.fit(*sample, check_input=False)
        return self._replay(learner.tree_, targets, rows)

    def _replay(self, theirs: Any, targets: Array, rows: Any) -> Partition:
        """Their splits, with thresholds in the user's units, and as yet no gains."""
        left, right = theirs.children_left, theirs.children_right
        features, cuts = theirs.feature.tolist(), theirs.threshold
        partition = self.one_leaf(rows)
        pairs = [(0, 0)]  # a node's number in our tree, and in theirs
        for node, twin in pairs:
            rows = partition.members[node]
            # Rounding can make scikit-learn split a node whose targets are all equal.
            if left[twin] < 0 or is_constant(targets[rows]):
                continue
            feature = features[twin]
            goes_left = self.ranks.by_row[:, feature][rows] <= cuts[twin]
            below, above = rows.compress(goes_left), rows.compress(~goes_left)
            split = split_parting(feature, self.ranks.values[feature], below, above)
            children = partition.divide(node, 0.0, split, below, above)
            pairs += zip(children, (left[twin], right[twin]), strict=True)
        return partition
