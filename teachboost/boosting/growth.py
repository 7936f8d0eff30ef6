"""A round's account of itself: the splits that it tried, and why its tree is as it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from teachboost.arrays import Array, Indices, Vector, Weights
from teachboost.boosting.adaboost import AdaBoostStep, gini
from teachboost.inputs import labels_of
from teachboost.numerics import ROUNDING
from teachboost.trees.growing import Grower, Tree, all_ask_alike, similarity

WHICH_SPLIT = "feature", "label", "gaps", "threshold"


class Candidates(dict[str, Array]):
    """Named columns, with an entry for each split that was tried."""

    def to_frame(self) -> Any:
        import pandas

        return pandas.DataFrame(dict(self))

    def _repr_html_(self) -> str:
        from teachboost.views.rows import show_candidates

        return show_candidates(self)._repr_html_()


def every_try(grower: Grower, rows: Indices, r: Vector, h: Weights) -> Candidates:
    """What the plain search makes of these rows. A label or a way for gaps is named."""
    labels, parts = labels_of(grower.feature_names), []
    has_gaps = np.isnan(grower.X[rows]).sum(axis=0) > 0
    for question, cuts in grower.tries(rows, r, h):
        j, gaps_left, code, _ = question
        if gaps_left and not has_gaps[j]:  # here its twin asks just the same
            continue
        names = {"feature": grower.feature_names[j]}
        if labels:
            names["label"] = None if code is None or code < 0 else labels[j][code]
        if has_gaps.any():
            names["gaps"] = ("left" if gaps_left else "right") if has_gaps[j] else None
        thresholds = question.thresholds(cuts.pop("below"), cuts.pop("above"))
        named = {
            k: np.fromiter([v] * len(thresholds), object) for k, v in names.items()
        }
        columns = named | {"threshold": thresholds} | cuts
        is_new = thresholds != np.inf  # "is it known?" only repeats "is it a gap?"
        parts.append({name: values[is_new] for name, values in columns.items()})
    return Candidates({name: np.hstack([p[name] for p in parts]) for name in parts[0]})


@dataclass(eq=False, repr=False)
class Growth:
    """`grown` is the tree before pruning, whose node numbers the methods use."""

    grower: Grower
    residuals: Vector
    row_cover: Vector | None  # None where every row's is 1
    sample: Indices | None
    grown: Tree
    depths: list[int]
    tree: Tree
    twins: Sequence[int]  # for each node of `tree`, its number in `grown`

    @cached_property
    def total(self) -> Vector:
        """Each node's sum of residuals, which is 0 where they cancel but for rounding."""
        totals = np.zeros(len(self.grown.left))
        for node, rows in self.grown.route(self.grower.X, self.sample):
            total, size = self.residuals[rows].sum(), np.abs(self.residuals[rows]).sum()
            totals[node] = total if abs(total) > 1e3 * ROUNDING * size else 0.0
        return totals

    @property
    def similarity(self) -> Vector:
        return similarity(self.total, self.grown.cover, self.grower.rules.reg_lambda)

    def survives(self, node: int) -> bool:
        return node in self.twins and not self.tree.is_leaf[self.twins.index(node)]

    def rows(self, node: int) -> Indices:
        return self.grown.rows_at(node, self.grower.X, self.sample)

    def cuts(self, node: int = 0) -> Candidates:
        return every_try(self.grower, self.rows(node), self.residuals, self.row_cover)

    def candidates(self, node: int = 0) -> Any:
        """Every threshold that could split a node, with its similarities and gain."""
        return self.cuts(node).to_frame().drop(columns=["left sum", "right sum"])

    def why(self, node: int = 0) -> str:
        """Why a node was split, was pruned, or was never split."""
        rows, rules = self.rows(node), self.grower.rules
        if not self.grown.is_leaf[node]:
            gain, gamma = self.grown.gain[node], rules.gamma
            if gain >= gamma * (1 - ROUNDING):
                return f"kept: its gain, {gain:.5g}, is at least γ = {gamma:g}"
            weak = f"its gain, {gain:.5g}, is below γ = {gamma:g}"
            kept = f"kept: {weak}, but a split beneath it survives"
            return kept if self.survives(node) else f"pruned: {weak}"
        if len(rows) == 1:
            return "not split: it has one row"
        if self.depths[node] == rules.max_depth:
            return f"not split: it is at max_depth = {rules.max_depth}"
        if all_ask_alike(rows, self.residuals, self.row_cover):
            return "not split: its rows all ask for the same value"
        cuts = self.cuts(node)
        if not len(cuts["gain"]):
            return "not split: no feature tells its rows apart"
        if not cuts["allowed"].any():
            least = f"cover below min_child_weight = {rules.min_child_weight:g}"
            return f"not split: every threshold leaves one side with {least}"
        best = cuts["gain"][cuts["allowed"]].max()
        return f"not split: its best gain, {best:.5g}, is negative"


def candidates(step: Any, node: int, of_class: Any) -> Candidates:
    """The splits that a node tried, found by running the plain search over its rows."""
    if isinstance(step.tree, tuple):
        step = step.by_class[step.model.class_number(of_class)]
    if not isinstance(step.tree, Tree):
        raise ValueError("This step grew no tree, so it tried no splits.")
    grower, y = step.data.grower, step.data.y
    tried = partial(every_try, grower, step.tree.rows_at(node, grower.X, step.sample))
    if not isinstance(step, AdaBoostStep):
        return tried(
            *grower.weighted(step.pseudo_residuals, getattr(step, "cover", None))
        )

    # Weighted Gini impurity is the squared error of the classes' 0s and 1s, summed.
    heeded = step.weights if step.draws is None else step.draws / len(y)
    first, *_ = by_class = [tried(heeded * (y == k), heeded) for k in np.unique(y)]
    found = Candidates({k: v for k, v in first.items() if k in WHICH_SPLIT})
    for side in ("left", "right"):
        found[f"{side} weight"] = first[f"{side} cover"]
        found[f"{side} Gini"] = gini(np.transpose([c[f"{side} sum"] for c in by_class]))
    found["gain"] = np.sum([c["gain"] for c in by_class], axis=0)
    found["allowed"] = first["allowed"]
    return found
