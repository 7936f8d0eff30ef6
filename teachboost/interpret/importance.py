"""Which features the trees split on, and how much those splits gained."""

from typing import Any

import numpy as np
import pandas as pd

from teachboost.arrays import Matrix
from teachboost.interpret.reading import Reading


def gains_by_round(model: Any, rounds: int | None = None) -> Matrix:
    """Each feature's total gain so far: a row a round from 0, a column a feature."""
    return _gains_by_round(Reading.of(model, rounds))


def _gains_by_round(reading: Reading) -> Matrix:
    model, packed = reading.model, reading.packed
    round_of = reading.round_of_each_node()
    credit = np.array(model.weights)[round_of - 1] if model.is_vote else 1.0
    gains, splits = np.zeros((model.rounds + 1, len(reading.names))), ~packed.is_leaf
    where = round_of[splits], reading.unmixed_sources()[packed.feature[splits]]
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
    reading = Reading.of(model, rounds)
    gains, names = _gains_by_round(reading)[-1], reading.names
    if root:
        gains = np.sqrt(gains)
    if gains.any():
        gains = gains / (gains.max() if scale == "max" else gains.sum()) * 100
    index = pd.Index(list(names), name="feature", tupleize_cols=False)
    importance = pd.Series(gains, index, name="importance")
    return importance.sort_values(ascending=False, kind="stable")


def predictors_used(model: Any, rounds: int | None = None) -> pd.Series:
    """How many different features have been split on, by round from 0."""
    reading = Reading.of(model, rounds)
    splits = ~reading.packed.is_leaf
    used = reading.unmixed_sources()[reading.packed.feature[splits]]
    first_rounds = reading.round_of_each_node()[splits][np.unique(used, True)[1]]
    counts = np.bincount(first_rounds, minlength=reading.model.rounds + 1).cumsum()
    return pd.Series(counts, name="predictors used").rename_axis("round")
