"""An estimator's parameters, from which each class's `help` lists its own.

n_estimators: The number of rounds.
learning_rate: ν, the share of each tree that is added to the score.
max_depth: The most questions that a row is asked. None is no limit. Where the default
    is "auto", that is 1 (a stump), or no limit if max_leaf_nodes is set.
max_leaf_nodes: Split the most promising leaf next, up to this many leaves.
min_samples_leaf: The fewest rows that a leaf may hold.
max_bins: Try only the thresholds between this many bins of about equal weight. None
    tries every threshold.
reg_lambda: λ, added to every node's cover. It shrinks similarities and leaf values.
gamma: γ, the gain that a split needs to survive pruning.
min_child_weight: The least cover that a leaf may have.
base_score: The first prediction, which for classes is a probability. None takes the
    mean, or the class's share.
loss: What a miss costs. The choices are above.
alpha: Huber's δ is this quantile of each round's misses.
weak_learner: A scikit-learn regressor to use in place of trees, whose parameters then
    do not apply. Each round finds one multiplier ρ for it, by line search.
subsample: The share of rows, drawn anew each round, that a tree learns from.
resample: Draw the rows by weight, in place of handing the tree the weights.
grower: "sklearn" or "numpy". They differ only in speed and in how ties fall.
n_iter_no_change: Stop after this many rounds with no new best on held-out rows, and
    keep the model up to its best round.
validation_fraction: The share of rows held out for that purpose.
random_state: The seed for drawing rows, holding out, and scikit-learn's ties.
"""

import inspect
import re
from dataclasses import dataclass, field, fields
from typing import Any, Literal, dataclass_transform

import numpy as np

MEANINGS = dict(re.findall(r"(?m)^(\w+): (.*(?:\n .*)*)", __doc__ or ""))


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def estimator(kind: Any) -> Any:
    """Make a class's fields its parameters, and list them all in its docstring."""
    kind.__doc__ = inspect.cleandoc(kind.__doc__ or "") + "\n\nParameters\n----------"
    for each in fields(dataclass(eq=False, repr=False, kw_only=True)(kind)):
        meaning = MEANINGS.get(each.name)
        kind.__doc__ += f"\n{each.name} : default {each.default!r}\n    {meaning}"
    return kind


@estimator
class Settings:
    """What gradient boosting and AdaBoost share."""

    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int | Literal["auto"] | None = "auto"
    max_leaf_nodes: int | None = None
    min_samples_leaf: int = 1
    max_bins: int | None = None
    grower: str = "sklearn"
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    random_state: int | np.random.RandomState | None = 0


@estimator
class SimilaritySettings:
    """Under XGBoost's names, and with its defaults."""

    max_depth: int | None = 6
    reg_lambda: float = 1
    gamma: float = 0
    min_child_weight: float = 1
    max_bins: int | None = None
