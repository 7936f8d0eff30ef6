"""XGBoost's exact method: grow by gain in similarity, then prune from the leaves up."""

from dataclasses import dataclass

import numpy as np

from teachboost.arrays import Indices, Vector
from teachboost.boosting.growth import Growth
from teachboost.boosting.steps import Fit, Step
from teachboost.numerics import ROUNDING
from teachboost.trees.growing import Grower, leaf_output
from teachboost.trees.tree import Partition, Tree, children_from


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class SimilarityStep(Step[Tree]):
    pseudo_residuals: Vector
    cover: Vector | None  # None where every row's is 1
    leaves: Indices
    growth: Growth  # the tree before pruning, and the reasons for its shape


def similarity_round(
    fit: Fit, previous: Step, rate: float, sample: Indices | None
) -> SimilarityStep:
    """Grow a tree by similarity, prune it, and add a share of it to the score."""
    y, before, loss, grower = fit.y, previous.after, fit.loss, fit.grower

    # 1. Which way should each score move, and how soon does the loss level off?
    residuals, cover = loss.derivatives(y, before)

    # 2. Grow to full depth, then prune by γ. A leaf holds Σr / (Σh + λ).
    growth, leaves = grow_and_prune(grower, residuals, cover, sample)

    # 3. Go a share of the way.
    after = before + (rate * growth.tree.value)[leaves]

    return SimilarityStep(
        data=fit, round=previous.round + 1, before=before, after=after,
        tree=growth.tree, learning_rate=rate, sample=sample,
        pseudo_residuals=residuals, cover=cover, leaves=leaves, growth=growth,
    )  # fmt: skip


def grow_and_prune(
    grower: Grower, residuals: Vector, cover: Vector | None, sample: Indices | None
) -> tuple[Growth, Indices]:
    """One similarity tree, and the leaf of it that each row falls in."""
    residuals, cover = grower.weighted(residuals, cover)

    def filled(partition: Partition) -> Tree:
        H = np.array(partition.n_rows if cover is None else partition.totals(cover))
        R = np.array(partition.totals(residuals))
        return partition.tree(leaf_output(R, H, grower.rules.reg_lambda), cover=H)

    partition = grower.by_similarity(residuals, cover, sample)
    grown = tree = filled(partition)
    depths, twins = partition.depth, list(range(len(grown.left)))
    if grower.rules.gamma:  # a split with a negative gain is never grown
        partition, twins = pruned(partition, grower.rules.gamma)
        tree = filled(partition)
    growth = Growth(grower, residuals, cover, sample, grown, depths, tree, twins)
    return growth, grower.leaf_of_each_row(partition, tree)


def surviving_splits(left: list[int], gain: list[float], gamma: float) -> list[bool]:
    """A split survives if it gains at least γ, or if a split below it survives."""
    survives = [False] * len(left)
    for node in reversed(range(len(left))):  # children before their parents
        if children := children_from(left[node]):
            is_needed = survives[children[0]] or survives[children[1]]
            survives[node] = is_needed or gain[node] >= gamma * (1 - ROUNDING)
    return survives


def pruned(grown: Partition, gamma: float) -> tuple[Partition, list[int]]:
    """The rows divided by only the splits that survive, and each node's old number."""
    survives = surviving_splits(grown.left, grown.gain, gamma)
    rows = dict(grown.members)
    for parent, left, right in reversed(grown.families):
        rows[parent] = np.concatenate([rows[left], rows[right]])
    kept, twins = Partition(grown.feature_names, rows[0], grown.weights), [0]
    for node, old in enumerate(twins):
        if survives[old]:
            twins += (children := children_from(grown.left[old]))
            sides = (rows[child] for child in children)
            kept.divide(node, grown.gain[old], grown.splits[old], *sides)
    return kept, twins
