"""Finding the record behind a model, and a feature or a class within it."""

from difflib import get_close_matches
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from teachboost.arrays import Array
from teachboost.boosting.ensemble import Ensemble
from teachboost.trees.fast.packed import PackedTrees


def ensemble_of(model: Any, rounds: int | None) -> Ensemble:
    """The first `rounds` rounds of an `Ensemble`, or of an estimator's."""
    if isinstance(model, Pipeline):
        raise ValueError(
            "model is a pipeline. Pass its booster, model[-1], and for X the prepared "
            "table, model[:-1].transform(X)."
        )
    if isinstance(model, BaseEstimator):
        check_is_fitted(model)
    model = getattr(model, "ensemble_", model)
    if not isinstance(model, Ensemble):
        raise ValueError(
            f"model must be a teachboost model, not {type(model).__name__}."
        )
    return model.up_to(rounds)


def round_of_each_node(model: Ensemble, packed: PackedTrees) -> Array:
    trees_in_each = np.array([len(trees) for trees in model.trees], int)
    return np.arange(1, model.rounds + 1).repeat(trees_in_each).repeat(packed.sizes)


def node_moves(model: Ensemble, packed: PackedTrees) -> Array:
    """What each node, as a leaf, adds to the score: with K classes, a column for each."""
    if not model.rounds:
        return np.zeros((0, *np.shape(model.start)))
    weights = np.array(model.weights)[round_of_each_node(model, packed) - 1]
    moves = (packed.joined("value").T * weights).T
    if (per_round := len(model.trees[0])) == 1:
        return moves
    own_class = np.tile(np.eye(per_round), (model.rounds, 1))
    return moves[:, None] * own_class.repeat(packed.sizes, axis=0)


def column_number(model: Ensemble, feature: Any) -> int:
    """A name comes first. A position serves only where no name is a number."""
    names = list(model.feature_names)
    if feature in names:
        return names.index(feature)
    has_positions = not any(isinstance(name, Integral) for name in names)
    if (
        has_positions
        and isinstance(feature, Integral)
        and 0 <= int(feature) < len(names)
    ):
        return int(feature)
    near = get_close_matches(str(feature), list(map(str, names))) or names[:5]
    position = f" or its number, from 0 to {len(names) - 1}" * has_positions
    raise ValueError(
        f"feature {feature!r} is not a column's name{position}. Names include {near}."
    )


def score_of_class(model: Ensemble, scores: Array, of_class: Any) -> Array:
    """One class's part of `scores`, whose last axis is the class if there are K."""
    has_many = np.ndim(model.start) > 0
    if of_class is None and not has_many:
        return scores
    k = model.class_number(of_class)
    return scores[..., k] if has_many else scores * (2 * k - 1)
