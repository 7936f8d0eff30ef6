"""A split, a partition of the rows by splits, and the finished tree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from teachboost.arrays import Array, Data, Indices, Mask, Matrix, Vector
from teachboost.inputs import as_matrix

LEAF = -1


class Split(NamedTuple):
    """The question "is this feature below the threshold?". Yes goes left."""

    feature: int
    threshold: float
    slack: float = 0.0  # how far the threshold could move and still part its rows alike

    def goes_left(self, x: Vector) -> Mask:
        return x < self.threshold


NO_SPLIT = Split(LEAF, math.nan, math.nan)


def midpoint(below: Any, above: Any) -> Any:
    """Halfway between neighbouring values, or at the upper if no float is there."""
    halfway = below / 2 + above / 2  # (below + above) / 2 could overflow
    return halfway + (halfway <= below) * (above - halfway)


def split_between(feature: int, below: float, above: float) -> Split:
    threshold = midpoint(below, above)
    return Split(feature, threshold, above - threshold)


def split_parting(feature: int, x: Vector, left: Indices, right: Indices) -> Split:
    """The split midway between the rows on its two sides."""
    return split_between(feature, float(x[left].max()), float(x[right].min()))


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class Tree:
    """Arrays with an entry for each node. Node 0 is the root, and parents come first.

    At a leaf, `feature`, `left` and `right` are −1 and `threshold` is NaN. A split's
    `value` is what the tree would give its rows if it could ask them nothing more.
    """

    feature: Indices
    threshold: Vector
    slack: Vector
    left: Indices
    value: Array
    n_rows: Indices
    cover: Vector  # the weight of its rows, as the split search counted them
    gain: Vector
    depth: int
    feature_names: Sequence[Any]

    @property
    def is_leaf(self) -> Mask:
        return self.left == LEAF

    @property
    def right(self) -> Indices:
        return np.where(self.is_leaf, LEAF, self.left + 1)

    @property
    def n_leaves(self) -> int:
        return (len(self.left) + 1) // 2

    def children(self, node: int) -> tuple[int, ...]:
        return children_from(self.left.item(node))

    def split(self, node: int) -> Split:
        return Split(self.feature.item(node), self.threshold[node], self.slack[node])

    def route(self, X: Matrix, rows: Any = None) -> Iterator[tuple[int, Indices]]:
        """Send rows down from the root: each node, with the rows that reach it."""
        waiting = [(0, np.arange(len(X)) if rows is None else rows)]
        while waiting:
            node, rows = waiting.pop()
            yield node, rows
            if children := self.children(node):
                split = self.split(node)
                goes_left = split.goes_left(X[:, split.feature][rows])
                sides = rows.compress(goes_left), rows.compress(~goes_left)
                waiting += zip(children, sides, strict=True)

    def rows_at(self, node: int, X: Matrix, rows: Indices | None) -> Indices:
        if node not in range(n := len(self.left)):
            raise ValueError(f"node must be a number from 0 to {n - 1}, not {node!r}.")
        return next(rows for reached, rows in self.route(X, rows) if reached == node)

    def apply(self, X: Data) -> Indices:
        """The number of the leaf that each row of X falls in."""
        X = as_matrix(X, self.feature_names)
        leaves = np.zeros(len(X), np.intp)
        for node, rows in self.route(X):
            leaves[rows] = node
        return leaves

    def predict(self, X: Data) -> Array:
        """The leaf value for each row of X, before any learning rate."""
        return self.value[self.apply(X)]

    def __repr__(self) -> str:
        return f"Tree(leaves={self.n_leaves}, depth={self.depth})"

    def _repr_html_(self) -> str:
        from teachboost.views.tree_drawing import sketch

        return sketch(self)._repr_html_()


def children_from(left: int) -> tuple[int, ...]:
    """A node's two children are numbered one after the other. A leaf has none."""
    return () if left == LEAF else (left, left + 1)


class Partition:
    """A tree in the making: its splits so far, and the training rows in each leaf."""

    def __init__(self, feature_names: Sequence[Any], rows: Indices) -> None:
        self.feature_names = feature_names
        self.members = {0: rows}
        self.families: list[tuple[int, int, int]] = []  # (parent, left, right)
        self.splits, self.left, self.gain = [NO_SPLIT], [LEAF], [0.0]
        self.n_rows, self.depth = [len(rows)], [0]

    def divide(
        self, node: int, gain: float, split: Split, left: Indices, right: Indices
    ) -> tuple[int, ...]:
        """Turn a leaf into a split with these rows on its sides. Returns its children."""
        children = first, second = children_from(len(self.left))
        self.families.append((node, first, second))
        self.splits[node], self.left[node], self.gain[node] = split, first, gain
        del self.members[node]
        self.members[first], self.members[second] = left, right
        self.splits += NO_SPLIT, NO_SPLIT
        self.left += LEAF, LEAF
        self.gain += 0.0, 0.0
        self.n_rows += len(left), len(right)
        self.depth += [self.depth[node] + 1] * 2
        return children

    def totals(self, per_row: Vector) -> list[float]:
        """The sum of `per_row` over each node's rows."""
        totals = [0.0] * len(self.left)
        for leaf, rows in self.members.items():
            totals[leaf] = float(np.add.reduce(per_row[rows]))
        for parent, left, right in reversed(self.families):
            totals[parent] = totals[left] + totals[right]
        return totals

    def tree_with_leaves(self, values: dict[int, float]) -> Tree:
        """The tree with these leaf values. A split holds the mean over its rows."""
        n = self.n_rows
        for node, left, right in reversed(self.families):
            values[node] = (n[left] * values[left] + n[right] * values[right]) / n[node]
        return self.tree([values[node] for node in range(len(n))], cover=n)

    def tree(self, value: Data, cover: Data) -> Tree:
        """The tree with this value and this cover at each node."""
        feature, threshold, slack = map(np.array, zip(*self.splits, strict=True))
        return Tree(
            feature=feature, threshold=threshold, slack=slack, left=np.array(self.left),
            value=np.asarray(value), cover=np.asarray(cover, float),
            n_rows=np.array(self.n_rows), gain=np.array(self.gain),
            depth=max(self.depth), feature_names=self.feature_names,
        )  # fmt: skip
