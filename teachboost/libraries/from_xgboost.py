"""XGBoost's model, from the JSON that it saves."""

import json
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import xgboost

from teachboost import losses
from teachboost.boosting.replay import Recipe
from teachboost.inputs import Features, features_of
from teachboost.libraries import nodes
from teachboost.libraries.model import LibraryModel, OtherLoss, classes_of
from teachboost.libraries.nodes import Node

LOSSES = {
    "reg:squarederror": losses.SquaredError(),
    "binary:logistic": losses.BinomialDeviance(),
    "binary:logitraw": losses.BinomialDeviance(),
    "multi:softmax": losses.MultinomialDeviance(),
    "multi:softprob": losses.MultinomialDeviance(),
}


def read(model: Any, given: nodes.Labels) -> LibraryModel:
    is_estimator = isinstance(model, xgboost.XGBModel)
    booster = model.get_booster() if is_estimator else model
    learner = json.loads(booster.save_raw("json"))["learner"]
    objective, kind = learner["objective"], learner["gradient_booster"]["name"]
    nodes.refuse(
        DART=kind == "dart" or "weight_drop" in learner["gradient_booster"],
        a_linear_booster=kind == "gblinear",
        ranking=objective["name"].startswith("rank:"),
        several_targets=int(learner["learner_model_param"]["num_target"]) > 1,
        a_number_in_place_of_NaN=not np.isnan(getattr(model, "missing", np.nan)),
    )
    forest = learner["gradient_booster"]["model"]
    nodes.refuse(
        a_forest_in_each_round=forest["gbtree_model_param"]["num_parallel_tree"] != "1",
        vector_leaves=any(
            int(tree["tree_param"]["size_leaf_vector"]) > 1 for tree in forest["trees"]
        ),
    )
    config = json.loads(booster.save_config())["learner"]["gradient_booster"]
    settings, names = config["tree_train_param"], _features(learner, forest, given)
    rate = _short(settings["eta"]) or 1.0
    trees = [
        nodes.tree_from(0, partial(_node, tree, _label_sets(tree), rate), names)
        for tree in forest["trees"]
    ]
    rounds = [tuple(trees[a:b]) for a, b in pairwise(forest["iteration_indptr"])]
    if is_estimator and booster.attr("best_iteration") is not None:
        del rounds[
            booster.best_iteration + 1 :
        ]  # as its predict does, unlike a Booster's
    per_round = max(int(learner["learner_model_param"]["num_class"]), 1)
    loss = LOSSES.get(objective["name"], OtherLoss(objective["name"]))
    if callable(getattr(model, "objective", None)):
        loss = OtherLoss("custom")
    boost = _short(objective.get("reg_loss_param", {}).get("scale_pos_weight", 1))
    read = LibraryModel(
        np.zeros(per_round) if per_round > 1 else 0.0, rounds, [rate] * len(rounds),
        names, loss, classes_of(model, loss, per_round), recipe=_recipe(settings),
        class_weights=partial(_class_weights, boost) if boost != 1 else None,
    )  # fmt: skip
    read.start = _start(booster, read)
    return read


def _short(text: Any) -> float:
    """A setting as its user typed it: 0.3, where XGBoost has 0.300000012."""
    return float(str(np.float32(text)))


def _class_weights(scale_pos_weight: float, y: Any) -> Any:
    return np.where(y == 1, scale_pos_weight, 1.0)


def _start(booster: Any, read: LibraryModel) -> Any:
    """Asked of the library, since each objective stores its start on its own scale."""
    gaps, first = np.full((1, len(read.feature_names)), np.nan), min(read.rounds, 1)
    theirs = booster.predict(
        xgboost.DMatrix(gaps), output_margin=True, validate_features=False,
        iteration_range=(0, first),
    )  # fmt: skip
    start = (theirs - read.up_to(first).scores_of_matrix(gaps))[0]
    return start if start.ndim else float(start)


def _features(learner: Any, forest: Any, given: nodes.Labels) -> Features:
    n = int(learner["learner_model_param"]["num_feature"])
    names = learner["feature_names"]
    stored, labels = forest.get("cats", {}).get("enc", []), dict[int, list[Any]]()
    for j in (j for j, kind in enumerate(learner["feature_types"]) if kind == "c"):
        if not stored:  # it was given codes, and no labels
            last = max(max(t["categories"], default=0) for t in forest["trees"])
            labels[j] = list(range(last + 1))
        elif "offsets" in stored[j]:
            labels[j] = _words(stored[j], given.get(j, []))
        else:
            labels[j] = stored[j]["values"]
    return Features(names or features_of(np.empty((0, n))), labels, not names)


def _words(stored: Any, given: list[Any]) -> list[str]:
    text, ends = bytes(b % 256 for b in stored["values"]), stored["offsets"]
    if text.isascii():
        return [text[a:b].decode() for a, b in pairwise(ends)]
    # It takes the count of letters for the count of bytes, and so loses the last few.
    if len(given) != len(ends) - 1 or not "".join(given).encode().startswith(text):
        raise nodes.labels_lost("XGBoost does not keep labels with accents whole")
    return given


def _label_sets(tree: Any) -> dict[int, list[int]]:
    parts = (tree[f"categories_{part}"] for part in ("nodes", "segments", "sizes"))
    return {
        node: tree["categories"][first : first + size]
        for node, first, size in zip(*parts, strict=True)
    }


def _node(tree: Any, label_sets: dict[int, list[int]], rate: float, n: int) -> Node:
    cover, number = tree["sum_hessian"][n], tree["split_conditions"][n]
    children = tree["left_children"][n], tree["right_children"][n]
    if children[0] < 0:  # a leaf keeps its value in place of a threshold
        return Node(float(np.float32(number)) / rate, cover, cover)
    feature, gaps_left = tree["split_indices"][n], bool(tree["default_left"][n])
    if n in label_sets:  # XGBoost sends the labels that it lists to the right
        split = nodes.one_of(feature, label_sets[n], not gaps_left)
        children = children[::-1]
    else:
        split = nodes.below_in_float32(feature, number, gaps_left)
    gain = tree["loss_changes"][n]
    return Node(0.0, cover, cover, gain=gain, split=split, children=children)


def _recipe(settings: Any) -> Recipe:
    obstacles = []
    if (share := _short(settings["subsample"])) < 1:
        obstacles.append(nodes.SUBSAMPLED.format(f"subsample={share:g}"))
    if "1" in settings["monotone_constraints"]:
        obstacles.append(nodes.CONSTRAINED)
    l2, l1, most = (_short(settings[n]) for n in ("lambda", "alpha", "max_delta_step"))
    return Recipe("XGBoost", l2, l1, most, softmax_cover=2, obstacles=obstacles)
