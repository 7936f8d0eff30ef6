"""LightGBM's model, from its own dump."""

import re
from functools import partial
from typing import Any

import lightgbm
import numpy as np

from teachboost import losses
from teachboost.arrays import Vector
from teachboost.boosting.replay import Recipe
from teachboost.inputs import Features, features_of
from teachboost.libraries import nodes
from teachboost.libraries.model import LibraryModel, OtherLoss, classes_of
from teachboost.libraries.nodes import Node
from teachboost.trees import Tree

LOSSES = {
    "regression": losses.SquaredError(),
    "binary sigmoid:1": losses.BinomialDeviance(),
    "multiclass": losses.MultinomialDeviance(),
}
INFINITY = 1e300  # as its dump writes it
ALMOST_ZERO = float(np.float32(1e-35))  # it reads anything no larger than this as 0


def read(model: Any, given: nodes.Labels) -> LibraryModel:
    booster = model.booster_ if isinstance(model, lightgbm.LGBMModel) else model
    dump = booster.dump_model()  # up to the best round, as its predict goes
    text = booster.model_to_string(num_iteration=1)
    settings = dict(re.findall(r"(?m)^\[(\w+): (.*)\]$", text))
    objective = re.sub(r" num_class:\d+", "", dump.get("objective", "custom"))
    nodes.refuse(
        DART=settings["boosting"] == "dart",
        a_random_forest=dump["average_output"],
        linear_leaves=settings["linear_tree"] == "1",
        ranking="rank" in objective,
        zero_as_missing=settings["zero_as_missing"] == "1",
    )
    names, rate = _features(dump, settings, given), float(settings["learning_rate"])
    trees = [
        nodes.tree_from(info["tree_structure"], partial(_node, rate, names), names)
        for info in dump["tree_info"]
    ]
    k, loss = (
        dump["num_tree_per_iteration"],
        LOSSES.get(objective, OtherLoss(objective)),
    )
    recipe = _recipe(dump, settings, k)
    start = np.zeros(k)
    if settings["boost_from_average"] == "1":
        roots = (info["tree_structure"] for info in dump["tree_info"])
        for n, root in zip(range(k), roots, strict=False):
            start[n] = _take_out_start(trees[n], root, rate, recipe)
    rounds = [tuple(trees[n : n + k]) for n in range(0, len(trees), k)]
    is_binary = isinstance(loss, losses.BinomialDeviance)
    is_even = (settings["is_unbalance"], settings["scale_pos_weight"]) == ("0", "1")
    return LibraryModel(
        start if k > 1 else float(start[0]), rounds, [rate] * len(rounds), names, loss,
        classes_of(model, loss, k), recipe=recipe,
        is_start_folded_in=settings["boost_from_average"] == "1",
        class_weights=partial(_class_weights, settings) if is_binary > is_even else None,
    )  # fmt: skip


def _take_out_start(tree: Tree, root: Any, rate: float, recipe: Recipe) -> float:
    """LightGBM adds its start to the first tree, whose root has it to six digits.

    At the best start the residuals sum to 0, and as a rule so do the leaves, if each is
    weighted by its cover + λ. What they have in common then gives the other digits.
    """
    start = root.get("internal_value", root.get("leaf_value"))
    if tree.depth:
        weight = tree.cover + recipe.reg_lambda + recipe.further_lambda(tree)
        common = rate * np.average(tree.value, weights=weight * tree.is_leaf)
        start = common if np.isclose(common, start, 1e-5, 1e-7) else start
    tree.value -= start / rate
    return float(start)


def _class_weights(settings: dict[str, str], y: Vector) -> Vector:
    weights = np.array([1, float(settings["scale_pos_weight"])])
    if settings["is_unbalance"] == "1":
        counts = np.bincount(y.astype(int), minlength=2)
        weights *= counts.max() / np.maximum(counts, 1)
    return weights[y.astype(int)]


def _features(dump: Any, settings: dict[str, str], given: nodes.Labels) -> Features:
    names, lists = dump["feature_names"], dump["pandas_categorical"] or []
    chosen = settings["categorical_feature"].split(",")
    columns = sorted(int(j) for j in chosen if j)
    # It keeps each category column's labels, but not which column they belong to.
    with_lists = columns if len(lists) == len(columns) else list(given)
    if lists and len(lists) != len(with_lists):
        raise nodes.labels_lost("LightGBM does not say which columns had categories")
    labels = dict(zip(with_lists, lists, strict=False))
    for j in set(columns) - set(labels):  # it was given codes, and no labels
        codes = dump["feature_infos"].get(names[j], {}).get("values", [])
        labels[j] = list(range(max(codes, default=0) + 1))
    if names == [f"Column_{j}" for j in range(len(names))]:
        return Features(features_of(np.empty((0, len(names)))), labels, True)
    return Features(names, labels)


def _node(rate: float, names: Features, node: Any) -> Node:
    if "leaf_value" in node:
        n, cover = node.get("leaf_count", 0), node.get("leaf_weight", 0.0)
        return Node(node["leaf_value"] / rate, cover, n, n)
    feature, threshold, is_swapped = node["split_feature"], node["threshold"], False
    if node["decision_type"] == "==":
        split = nodes.one_of(feature, map(int, str(threshold).split("||")), False)
    elif feature in names.labels:  # ordered categories, which it splits as numbers
        codes = range(len(names.labels[feature]))
        gaps_left = node["missing_type"] != "NaN" or node["default_left"]
        # It takes an unseen label for a gap, so both must answer no.
        chosen = [code for code in codes if (code <= threshold) != gaps_left]
        split, is_swapped = nodes.one_of(feature, chosen, False), gaps_left
    else:
        if threshold == -ALMOST_ZERO:
            threshold = np.nextafter(threshold, -1)
        # In a column that had no gaps, it takes a gap for 0.
        had_gaps = node["missing_type"] == "NaN"
        gaps_left = node["default_left"] if had_gaps else bool(threshold >= 0)
        threshold = np.inf if threshold >= INFINITY else threshold
        split = nodes.at_most(feature, threshold, gaps_left)
    n, children = node["internal_count"], (node["left_child"], node["right_child"])
    children = children[::-1] if is_swapped else children
    return Node(0.0, node["internal_weight"], n, n, node["split_gain"], split, children)


def _recipe(dump: Any, settings: dict[str, str], k: int) -> Recipe:
    def number(name: str) -> float:
        return float(settings[name])

    obstacles = []
    shares = [number(f"{kind}bagging_fraction") for kind in ("", "pos_", "neg_")]
    if number("bagging_freq") and min(shares) < 1:
        obstacles.append(nodes.SUBSAMPLED.format(f"subsample={min(shares):g}"))
    if "goss" in (settings["boosting"], settings["data_sample_strategy"]):
        obstacles.append(nodes.SUBSAMPLED.format("GOSS"))
    if "1" in settings["monotone_constraints"]:
        obstacles.append(nodes.CONSTRAINED)
    if number("path_smooth"):
        obstacles.append("Under path_smooth, each leaf is drawn towards its parent.")
    infos = (dump["feature_infos"].get(name, {}) for name in dump["feature_names"])
    is_rich = [len(i.get("values", [])) > number("max_cat_to_onehot") for i in infos]
    return Recipe(
        "LightGBM", number("lambda_l2"), number("lambda_l1"), number("max_delta_step"),
        k / max(k - 1, 1), partial(_cat_l2, is_rich, number("cat_l2")), obstacles,
    )  # fmt: skip


def _cat_l2(has_many_labels: list[bool], cat_l2: float, tree: Tree) -> Vector:
    """The two sides of a split on many labels get a larger λ."""
    further = np.zeros(len(tree.left))
    for node, split in enumerate(tree.splits):
        if split.labels is not None and has_many_labels[split.feature]:
            further[list(tree.children(node))] = cat_l2
    return further
