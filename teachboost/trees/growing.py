"""Growing a tree: try every split, make the one that gains most, and repeat.

One search serves every family. Each row brings a residual r and a cover h, where a
cover of None is 1 in every row. With h = 1 and λ = 0, the gain in similarity is the
fall in squared error.
"""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from teachboost.arrays import Array, Indices, Matrix, Vector, Weights
from teachboost.numerics import NEGLIGIBLE, ROUNDING
from teachboost.trees.questions import Question, questions_for
from teachboost.trees.tree import Partition, Split, Tree

Division = tuple[float, Split, Indices, Indices]  # the gain, and the rows on each side
Cover = Vector | None
Search = Callable[[int], Division | None]  # from a leaf to its best division


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The limits on a tree. The last three are the prices of a similarity tree."""

    max_depth: int | None = 1
    max_leaf_nodes: int | None = None
    min_samples_leaf: int = 1
    max_bins: int | None = None
    min_child_weight: float = 0.0
    reg_lambda: float = 0.0
    gamma: float = 0.0


def leaf_output(total: Any, cover: Any, reg_lambda: float) -> Any:
    """Σr / (Σh + λ), or 0 where there is nothing to divide by."""
    if reg_lambda > NEGLIGIBLE:
        return total / (cover + reg_lambda)
    return total / np.where(cover > NEGLIGIBLE, cover, np.inf)


def similarity(total: Any, cover: Any, reg_lambda: float) -> Any:
    """(Σr)² / (Σh + λ): large where a node's residuals agree."""
    return total * leaf_output(total, cover, reg_lambda)


def try_every_cut(x: Vector, r: Vector, h: Vector, rules: Rules) -> dict[str, Array]:
    """The gain of each way to split a node's rows by one feature, x."""
    # 1. With the rows in order of x, a cut can follow any row that the next exceeds.
    order = np.argsort(x, kind="stable")
    x, r, h = x[order], r[order], h[order]
    n_left = np.flatnonzero(x[:-1] < x[1:]) + 1
    cuts = {"below": x[n_left - 1], "above": x[n_left]}

    # 2. Running sums from each end give both sides' totals, at every cut at once.
    for name, per_row in ("sum", r), ("cover", h):
        cuts[f"left {name}"] = per_row.cumsum()[n_left - 1]
        cuts[f"right {name}"] = per_row[::-1].cumsum()[::-1][n_left]

    # 3. The gain is the similarity of the two sides, less that of the whole.
    left = similarity(cuts["left sum"], cuts["left cover"], rules.reg_lambda)
    right = similarity(cuts["right sum"], cuts["right cover"], rules.reg_lambda)
    gain = left + right - similarity(r.sum(), h.sum(), rules.reg_lambda)
    cuts |= {"left similarity": left, "right similarity": right, "gain": gain}

    # 4. Each side needs enough rows, and enough cover.
    lightest = np.minimum(cuts["left cover"], cuts["right cover"])
    allowed = np.minimum(n_left, len(x) - n_left) >= rules.min_samples_leaf
    allowed &= lightest >= rules.min_child_weight * (1 - ROUNDING)
    return cuts | {"allowed": allowed & (lightest + rules.reg_lambda > NEGLIGIBLE)}


def all_ask_alike(rows: Indices, residuals: Vector, cover: Cover) -> bool:
    """Whether r / h is the same in these rows; cross-multiplied, as an h may be 0."""
    r = residuals[rows]
    h = cover[rows] if cover is not None and cover[rows].any() else np.ones(len(r))
    return np.allclose(r * h.max(), r[h.argmax()] * h, rtol=1e-15, atol=0)


@dataclass(eq=False, repr=False)
class Grower:
    """Divides the rows of one training set, again and again, for new targets.

    Where a method takes `rows`, the tree learns from those alone; None is all of them.
    """

    X: Matrix
    feature_names: Sequence[Any]
    rules: Rules
    weights: Weights = None
    random: np.random.RandomState = field(default_factory=np.random.RandomState)

    @cached_property
    def questions(self) -> list[Question]:
        """The columns to search. Gaps, labels and bins are all settled in these."""
        max_bins = self.rules.max_bins
        return list(questions_for(self.X, self.feature_names, max_bins, self.weights))

    def weighted(self, r: Vector, h: Cover) -> tuple[Vector, Cover]:
        """A row's weight multiplies its residual and its cover."""
        if self.weights is None:
            return r, h
        return self.weights * r, self.weights if h is None else self.weights * h

    def one_leaf(self, rows: Indices | None) -> Partition:
        rows = np.arange(len(self.X)) if rows is None else rows
        return Partition(self.feature_names, rows, self.weights)

    def by_least_squares(self, targets: Vector, rows: Indices | None) -> Partition:
        """Choose each split for the greatest fall in squared error."""
        return self.by_similarity(*self.weighted(targets, None), rows)

    def by_gini(self, y: Array, weights: Vector, rows: Indices | None) -> Partition:
        """Choose each split for the greatest fall in weighted Gini impurity."""
        # For two classes, Gini impurity is half the variance of the labels −1 and +1.
        return self.by_similarity(weights * (2 * y - 1), weights, rows)

    def by_similarity(self, r: Vector, h: Cover, rows: Indices | None) -> Partition:
        """Split the leaf that gains most, until the rules or the rows allow no more."""
        partition = self.one_leaf(rows)
        best_division = self.search(partition, r, h)
        waiting: list[tuple[float, int, Division]] = []
        new_leaves: Sequence[int] = [0]
        while len(partition.members) != self.rules.max_leaf_nodes:
            for leaf in new_leaves:
                may_split = partition.depth[leaf] != self.rules.max_depth
                if may_split and (best := best_division(leaf)):
                    # Rounded, so that leaves with equal gains are split oldest first.
                    priority = -float(f"{best[0]:.10e}") if leaf else 0.0
                    heapq.heappush(waiting, (priority, leaf, best))
            if not waiting:
                break
            _, leaf, best = heapq.heappop(waiting)
            new_leaves = partition.divide(leaf, *best)
        return partition

    def search(self, partition: Partition, r: Vector, h: Cover) -> Search:
        """How to find a leaf's best division. trees/fast has a quicker way to it."""
        return lambda leaf: self.best_division(partition.members[leaf], r, h)

    def tries(
        self, rows: Indices, r: Vector, h: Cover
    ) -> Iterator[tuple[Question, Any]]:
        """Each column in turn, with all of its cuts."""
        r, h = r[rows], np.ones(len(rows)) if h is None else h[rows]
        for question in self.questions:
            x = question.offered(self.X[rows, question.feature])
            yield question, try_every_cut(x, r, h, self.rules)

    def best_division(self, rows: Indices, r: Vector, h: Cover) -> Division | None:
        """The greatest gain. Of equals, the first column's, at its lowest threshold."""
        tries = list(self.tries(rows, r, h))
        best = max(
            c["gain"].max(where=c["allowed"], initial=-math.inf) for _, c in tries
        )
        cover = len(rows) if h is None else h[rows].sum()
        rounding = ROUNDING * max(best, similarity(np.abs(r[rows]).sum(), cover, 0))
        if best < -rounding or all_ask_alike(rows, r, h):
            return None
        question, below = next(
            (question, below)
            for question, cuts in tries
            for below in cuts["below"][
                cuts["allowed"] & (cuts["gain"] >= best - rounding)
            ]
        )
        x = self.X[:, question.feature]
        goes_left = question.offered(x[rows]) <= below
        sides = rows[goes_left], rows[~goes_left]
        return float(best * (best > rounding)), question.split(x, *sides), *sides

    def leaf_of_each_row(self, partition: Partition, tree: Tree) -> Indices:
        """Where every training row lands, whether or not it helped to grow the tree."""
        if partition.n_rows[0] != len(self.X):
            return tree.leaves_of_matrix(self.X)
        leaves = np.empty(len(self.X), np.intp)
        for node, rows in partition.members.items():
            leaves[rows] = node
        return leaves
