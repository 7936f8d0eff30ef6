"""One round of gradient boosting, with one tree or with a tree for each class."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from teachboost.arrays import Indices, Matrix, Vector
from teachboost.boosting.steps import Fit, Step
from teachboost.losses import Loss, MultinomialDeviance
from teachboost.numerics import halved_until_no_worse
from teachboost.trees import Tree

ALL = slice(None)


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class GradientStep(Step[Tree]):
    loss: Loss  # as this round used it: Huber's holds the round's δ
    pseudo_residuals: Vector
    leaves: Indices  # each row's node in the tree


def gradient_round(
    fit: Fit, previous: Step, rate: float, sample: Indices | None
) -> GradientStep:
    """Fit a tree to the pseudo-residuals, and add a share of it to the score."""
    y, before = fit.y, previous.after
    drawn = ALL if sample is None else sample
    loss = fit.loss.for_round(*fit.group(drawn, before))

    # 1. Which way should each row's score move?
    pseudo_residuals = checked_pseudo_residuals(loss, y, before)

    # 2. Group the rows that want to move alike.
    partition = fit.grower.by_least_squares(pseudo_residuals, sample)

    # 3. Ask the loss how far each group should move.
    values = {}
    for leaf, rows in partition.members.items():
        group = fit.group(rows, before)
        values[leaf] = loss.damped(loss.leaf_value(*group), rate, *group)
    tree = partition.tree_with_leaves(values)

    # 4. Go a share of the way.
    leaves = fit.grower.leaf_of_each_row(partition, tree)
    after = before + (rate * tree.value)[leaves]

    return GradientStep(
        data=fit, round=previous.round + 1, before=before, after=after,
        tree=tree, learning_rate=rate, sample=sample,
        loss=loss, pseudo_residuals=pseudo_residuals, leaves=leaves,
    )  # fmt: skip


def checked_pseudo_residuals(loss: Loss, y: Vector, score: Vector) -> Vector:
    """A student's own loss may return anything, and a tree would grow on it anyway."""
    pseudo_residuals = np.asarray(loss.pseudo_residuals(y, score), dtype=float)
    if pseudo_residuals.shape != y.shape or not math.isfinite(pseudo_residuals.sum()):
        wanted = f"one finite number for each of the {len(y)} rows"
        raise ValueError(f"The loss's pseudo_residuals must return {wanted}.")
    return pseudo_residuals


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class MulticlassStep(Step[tuple[Tree, ...]]):
    """K trees, one for each class. Arrays have a column for each class."""

    loss: MultinomialDeviance
    by_class: Sequence[GradientStep]  # each class against the rest, before `share`
    share: float  # below 1 only if the K moves together would have raised the loss

    @property
    def probabilities(self) -> Matrix:
        return self.loss.probabilities(self.before)

    @property
    def pseudo_residuals(self) -> Matrix:
        return np.column_stack([step.pseudo_residuals for step in self.by_class])


def multiclass_round(
    fit: Fit, previous: Step, rate: float, sample: Indices | None
) -> MulticlassStep:
    """Grow a tree for each class, all from the same probabilities."""
    y, before, loss = fit.y, previous.after, fit.loss
    assert isinstance(loss, MultinomialDeviance)

    # 1. Do a round for each class against the rest, as if their scores held still.
    by_class = []
    for own_loss, is_class, log_odds in loss.by_class(y, before):
        own_fit = Fit(fit.X, is_class, fit.feature_names, None, own_loss, fit.grower)
        so_far = Step.first(own_fit, log_odds, previous.round)
        by_class.append(gradient_round(own_fit, so_far, rate, sample))
    move = rate * np.column_stack([step.tree.value[step.leaves] for step in by_class])

    # 2. Each tree was sized as if it moved alone. Together they can overshoot.
    drawn = ALL if sample is None else sample
    share = halved_until_no_worse(
        lambda share: loss.mean(*fit.group(drawn, before + share * move))
    )
    trees = tuple(step.tree for step in by_class)
    if share < 1:
        trees = tuple(replace(tree, value=share * tree.value) for tree in trees)

    return MulticlassStep(
        data=fit, round=previous.round + 1, before=before, after=before + share * move,
        tree=trees, learning_rate=rate, sample=sample,
        loss=loss, by_class=by_class, share=share,
    )  # fmt: skip
