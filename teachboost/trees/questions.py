"""Each column as the split search sees it: numbers to put in order, and nothing else.

| Column                  | Is offered as                                  |
| numbers                 | themselves                                     |
| numbers with gaps       | two columns: with its gaps lowest, and highest |
| labels                  | a column for each label: 0 for yes, 1 for no   |
| numbers, under max_bins | the upper edges of their bins                  |
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from teachboost.arrays import Indices, Matrix, Vector, Weights
from teachboost.inputs import labels_of
from teachboost.trees.tree import Split, midpoint, split_between

NO_LABEL = -2  # matches no row, so that only gaps can answer yes
# Offering each label twice costs labels × gaps. With more, a gap is a label of its own.
MOST_LABELS_OFFERED_TWICE = 32
ABOVE_ALL = float(np.finfo(float).max)


class Question(NamedTuple):
    """A kind of split on one feature. The search finds where to cut it."""

    feature: int
    gaps_left: bool | None = None  # None if the feature has no gaps
    label: int | None = None
    edges: Vector | None = None

    def offered(self, x: Vector) -> Vector:
        values = x
        if self.label is not None:
            yes = (x == self.label) | (np.isnan(x) & bool(self.gaps_left))
            return np.where(yes, 0.0, 1.0)
        if self.edges is not None:
            values = np.append(self.edges, ABOVE_ALL)[
                self.edges.searchsorted(x, "right")
            ]
        if self.gaps_left is not None:
            values = np.where(
                np.isnan(x), -np.inf if self.gaps_left else np.inf, values
            )
        return values

    def split(self, x: Vector, left: Indices, right: Indices) -> Split:
        """The split, in the feature's own terms, that parts these rows."""
        on_left, on_right, gaps_left = x[left], x[right], None
        if self.gaps_left is not None:
            if np.isnan(on_left).any() or np.isnan(on_right).any():
                gaps_left = self.gaps_left
            on_left, on_right = (
                on_left[~np.isnan(on_left)],
                on_right[~np.isnan(on_right)],
            )
        if self.label is not None:
            labels = frozenset([self.label] if len(on_left) else [])
            return Split(self.feature, math.nan, 0.0, gaps_left, labels)
        if not (len(on_left) and len(on_right)):  # one side holds only the gaps
            return Split(
                self.feature, math.inf if len(on_left) else -math.inf, 0.0, gaps_left
            )
        below, above = on_left.item(on_left.argmax()), on_right.item(on_right.argmin())
        if self.edges is None:
            return split_between(self.feature, below, above, gaps_left)
        edge = self.edges.item(self.edges.searchsorted(below, "right"))
        return Split(self.feature, edge, min(edge - below, above - edge), gaps_left)

    def thresholds(self, below: Vector, above: Vector) -> Vector:
        """The threshold of each cut, from the offered values on its two sides."""
        if self.label is not None:
            return np.full(len(below), np.nan)
        with np.errstate(invalid="ignore"):
            between = midpoint(below, above) if self.edges is None else below
        return np.select([np.isinf(below), np.isinf(above)], [below, above], between)


def questions_for(
    X: Matrix, names: Sequence[Any], max_bins: int | None, weights: Weights
) -> Iterator[Question]:
    for feature, has_gaps in enumerate(np.isnan(X).sum(axis=0).tolist()):
        ways: list[bool | None] = [True, False] if has_gaps else [None]
        labels: Sequence[int] = range(len(labels_of(names).get(feature, ())))
        if not labels:
            edges = bin_edges(X[:, feature], max_bins, weights) if max_bins else None
            yield from (Question(feature, way, None, edges) for way in ways)
            continue
        if len(labels) == 2 and not has_gaps:  # either label parts the rows alike
            labels = [1]
        if len(labels) > MOST_LABELS_OFFERED_TWICE and has_gaps:
            yield Question(feature, True, NO_LABEL)
            ways = [False]
        yield from (Question(feature, way, k) for k in labels for way in ways[::-1])


def bin_edges(x: Vector, max_bins: int, weights: Weights) -> Vector:
    """Edges midway between values, that leave about the same weight in every bin."""
    known = ~np.isnan(x)
    values, places = np.unique(x[known], return_inverse=True)
    last_in_bin = np.arange(len(values) - 1)
    if len(values) > max_bins:
        so_far = np.bincount(
            places, None if weights is None else weights[known]
        ).cumsum()
        quantiles = so_far.searchsorted(np.arange(1, max_bins) * so_far[-1] / max_bins)
        last_in_bin = np.unique(np.minimum(quantiles, len(values) - 2))
    return midpoint(values[last_in_bin], values[last_in_bin + 1])
