"""A round's arithmetic, row by row, for checking with a pencil. All from the step."""

from dataclasses import replace
from functools import singledispatch
from typing import Any

import numpy as np

from teachboost import losses
from teachboost.boosting.adaboost import PERFECT_ERROR, AdaBoostStep, gini
from teachboost.boosting.descent import LineSearchStep
from teachboost.boosting.gradient import GradientStep, MulticlassStep
from teachboost.boosting.growth import Growth
from teachboost.boosting.similarity import SimilarityStep
from teachboost.boosting.steps import Step
from teachboost.losses import chosen_class
from teachboost.trees.growing import Candidates, Tree
from teachboost.views.tables import (
    MAX_ROWS,
    View,
    columns_table,
    number,
    sentence,
    side_by_side,
    stacked,
    without_rounding_error,
)
from teachboost.views.tree_drawing import question, sketch, sketch_growth

MAX_FEATURES = 3
MAX_CLASSES = 5
SUMS = {"score", "residual", "pseudo-residual", "leaf value", "new score"}


@singledispatch
def show_step(step: Any, max_rows: int | None = MAX_ROWS) -> View:
    """What a step displays by itself. ``max_rows=None`` shows every row."""
    raise ValueError(f"step must come from fit_steps, not be a {type(step).__name__}.")


@show_step.register
def _gradient(step: GradientStep, max_rows: int | None = MAX_ROWS) -> View:
    columns = {"score": step.before}
    if isinstance(step.loss, losses.TwoClassLoss):
        columns["p"] = step.loss.probabilities(step.before)[:, 1]
    elif not isinstance(step.loss, losses.SquaredError):
        columns["residual"] = step.data.y - step.before
    columns["pseudo-residual"] = step.pseudo_residuals
    if isinstance(step.loss, losses.TwoClassLoss):
        columns["curvature"] = step.loss.curvature(step.data.y, step.before)
    columns["leaf"] = step.leaves
    columns["leaf value"] = step.tree.value[step.leaves]
    columns["new score"] = step.after
    rule = f"Round {step.round}. New score = score + {step.weight:g} × leaf value."
    rows = _rows(step, [step.tree], columns, max_rows)
    return stacked(
        [
            sentence(" ".join([rule, *_coding(step), *_leaf_rule(step)])),
            side_by_side([rows, sketch(_without_noise(step)).view()]),
        ]
    )


def _without_noise(step: GradientStep) -> Tree:
    size = np.abs([step.data.y, step.after]).max()
    return replace(step.tree, value=without_rounding_error(step.tree.value, size))


def _leaf_rule(step: GradientStep) -> list[str]:
    loss = step.loss
    if isinstance(loss, losses.SquaredError):
        return ["A leaf value is the mean of its rows' pseudo-residuals."]
    if isinstance(loss, losses.AbsoluteError):
        return ["A leaf value is the median of its rows' residuals."]
    if isinstance(loss, losses.Huber):
        return [
            f"Pseudo-residuals are the residuals clipped to ±δ, with δ = "
            f"{number(loss.delta)}. A leaf value is its rows' median residual, plus the "
            "mean of their clipped distances from that median."
        ]
    if not isinstance(loss, losses.TwoClassLoss):
        return ["A leaf value is the loss's own best step for its rows."]
    rule = "A leaf value is Σ pseudo-residual / Σ curvature over its rows"
    if isinstance(loss, losses.OneClassOfMany):
        rule += f", times {loss.n_classes - 1}/{loss.n_classes}"
    drawn = np.arange(len(step.leaves)) if step.sample is None else step.sample
    notes = [rule + "."]
    for leaf in np.flatnonzero(step.tree.is_leaf):
        rows = drawn[step.leaves[drawn] == leaf]
        full = loss.leaf_value(step.data.y[rows], step.before[rows])
        if abs(step.tree.value[leaf]) < 0.75 * abs(full):
            notes.append(
                f"In leaf {leaf} that gives {number(full)}, which would raise the loss, "
                "so it was halved until it did not."
            )
    return notes


@show_step.register
def _line_search(step: LineSearchStep, max_rows: int | None = MAX_ROWS) -> View:
    columns = {"score": step.before, "pseudo-residual": step.pseudo_residuals}
    update = f"New score = score + {step.learning_rate:g} × ρ ×"
    if step.tree is None:
        rule = f"{update} pseudo-residual, with ρ = {number(step.rho)}."
    else:
        columns["learner"] = step.direction
        rule = (
            f"A {type(step.tree).__name__} was fitted to the pseudo-residuals, and the "
            f"line search along it gave ρ = {number(step.rho)}. {update} learner."
        )
    rows = _rows(step, [], columns | {"new score": step.after}, max_rows)
    return stacked([sentence(f"Round {step.round}. {rule}"), rows])


@show_step.register
def _multiclass(step: MulticlassStep, max_rows: int | None = MAX_ROWS) -> View:
    rule = (
        f"Round {step.round}. Each class grows its own tree, from the probabilities p "
        f"at the start of the round. New score = score + {step.weight:g} × leaf value."
    )
    if step.share < 1:
        rule += (
            " Together the trees would have raised the loss, so every leaf value was "
            f"then multiplied by {step.share:g}."
        )
    parts = [sentence(rule)]
    classes, p = _classes(step), step.probabilities
    for k, label in enumerate(classes[:MAX_CLASSES]):
        own, tree = step.by_class[k], step.tree[k]
        columns = {
            "score": step.before[:, k],
            "p": p[:, k],
            "pseudo-residual": own.pseudo_residuals,
            "curvature": losses.BinomialDeviance().curvature(own.data.y, own.before),
            "leaf": own.leaves,
            "leaf value": tree.value[own.leaves],
            "new score": step.after[:, k],
        }
        rows = _rows(step, [tree], columns, max_rows)
        parts.append(sentence(" ".join([f"The tree for {label}.", *_leaf_rule(own)])))
        parts.append(side_by_side([rows, sketch(tree).view()]))
    if len(classes) > MAX_CLASSES:
        parts.append(
            sentence(f"{len(classes) - MAX_CLASSES} more trees are in step.tree.")
        )
    return stacked(parts)


@show_step.register
def _adaboost(step: AdaBoostStep, max_rows: int | None = MAX_ROWS) -> View:
    tree, classes = step.tree, _classes(step)
    votes = classes[chosen_class(tree.value)]
    columns: dict[str, Any] = {"weight": step.weights}
    if step.draws is not None:
        columns["times drawn"] = step.draws
    columns["vote"] = votes[step.leaves]
    columns["wrong?"] = np.where(step.wrong, "wrong", "")
    columns["multiplied"] = step.scaled_weights
    columns["new weight"] = step.new_weights
    if len(classes) == 2:
        columns["new score"] = step.after

    def describe(node: int) -> list[str]:
        first = f"votes {votes[node]}" if tree.is_leaf[node] else question(tree, node)
        weights = step.class_weights[node]
        return [
            first,
            f"weight {number(weights.sum())}",
            f"Gini {number(gini(weights).item())}",
        ]

    samme = f" + ½ ln {len(classes) - 1}" if len(classes) > 2 else ""
    perfect = "" if step.error else f" (with {PERFECT_ERROR:g} in place of 0)"
    power = "say" if step.learning_rate == 1 else f"{step.learning_rate:g} × say"
    rule = (
        f"Round {step.round}. The error e is the weight of the wrong rows, "
        f"{number(step.error)}. Amount of say = ½ ln((1 − e) / e){samme} = "
        f"{number(step.say)}{perfect}. Wrong rows' weights are multiplied by "
        f"exp({power}) and right rows' by exp(−{power}); then all are divided by "
        f"their sum, {number(step.scaled_weights.sum())}."
    )
    rows = _rows(step, [tree], columns, max_rows)
    return stacked(
        [sentence(rule), side_by_side([rows, sketch(tree, describe).view()])]
    )


@show_step.register
def _similarity(step: SimilarityStep, max_rows: int | None = MAX_ROWS) -> View:
    columns = {"score": step.before}
    if step.cover is not None:
        columns["p"] = losses.BinomialDeviance().probabilities(step.before)[:, 1]
    columns["residual"] = step.pseudo_residuals
    if step.cover is not None:
        columns["cover"] = step.cover
    columns["leaf value"] = step.tree.value[step.leaves]
    columns["new score"] = step.after
    rule = f"Round {step.round}. New score = score + {step.weight:g} × leaf value."
    return stacked(
        [
            sentence(" ".join([rule, *_coding(step)])),
            _rows(step, [step.tree], columns, max_rows),
            show_growth(step.growth, max_rows),
        ]
    )


def show_growth(growth: Growth, max_rows: int | None = MAX_ROWS) -> View:
    """A similarity tree before pruning, and the sums and the verdict of each node."""
    nodes = range(len(growth.total))[:max_rows]
    sums = {
        "node": nodes,
        "Σ residual": growth.total[nodes],
        "cover": growth.grown.cover[nodes],
        "similarity": growth.similarity[nodes],
        "value": np.where(growth.total == 0, 0.0, growth.grown.value)[nodes],
        "verdict": [growth.why(node) for node in nodes],
    }
    rule = (
        f"With λ = {growth.grower.rules.reg_lambda:g}: similarity = (Σ residual)² / (cover + "
        "λ), value = Σ residual / (cover + λ), and gain = left + right − parent."
    )
    if growth.tree.n_leaves < growth.grown.n_leaves:
        rule += " Dashed nodes were pruned, and the last node above them is a leaf."
    if len(nodes) < len(growth.total):
        rule += f" The table has the first {len(nodes)} of {len(growth.total)} nodes."
    drawing = sketch_growth(growth).view()
    return stacked(
        [
            sentence(rule),
            side_by_side([drawing, columns_table(sums.items(), max_rows=None)]),
        ]
    )


def _rows(
    step: Step, trees: list[Any], columns: dict[str, Any], max_rows: int | None
) -> View:
    """The step's own columns, after the target and the features that matter here."""
    data = step.data
    shown = list(range(len(data.feature_names)))
    if len(shown) > MAX_FEATURES:
        used = (j for tree in trees for j in tree.feature[~tree.is_leaf].tolist())
        shown = list(dict.fromkeys(used))[:MAX_FEATURES]
    known: dict[str, Any] = {
        "y": data.y if data.classes is None else data.classes[data.y.astype(int)]
    }
    sample = getattr(step, "sample", None)
    if sample is not None:
        known["drawn?"] = np.where(np.isin(np.arange(len(data.y)), sample), "yes", "no")
    size = np.abs([data.y, *np.atleast_2d(step.after.T)]).max()
    for name in columns.keys() & SUMS:
        columns[name] = without_rounding_error(columns[name], size)
    features = [(data.feature_names[j], data.X[:, j]) for j in shown]
    # As pairs, since a feature may itself be called "score" or "y".
    named = [*features, *(known | columns).items()]
    return columns_table(named, max_rows=max_rows, exact=len(features))


def show_candidates(candidates: Candidates, max_rows: int | None = MAX_ROWS) -> View:
    """The splits that a node tried. Of many, those that gain most."""
    n_tried = len(candidates["gain"])
    best_first = np.lexsort([-candidates["gain"], ~candidates["allowed"]])
    shown = np.sort(best_first[:max_rows])
    columns = {name: values[shown] for name, values in candidates.items()}
    columns["allowed"] = np.where(columns["allowed"], "yes", "no")
    parts = [columns_table(columns.items(), max_rows=None, exact=2)]
    if len(shown) < n_tried:
        parts.append(sentence(f"The best {len(shown)} of {n_tried:,} candidates."))
    return stacked(parts)


def _classes(step: Step) -> np.ndarray:
    return np.asarray(step.data.classes)


def _coding(step: Step) -> list[str]:
    if step.data.classes is None:
        return []
    return [f"p is the probability that y is {step.data.classes[1]}."]
