"""A model as its user sees it: the record behind it, and the columns that it was given."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from teachboost import inputs
from teachboost.arrays import Array, Data, Indices, Matrix
from teachboost.boosting.ensemble import Ensemble
from teachboost.interpret.pipelines import MIXED, input_names, sources_of
from teachboost.libraries import read_model, reader_for
from teachboost.trees.fast.packed import PackedTrees


@dataclass
class Reading:
    model: Ensemble
    preparation: Pipeline | None  # what turns the user's table into the trees'

    @classmethod
    def of(cls, model: Any, rounds: int | None, X: Data = None) -> "Reading":
        """The first `rounds` rounds of an `Ensemble`, an estimator or a pipeline."""
        preparation = None
        if isinstance(model, Pipeline):
            is_working = [
                step not in (None, "passthrough") for _, step in model.steps[:-1]
            ]
            preparation, model = model[:-1] if any(is_working) else None, model[-1]
        if reader_for(model):
            model = read_model(model, X if preparation is None else None)
        elif isinstance(model, BaseEstimator):
            check_is_fitted(model)
        if not isinstance(record := getattr(model, "ensemble_", model), Ensemble):
            kind = type(model).__name__
            raise ValueError(
                f"model must be a teachboost model, or one that read_model takes, not {kind}."
            )
        return cls(record.up_to(rounds), preparation)

    @cached_property
    def names(self) -> Sequence[Any]:
        """The user's own columns."""
        if self.preparation is None:
            return self.model.feature_names
        return input_names(self.preparation)

    @cached_property
    def sources(self) -> Indices:
        """For each feature of the trees, the user's column that it is made from."""
        own = np.arange(len(self.names))
        return own if self.preparation is None else sources_of(self.preparation, own)

    def unmixed_sources(self) -> Indices:
        if (self.sources == MIXED).any():
            raise ValueError(
                "The pipeline mixes columns, or does not name those that it makes, so a "
                "split cannot be traced to one of yours. Use permutation importance or "
                "dependence by the average, or pass the booster alone: model[-1]."
            )
        return self.sources

    def matrix(self, X: Data) -> Matrix:
        """The user's rows, as the trees see them."""
        prepared = X if self.preparation is None else self.preparation.transform(X)
        return inputs.as_matrix(prepared, self.model.feature_names)

    def column(self, X: Data, j: int) -> pd.Series:
        return X.iloc[:, j] if hasattr(X, "iloc") else pd.DataFrame(X).iloc[:, j]

    def labels(self, X: Data, j: int) -> list[Any] | None:
        """A column's labels, if it has them: the model's own or, in a pipeline, X's."""
        if self.preparation is None:
            return inputs.labels_of(self.names).get(j)
        return inputs.labels_in(self.column(X, j))

    def column_number(self, feature: Any) -> int:
        """A name comes first. A position serves only where no name is a number."""
        names = list(self.names)
        if feature in names:
            return names.index(feature)
        if isinstance(feature, str) and (spelt := feature.replace(" ", "_")) in names:
            return names.index(spelt)
        by_position = not any(
            issubclass(kind, Integral) for kind in set(map(type, names))
        )
        if (
            by_position
            and isinstance(feature, Integral)
            and feature in range(len(names))
        ):
            return int(feature)
        near = get_close_matches(str(feature), list(map(str, names))) or names[:5]
        position = f" or its number, from 0 to {len(names) - 1}" * by_position
        raise ValueError(
            f"feature {feature!r} is not a column's name{position}. Names include {near}."
        )

    @cached_property
    def packed(self) -> PackedTrees:
        return self.model.packed()

    def round_of_each_node(self) -> Indices:
        trees_in_each = np.array([len(trees) for trees in self.model.trees], int)
        rounds = np.arange(1, self.model.rounds + 1)
        return rounds.repeat(trees_in_each).repeat(self.packed.sizes)

    def node_moves(self) -> Array:
        """What each node, as a leaf, adds to the score: for K classes, a column each."""
        model, packed = self.model, self.packed
        if not model.rounds:
            return np.zeros((0, *np.shape(model.start)))
        weights = np.array(model.weights)[self.round_of_each_node() - 1]
        moves = (packed.joined("value").T * weights).T
        if (per_round := len(model.trees[0])) == 1:
            return moves
        own_class = np.tile(np.eye(per_round), (model.rounds, 1))
        return moves[:, None] * own_class.repeat(packed.sizes, axis=0)

    def score_of_class(self, scores: Array, of_class: Any) -> Array:
        """One class's part of `scores`, whose last axis is the class if there are K."""
        has_many = np.ndim(self.model.start) > 0
        if of_class is None and not has_many:
            return scores
        k = self.model.class_number(of_class)
        return scores[..., k] if has_many else scores * (2 * k - 1)
