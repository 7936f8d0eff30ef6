"""The best split of a node, found by trying every threshold of every column at once.

With residuals r and cover h (1 for plain least squares), write G = Σr and H = Σh for
the node, and a = H_left + λ, b = H_right + λ for its two sides. A split's gain is

    G_left² / a  +  G_right² / b  −  G² / (H + λ).

growing.py works that out as it stands. Three ideas make this version quick,
and none of them changes the answer.

1. Sort once. Each column is sorted when the fit begins, and a child inherits its
   parent's order. G_left at every threshold is then one running sum. (The gain treats
   both sides alike, so a sum over the right side does as well: see sorted_rows.py.)

2. Centre. With μ = G / (a + b), the gain is also

       (G_left − μa)² · (a + b) / ab  +  (μG − G² / (H + λ)).

   The last bracket is the same at every threshold, and G_left − μa is a running sum of
   r − μh. So one running sum and one weight serve both sides, and no large numbers
   cancel.

3. Add whole numbers. NumPy's running sums are several times quicker on integers, so a
   node's centred residuals are counted in a unit 2⁻⁶¹ of their total size. That is
   finer than a float64 sum could resolve, and integer sums do not depend on their
   order: two columns that divide the rows alike tie exactly.
"""

import math
from functools import cached_property, lru_cache

import numpy as np

from teachboost.arrays import Array, Mask, Vector
from teachboost.numerics import NEGLIGIBLE, ROUNDING
from teachboost.trees.fast.ranks import Ranks
from teachboost.trees.fast.sorted_rows import SortedRows, is_constant, sort_rows
from teachboost.trees.growing import (
    Cover,
    Division,
    Grower,
    Partition,
    Search,
    all_ask_alike,
)

EVERY_ROW = slice(None)
FORBIDDEN = -1.0  # the weight of a cut that the rules do not allow


class FastGrower(Grower):
    """The plain grower, with this search in place of its own."""

    @cached_property
    def ranks(self) -> Ranks:
        return Ranks(self.X, self.questions)

    @cached_property
    def root(self) -> SortedRows:
        # Linux's allocator keeps freed memory for reuse up to twice the largest block
        # freed so far (mallopt(3); at most 32 MiB counts). Without this block, every
        # node would hand its work arrays back to the system and fetch them again.
        np.empty(min(6 * self.X.nbytes, 31 * 2**20), np.uint8)
        return sort_rows(self.ranks)

    def search(self, partition: Partition, r: Vector, h: Cover) -> Search:
        return SplitSearch(self, partition, r, h).best_division


class SplitSearch:
    """Searches the leaves of one tree, each of which inherits its parent's order."""

    def __init__(self, grower: FastGrower, partition: Partition, r: Vector, h: Cover):
        self.grower, self.partition, self.rules = grower, partition, grower.rules
        self.residuals, self.cover, self._counts = r, h, np.empty(len(r), np.int64)
        self._orders: dict[int, SortedRows] = {}  # of leaves that may have children
        self._fewest_rows = self.rules.min_samples_leaf
        if h is None and self.rules.min_child_weight > self._fewest_rows:
            self._fewest_rows = math.ceil(min(self.rules.min_child_weight, len(r)))

    def best_division(self, leaf: int) -> Division | None:
        """Two children must be asked for in turn, just after they are made."""
        rows, node = self.partition.members[leaf], self.grower.root
        if len(rows) < len(self.residuals):
            parent, left, _ = self.partition.families[-1] if leaf else (0, 0, 0)
            if leaf == left:
                self._source = self._orders.pop(parent) if leaf else node
                marks = np.zeros(len(self.residuals), bool)
                marks[rows] = True
                self._is_left: Mask = marks.take(self._source.order)
            if len(rows) < 2 * self.rules.min_samples_leaf:
                return None
            keep = self._is_left if leaf == left else ~self._is_left
            node = self._source.part(rows, keep)
        if not (best := self.best(node)):
            return None
        if self.partition.depth[leaf] + 1 != self.rules.max_depth:
            self._orders[leaf] = node
        return best[0], *node.divide(best[1], self.grower.ranks)

    def best(self, node: SortedRows) -> tuple[float, int] | None:
        """The best gain, and its cut: of equals, the lowest column, then the lowest threshold."""
        penalty = self.rules.reg_lambda
        rows = EVERY_ROW if len(node.rows) == len(self.residuals) else node.rows
        residuals = self.residuals[rows]
        cover = None if self.cover is None else self.cover[rows]
        total = float(np.add.reduce(residuals))
        total_cover = len(residuals) if cover is None else float(np.add.reduce(cover))
        both_sides = total_cover + 2 * penalty  # a + b
        if both_sides < NEGLIGIBLE or node.order.size == 0:
            return None
        if is_constant(residuals) and (cover is None or is_constant(cover)):
            return None
        mean = total / both_sides  # μ
        centred = residuals - (mean if cover is None else mean * cover)
        size = float(np.add.reduce(np.abs(centred)))
        is_slight = size <= ROUNDING * abs(total)  # as when equal targets are weighted
        if size == 0 or (
            is_slight and all_ask_alike(node.rows, self.residuals, self.cover)
        ):
            return None

        # merit = (G_side − μa)² · (a + b) / ab at every cut, counted in units squared.
        unit = tiny_unit(size)
        self._counts[rows] = centred / unit
        # The ½ keeps a merit off zero, so that a forbidden cut's is always negative.
        merit = node.side_sums(self._counts) - (int(mean * penalty / unit) + 0.5)
        merit *= merit
        merit *= self._weights(node, cover, both_sides)

        merit = merit.ravel()
        top = merit.item(merit.argmax())
        gain = top * unit * unit - mean * total * penalty / (total_cover + penalty)
        if top < 0 or (gain < 0 and -gain > ROUNDING * np.sum(residuals**2)):
            return None
        rounding = ROUNDING * max(top, (size / unit) ** 2 / both_sides)
        gain = gain if gain > rounding * unit * unit else 0.0
        return gain, node.first(merit >= max(top - rounding, 0))

    def _weights(self, node: SortedRows, cover: Cover, both: float) -> Array:
        """(a + b) / ab for each cut that is allowed."""
        by_size = node.weights(self._weight_by_size)
        if cover is None:
            return by_size
        rows = EVERY_ROW if len(cover) == len(self._counts) else node.rows
        unit = tiny_unit(both)
        self._counts[rows] = counts = (cover / unit).astype(np.int64)
        total, penalty = int(np.add.reduce(counts)), self.rules.reg_lambda / unit
        least = int(min(self.rules.min_child_weight * (1 - ROUNDING) / unit, 2**62))
        least = max(least, int(penalty < 1))  # without λ, only cover can be divided by
        # ab is the same whichever side is called a, so take the lighter.
        side = node.side_sums(self._counts)
        lighter = np.minimum(side, total - side, out=side)
        a = lighter.astype(float)
        a += max(penalty, 1.0)
        a *= total + 2 * max(penalty, 1.0) - a
        weights = np.divide(both / unit / unit, a, out=a)
        np.copyto(weights, FORBIDDEN, where=(lighter < least) | (by_size < 0))
        return weights

    def _weight_by_size(self, n: int) -> Vector:
        """The weight of a cut with 1, 2, …, n rows on one side, if each covers 1."""
        table = remembered_weights if n <= 500 else weights_by_size
        return table(n, self._fewest_rows, self.rules.reg_lambda)


def weights_by_size(n: int, least: int, penalty: float) -> Vector:
    a = np.arange(least, n - least + 1.0) + penalty
    weights = np.full(n, FORBIDDEN)
    weights[least - 1 : least - 1 + len(a)] = (n + 2 * penalty) / (a * a[::-1])
    return weights


# Small nodes' sizes keep recurring.
remembered_weights = lru_cache(256)(weights_by_size)


def tiny_unit(size: float) -> float:
    """A power of two near 2⁻⁶¹ of `size`: counts of it sum safely within int64."""
    return math.ldexp(1.0, max(math.frexp(size)[1] - 61, -1000))
