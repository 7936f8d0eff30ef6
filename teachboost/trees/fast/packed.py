"""Many trees as one set of arrays, so that NumPy can work on them all at once."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

import numpy as np

from teachboost.arrays import Array, Indices, Mask, Matrix
from teachboost.trees.tree import Tree

BLOCK = 2**15  # rows × trees to predict at once: few enough to stay in the cache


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

    def goes_right(self, nodes: Indices, x: Array) -> Mask:
        """`Split.goes_left`, reversed, for many nodes. At a leaf, no x is at or above NaN."""
        return x >= self.threshold.take(nodes)

    def families_by_level(self) -> Iterator[tuple[Indices, Indices, Indices]]:
        """The splits at each depth, from the roots down, with their two children."""
        level = self.roots
        while len(splits := level[~self.is_leaf[level]]):
            left, right = self.child(splits, False), self.child(splits, True)
            yield splits, left, right
            level = np.concatenate([left, right])

    def leaves(self, columns: Matrix) -> Indices:
        """Each row's leaf in each tree: a line for each tree. `columns` is X transposed."""
        roots, n_rows = self.roots[:, None], columns.shape[1]
        x = columns[self.feature[self.roots]]
        node = self.child(roots, self.goes_right(roots, x))
        for _ in range(max([tree.depth for tree in self.trees]) - 1):
            place = (self.feature * n_rows).take(node)
            place += np.arange(n_rows)
            node = self.child(node, self.goes_right(node, columns.take(place)))
        return node


def weighted_outputs(
    rounds: Sequence[tuple[Tree, ...]], weights: Sequence[float], X: Matrix
) -> Iterator[Array]:
    """Each round's weight × its trees' values for each row, a few rounds at a time."""
    if not rounds:
        return
    columns = np.ascontiguousarray(X.T)
    width = sum(tree.value[0].size for tree in rounds[0])
    at_once = max(1, BLOCK // (len(X) * width))
    for first in range(0, len(rounds), at_once):
        by_class = zip(*rounds[first : first + at_once], strict=True)
        packs = map(PackedTrees, by_class)
        parts = [p.joined("value").take(p.leaves(columns), axis=0) for p in packs]
        outputs = parts[0] if len(parts) == 1 else np.stack(parts, axis=-1)
        outputs.T[...] *= weights[first : first + len(outputs)]
        yield outputs
