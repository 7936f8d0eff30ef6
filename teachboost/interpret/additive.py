"""A model of stumps is additive: a start, plus one function of each feature."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from teachboost.arrays import Data
from teachboost.inputs import as_matrix
from teachboost.interpret.reading import ensemble_of, node_moves, score_of_class


@dataclass(frozen=True, eq=False, repr=False)
class AdditiveModel:
    """``start + components.sum(axis=1)`` is the model's score for each row of `X`."""

    start: float
    components: pd.DataFrame  # f_j(x_j): a row for each row, a column for each feature
    X: pd.DataFrame

    def curve(self, feature: str) -> pd.Series:
        """One component, at each distinct value of its feature."""
        by_value = self.components[feature].groupby(self.X[feature]).first()
        return by_value.rename("component")

    def __repr__(self) -> str:
        used = int(self.components.any().sum())
        return f"AdditiveModel(start={self.start:.4g}, features_used={used})"


def additive_components(
    model: Any, X: Data, rounds: int | None = None, *, of_class: Any = None
) -> AdditiveModel:
    """Gather a model's stumps by feature. With K classes, say which in `of_class`."""
    model = ensemble_of(model, rounds)
    start, packed, names = model.start, model.packed(), list(model.feature_names)
    if any(tree.depth > 1 for tree in packed.trees):
        raise ValueError(
            "Only a model of stumps is additive, and this one has deeper trees. Refit "
            "with max_depth=1, or use partial_dependence."
        )
    index = X.index if isinstance(X, pd.DataFrame) else None
    X, moves = as_matrix(X, model.feature_names), node_moves(model, packed)
    components = np.zeros((*X.shape, *np.shape(start)))
    for root in packed.roots:
        if packed.is_leaf[root]:  # a tree with no split only shifts the start
            start = start + moves[root]
        else:
            feature = packed.feature[root]
            goes_right = packed.goes_right(root, X[:, feature])
            components[:, feature] += moves[packed.child(root, goes_right)]
    start = score_of_class(model, np.asarray(start), of_class)
    components = score_of_class(model, components, of_class)
    return AdditiveModel(
        float(start),
        pd.DataFrame(components, index, names),
        pd.DataFrame(X, index, names),
    )
