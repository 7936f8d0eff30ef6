"""A split, a partition of the rows by splits, and the finished tree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from teachboost.arrays import Array, Data, Indices, Mask, Matrix, Vector, Weights
from teachboost.inputs import as_matrix
from teachboost.numerics import ROUNDING

LEAF = -1


class Split(NamedTuple):
    """Is the feature below the threshold, or is it one of the labels? Yes goes left."""

    feature: int
    threshold: float
    slack: float = 0.0  # how far the threshold could move and still part its rows alike
    gaps_left: bool | None = None  # None if its rows had no gaps to learn from
    labels: frozenset[int] | None = None
    or_equal: bool = False  # drawn with ≤, for a threshold just above a library's own

    def goes_left(self, x: Vector) -> Mask:
        yes = x < self.threshold if self.labels is None else np.isin(x, [*self.labels])
        return yes | np.isnan(x) if self.gaps_left else yes


NO_SPLIT = Split(LEAF, math.nan, math.nan)


def midpoint(below: Any, above: Any) -> Any:
    """Halfway between neighbouring values, or at the upper if no float is there."""
    halfway = below / 2 + above / 2  # (below + above) / 2 could overflow
    return halfway + (halfway <= below) * (above - halfway)


def split_between(feature: int, below: float, above: float, *gaps: Any) -> Split:
    threshold = midpoint(below, above)
    return Split(feature, threshold, above - threshold, *gaps)


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class Tree:
    """Arrays with an entry for each node. Node 0 is the root, and parents come first.

    At a leaf, `feature`, `left` and `right` are −1 and `threshold` is NaN, as it is
    at a split on labels. A split's `value` is what the tree would give its rows if it
    could ask them nothing more.
    """

    splits: Sequence[Split]
    left: Indices
    value: Array
    n_rows: Indices
    cover: Vector  # the weight of its rows, as the split search counted them
    gain: Vector
    depth: int
    feature_names: Sequence[Any]
    weight: Weights = None  # the sum of its rows' sample weights, if they had any
    feature: Indices = field(init=False)
    threshold: Vector = field(init=False)

    def __post_init__(self) -> None:
        self.feature = np.array([split.feature for split in self.splits])
        self.threshold = np.array([split.threshold for split in self.splits])

    @property
    def row_weight(self) -> Array:
        return self.n_rows if self.weight is None else self.weight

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
        """A node's split. Gaps that it never saw go to the side with more cover."""
        if (split := self.splits[node]).gaps_left is not None:
            return split
        left, right = self.cover[list(self.children(node))]
        return split._replace(gaps_left=bool(left > right * (1 + ROUNDING)))

    def route(self, X: Matrix, rows: Any = None) -> Iterator[tuple[int, Indices]]:
        """Send rows down from the root: each node, with the rows that reach it."""
        waiting = [(0, np.arange(len(X)) if rows is None else rows)]
        while waiting:
            node, rows = waiting.pop()
            yield node, rows
            if children := self.children(node):
                x = X[:, self.splits[node].feature][rows]
                split = self.split(node) if np.isnan(x).any() else self.splits[node]
                goes_left = split.goes_left(x)
                sides = rows.compress(goes_left), rows.compress(~goes_left)
                waiting += zip(children, sides, strict=True)

    def rows_at(self, node: int, X: Matrix, rows: Indices | None) -> Indices:
        if node not in range(n := len(self.left)):
            raise ValueError(f"node must be a number from 0 to {n - 1}, not {node!r}.")
        return next(rows for reached, rows in self.route(X, rows) if reached == node)

    def apply(self, X: Data) -> Indices:
        """The number of the leaf that each row of X falls in."""
        return self.leaves_of_matrix(as_matrix(X, self.feature_names))

    def leaves_of_matrix(self, X: Matrix) -> Indices:
        leaves = np.zeros(len(X), np.intp)
        for node, rows in self.route(X):
            leaves[rows] = node
        return leaves

    def predict(self, X: Data) -> Array:
        """The leaf value for each row of X, before any learning rate."""
        return self.value[self.apply(X)]

    def save(self, path: Any) -> Any:
        """Write its drawing to a new .svg, .png, .pdf or .tex file."""
        from teachboost.views.tree_drawing import sketch

        return sketch(self).save(path)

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

    def __init__(self, feature_names: Sequence[Any], rows: Indices, weights: Weights):
        self.feature_names, self.weights = feature_names, weights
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
        n: Any = self.n_rows if self.weights is None else self.totals(self.weights)
        for node, left, right in reversed(self.families):
            values[node] = (n[left] * values[left] + n[right] * values[right]) / n[node]
        return self.tree([values[node] for node in range(len(n))], cover=n)

    def tree(self, value: Data, cover: Data) -> Tree:
        """The tree with this value and this cover at each node."""
        weight = None if self.weights is None else np.array(self.totals(self.weights))
        return Tree(
            splits=self.splits, left=np.array(self.left), depth=max(self.depth),
            value=np.asarray(value), cover=np.asarray(cover, float), weight=weight,
            n_rows=np.array(self.n_rows), gain=np.array(self.gain),
            feature_names=self.feature_names,
        )  # fmt: skip
