"""scikit-learn's two boosters. All use of its private attributes is in `_insides`."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from sklearn.utils.validation import check_is_fitted

from teachboost import losses
from teachboost.boosting.replay import Recipe
from teachboost.inputs import Features, features_of
from teachboost.libraries import nodes
from teachboost.libraries.model import LibraryModel, OtherLoss, classes_of
from teachboost.libraries.nodes import Node

LOSSES = {
    "squared_error": losses.SquaredError(),
    "log_loss": losses.BinomialDeviance(),
    "exponential": losses.Exponential(),
}
HELD_OUT = "Under early stopping it held some rows out, and kept no record of which."


def read(model: Any, given: nodes.Labels) -> LibraryModel:
    check_is_fitted(model)
    own = getattr(model, "feature_names_in_", None)
    made_up = features_of(np.empty((0, model.n_features_in_)))
    names = made_up if own is None else Features(own)
    read_trees = _exact if hasattr(model, "estimators_") else _binned
    start, rounds, recipe = read_trees(model, names)
    k, name = len(start), str(model.loss)
    loss = losses.MultinomialDeviance() if k > 1 else LOSSES.get(name, OtherLoss(name))
    return LibraryModel(
        start if k > 1 else float(start[0]), rounds, [model.learning_rate] * len(rounds),
        names, loss, classes_of(model, loss, k), recipe=recipe,
    )  # fmt: skip


def _exact(model: Any, names: Features) -> tuple[Any, Any, Recipe]:
    nodes.refuse(another_estimator_for_its_start=model.init not in (None, "zero"))
    rounds = [
        tuple(nodes.tree_from(0, partial(_exact_node, t.tree_), names) for t in trees)
        for trees in model.estimators_
    ]
    zeros = np.zeros((1, len(names)))
    row = zeros if names.are_made_up else pd.DataFrame(zeros, columns=names)
    staged = getattr(model, "staged_decision_function", model.staged_predict)
    first = [model.learning_rate * tree.predict(zeros)[0] for tree in rounds[0]]
    obstacles = [HELD_OUT] * (model.n_iter_no_change is not None)
    if model.subsample < 1:
        obstacles.append(nodes.SUBSAMPLED.format(f"subsample={model.subsample:g}"))
    factor = len(first) / max(len(first) - 1, 1)
    recipe = Recipe("scikit-learn", softmax_cover=factor, obstacles=obstacles)
    return np.ravel(next(staged(row))) - first, rounds, recipe


def _exact_node(tree: Any, n: int) -> Node:
    weight, impurity = tree.weighted_n_node_samples, tree.impurity
    leaf = Node(tree.value[n].item(), weight[n], weight[n], tree.n_node_samples[n])
    if (children := (tree.children_left[n], tree.children_right[n]))[0] < 0:
        return leaf
    gain = weight[n] * impurity[n] - sum(weight[c] * impurity[c] for c in children)
    split = nodes.at_most_in_float32(int(tree.feature[n]), tree.threshold[n])
    return leaf._replace(gain=max(gain, 0.0), split=split, children=children)


def _binned(model: Any, names: Features) -> tuple[Any, Any, Recipe]:
    start, predictors, categories = _insides(model)
    is_label = model.is_categorical_
    is_label = np.zeros(len(names), bool) if is_label is None else is_label
    columns = np.argsort(~is_label, kind="stable").tolist()  # it puts labels first
    for j, labels in zip(columns, categories, strict=False):
        names.labels[j] = labels[~pd.isna(labels)].tolist()
    describe = partial(_binned_node, names, columns, model.learning_rate)
    rounds = [
        tuple(nodes.tree_from(0, partial(describe, *tree), names) for tree in trees)
        for trees in predictors
    ]
    obstacles = [HELD_OUT] * bool(
        model.do_early_stopping_ and model.validation_fraction
    )
    obstacles += [nodes.CONSTRAINED] * (model.monotonic_cst is not None)
    recipe = Recipe("scikit-learn", model.l2_regularization, obstacles=obstacles)
    return start, rounds, recipe


def _insides(model: Any) -> tuple[Any, Any, Any]:
    """A binned booster's start, its trees' nodes and sets, and its columns' labels."""
    try:
        trees = [
            [(tree.nodes[FIELDS].tolist(), tree.raw_left_cat_bitsets) for tree in trees]
            for trees in model._predictors
        ]
        steps = model._preprocessor
        categories = steps.named_transformers_["encoder"].categories_ if steps else []
        return model._baseline_prediction.ravel(), trees, categories
    except (AttributeError, KeyError) as change:
        raise ValueError(
            f"scikit-learn {sklearn.__version__} stores this model in a way that "
            f"teachboost does not know ({change}). Version 1.9 can be read."
        ) from None


FIELDS = [
    *("value", "count", "is_leaf", "gain", "left", "right", "feature_idx"),
    *("num_threshold", "missing_go_to_left", "is_categorical", "bitset_idx"),
]


def _binned_node(
    names: Features, columns: list[int], rate: float, tree: Any, sets: Any, n: int
) -> Node:
    value, count, is_leaf, gain, left, right, column, *question = tree[n]
    if is_leaf:
        return Node(value / rate, count, count, count)
    (threshold, gaps_left, has_labels, own_set), feature = question, columns[column]
    if not has_labels:
        split = nodes.at_most(feature, threshold, bool(gaps_left))
        return Node(0.0, count, count, count, gain, split, (left, right))
    # It takes an unseen label for a gap. So that both answer no, ask for the other side.
    is_left = np.unpackbits(sets[own_set].astype("<u4").view("u1"), bitorder="little")
    codes = [k for k in range(len(names.labels[feature])) if is_left[k] != gaps_left]
    children = (right, left) if gaps_left else (left, right)
    split = nodes.one_of(feature, codes, False)
    return Node(0.0, count, count, count, gain, split, children)
