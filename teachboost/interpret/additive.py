"""A model of stumps is additive: a start, plus one function of each feature."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from teachboost.arrays import Data
from teachboost.interpret.reading import Reading


@dataclass(frozen=True, eq=False, repr=False)
class AdditiveModel:
    """``start + components.sum(axis=1)`` is the model's score for each row of `X`."""

    start: float
    components: pd.DataFrame  # f_j(x_j): a row for each row, a column for each feature
    X: pd.DataFrame

    def curve(self, feature: str) -> pd.Series:
        """One component, at each distinct value of its feature."""
        by_value = (
            self.components[feature].groupby(self.X[feature], observed=True).first()
        )
        return by_value.rename("component")

    def __repr__(self) -> str:
        used = int(self.components.any().sum())
        return f"AdditiveModel(start={self.start:.4g}, features_used={used})"


def additive_components(
    model: Any, X: Data, rounds: int | None = None, *, of_class: Any = None
) -> AdditiveModel:
    """Gather a model's stumps by feature. With K classes, say which in `of_class`."""
    reading = Reading.of(model, rounds, X)
    start, packed, names = reading.model.start, reading.packed, list(reading.names)
    if any(tree.depth > 1 for tree in packed.trees):
        raise ValueError(
            "Only a model of stumps is additive, and this one has deeper trees. Refit "
            "with max_depth=1, or use partial_dependence."
        )
    matrix, moves, sources = (
        reading.matrix(X),
        reading.node_moves(),
        reading.unmixed_sources(),
    )
    components = np.zeros((len(matrix), len(names), *np.shape(start)))
    for root in packed.roots:
        if packed.is_leaf[root]:  # a tree with no split only shifts the start
            start = start + moves[root]
        else:
            feature = packed.feature[root]
            goes_right = packed.goes_right(root, matrix[:, feature], has_gaps=True)
            components[:, sources[feature]] += moves[packed.child(root, goes_right)]
    rows = pd.DataFrame(X).set_axis(names, axis=1)
    return AdditiveModel(
        float(reading.score_of_class(np.asarray(start), of_class)),
        pd.DataFrame(reading.score_of_class(components, of_class), rows.index, names),
        rows.infer_objects().copy(),
    )
