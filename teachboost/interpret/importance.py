"""Which features the trees split on, and how much those splits gained."""

from typing import Any

import numpy as np
import pandas as pd

from teachboost.arrays import Matrix
from teachboost.interpret.reading import ensemble_of, round_of_each_node


def gains_by_round(model: Any) -> Matrix:
    """Each feature's total gain so far: a row a round from 0, a column a feature."""
    model = ensemble_of(model, None)
    packed = model.packed()
    round_of = round_of_each_node(model, packed)
    credit = np.array(model.weights)[round_of - 1] if model.is_vote else 1.0
    gains = np.zeros((model.rounds + 1, len(model.feature_names)))
    splits = ~packed.is_leaf
    where = round_of[splits], packed.feature[splits]
    np.add.at(gains, where, (credit * packed.joined("gain"))[splits])
    return gains.cumsum(axis=0)


def relative_importance(
    model: Any, scale: str = "max", root: bool = False, rounds: int | None = None
) -> pd.Series:
    """Each feature's total gain over the first `rounds` rounds, largest first.

    ``scale="max"`` puts the leader at 100, and ``scale="sum"`` gives percentages, as
    R's gbm does. ``root=True`` takes square roots first, as the figures in The
    Elements of Statistical Learning do.
    """
    if scale not in ("max", "sum"):
        raise ValueError(f'scale must be "max" or "sum", not {scale!r}.')
    model = ensemble_of(model, rounds)
    gains = gains_by_round(model)[-1]
    if root:
        gains = np.sqrt(gains)
    if gains.any():
        gains = gains / (gains.max() if scale == "max" else gains.sum()) * 100
    names = pd.Index(model.feature_names, name="feature", tupleize_cols=False)
    importance = pd.Series(gains, names, name="importance")
    return importance.sort_values(ascending=False, kind="stable")


def predictors_used(model: Any, rounds: int | None = None) -> pd.Series:
    """How many different features have been split on, by round from 0."""
    model = ensemble_of(model, rounds)
    packed = model.packed()
    _, first_use = np.unique(packed.feature[~packed.is_leaf], return_index=True)
    first_rounds = round_of_each_node(model, packed)[~packed.is_leaf][first_use]
    counts = np.bincount(first_rounds, minlength=model.rounds + 1).cumsum()
    return pd.Series(counts, name="predictors used").rename_axis("round")
