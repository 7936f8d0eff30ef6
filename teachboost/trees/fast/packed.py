"""Many trees as one set of arrays, so that NumPy can work on them all at once."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter

import numpy as np

from teachboost.arrays import Array, Indices, Mask, Matrix
from teachboost.inputs import UNSEEN, labels_of
from teachboost.numerics import ROUNDING
from teachboost.trees.tree import Split, Tree

BLOCK = 2**15  # rows × trees to predict at once: few enough to stay in the cache
FEW_NODES_A_LEVEL = 8


class PackedTrees:
    """The trees' nodes, numbered end to end. A leaf is its own left child."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees = trees
        self.sizes = np.array([len(tree.left) for tree in trees], np.intp)
        self.roots = self.sizes.cumsum() - self.sizes
        self.feature, self.threshold = self.joined("feature"), self.joined("threshold")
        self.is_leaf = self.feature < 0
        children = self.joined("left") + self.roots.repeat(self.sizes)
        self.left = np.where(self.is_leaf, np.arange(len(children)), children)

    def joined(self, field: str) -> Array:
        arrays = list(map(attrgetter(field), self.trees))
        return np.concatenate(arrays) if arrays else np.empty(0, np.intp)

    def child(self, nodes: Indices, goes_right: Mask | bool) -> Indices:
        return self.left.take(nodes) + goes_right

    def goes_right(self, nodes: Indices, x: Array, has_gaps: bool) -> Mask:
        """`Split.goes_left`, reversed, for many nodes. It is False at a leaf."""
        goes_right = x >= self.threshold.take(nodes)  # no x is at or above a NaN
        if self.has_labels:
            first, n_labels, answers_no = self._label_table
            code = np.fmin(np.fmax(x, UNSEEN), n_labels.take(nodes)).astype(np.intp)
            goes_right |= answers_no.take(first.take(nodes) + code)
        if has_gaps:
            goes_right = np.where(np.isnan(x), self._gaps_right.take(nodes), goes_right)
        return goes_right

    @cached_property
    def has_labels(self) -> bool:
        return bool(self.trees and labels_of(self.trees[0].feature_names))

    @cached_property
    def _splits(self) -> list[Split]:
        return [split for tree in self.trees for split in tree.splits]

    @cached_property
    def _label_table(self) -> tuple[Indices, Indices, Mask]:
        """For each node, a stretch of a table that says which labels answer no.

        A stretch runs from the unseen label to one past the last that answers yes. Every
        node that does not ask about labels shares one that is all False.
        """
        first, n_labels = np.ones((2, len(self.left)), np.intp) * [[1], [0]]
        table = [False, False]
        for node, split in enumerate(self._splits):
            if split.labels is not None:
                first[node], n_labels[node] = (
                    len(table) + 1,
                    max(split.labels, default=0) + 1,
                )
                stretch = [True] * (n_labels[node] + 2)
                for label in split.labels:
                    stretch[label + 1] = False
                table += stretch
        return first, n_labels, np.array(table)

    @cached_property
    def _gaps_right(self) -> Mask:
        ways = np.array([split.gaps_left for split in self._splits], float)
        cover, splits = self.joined("cover"), np.flatnonzero(~self.is_leaf)
        left, right = (cover[self.child(splits, side)] for side in (False, True))
        is_left = np.ones(len(ways), bool)
        unseen = np.isnan(ways[splits])
        is_left[splits] = np.where(unseen, left > right * (1 + ROUNDING), ways[splits])
        return ~is_left

    @cached_property
    def levels(self) -> list[tuple[Indices, Indices, Indices]]:
        """The splits at each depth, from the roots down, with their two children."""
        levels, level = [], self.roots
        while len(splits := level[~self.is_leaf[level]]):
            left = self.left[splits]
            levels.append((splits, left, right := left + 1))
            level = np.concatenate([left, right])
        return levels

    def products_down(self, factors: Array) -> Array:
        """Multiply each node's line of `factors` by those of all the nodes above it."""
        for splits, left, right in self.levels[1:]:
            above = factors.take(splits, axis=0)
            factors[left] *= above
            factors[right] *= above
        return factors

    def leaves(self, columns: Matrix, has_gaps: bool = True) -> Indices:
        """Each row's leaf in each tree: a line for each tree. `columns` is X transposed."""
        depth = max(tree.depth for tree in self.trees)
        if depth > 1 and self.sizes.max() <= min(FEW_NODES_A_LEVEL * depth, 255):
            return self._leaves_from_below(columns, has_gaps)
        roots, n_rows = self.roots[:, None], columns.shape[1]
        x = columns[self.feature[self.roots]]
        node = self.child(roots, self.goes_right(roots, x, has_gaps))
        for _ in range(depth - 1):
            place = (self.feature * n_rows).take(node)
            place += np.arange(n_rows)
            node = self.child(
                node, self.goes_right(node, columns.take(place), has_gaps)
            )
        return node

    def _leaves_from_below(self, columns: Matrix, has_gaps: bool) -> Indices:
        """Ask every row every question. In a slim tree, that beats looking each one up."""
        reached = np.empty((len(self.left), columns.shape[1]), np.uint8)
        numbers = np.arange(len(self.left)) - self.roots.repeat(self.sizes)
        reached[:] = numbers.astype(np.uint8)[:, None]
        for splits, left, right in reversed(self.levels):
            x = columns[self.feature[splits]]
            goes_right = self.goes_right(splits[:, None], x, has_gaps).view(np.uint8)
            on_left = reached[left]
            reached[splits] = on_left + goes_right * (reached[right] - on_left)
        return reached[self.roots] + self.roots[:, None]


def weighted_outputs(
    rounds: Sequence[tuple[Tree, ...]], weights: Sequence[float], X: Matrix
) -> Iterator[Array]:
    """Each round's weight × its trees' values for each row, a few rounds at a time."""
    if not rounds:
        return
    columns, has_gaps = X.T, bool(np.isnan(X).any())
    if len(rounds) * len(rounds[0][0].left) > len(columns):  # or most are never read
        columns = np.ascontiguousarray(columns)
    width = sum(tree.value[0].size for tree in rounds[0])
    at_once = max(1, BLOCK // (len(X) * width))
    for first in range(0, len(rounds), at_once):
        by_class = zip(*rounds[first : first + at_once], strict=True)
        packs = map(PackedTrees, by_class)
        parts = [
            p.joined("value").take(p.leaves(columns, has_gaps), axis=0) for p in packs
        ]
        outputs = parts[0] if len(parts) == 1 else np.stack(parts, axis=-1)
        outputs.T[...] *= weights[first : first + len(outputs)]
        yield outputs
