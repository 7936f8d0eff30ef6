"""Tracing each column that a pipeline makes to the user's column that it came from."""

import copy
import re
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import FeatureUnion, Pipeline

from teachboost.arrays import Indices
from teachboost.inputs import Features, features_of

MIXED = -1  # the source of a column that is made from several, or from who knows which


def input_names(preparation: Pipeline) -> Features:
    first = next(s for _, s in preparation.steps if s not in (None, "passthrough"))
    if hasattr(first, "feature_names_in_"):
        return Features(first.feature_names_in_)
    return features_of(np.empty((0, first.n_features_in_)))


def sources_of(step: Any, given: Indices) -> Indices:
    """The sources of the columns that a step makes, from those of the columns it gets."""
    if step is None or isinstance(step, str):
        return given[:0] if step == "drop" else given
    if isinstance(step, Pipeline):
        for _, each in step.steps:
            given = sources_of(each, given)
        return given
    if isinstance(step, FeatureUnion):
        return np.hstack([sources_of(each, given) for _, each in step.transformer_list])
    if isinstance(step, ColumnTransformer):
        parts = ((each, _chosen(step, given, by)) for _, each, by in step.transformers_)
        return np.hstack([sources_of(each, own) for each, own in parts if len(own)])
    if not hasattr(step, "get_feature_names_out"):
        return np.array([MIXED])
    # The step names what it makes after what it gets, so hand it names that stand out.
    unnamed = copy.copy(step)
    vars(unnamed).pop("feature_names_in_", None)
    marks = np.array([f"⟦{source}⟧" for source in given], object)
    made = unnamed.get_feature_names_out(marks[: getattr(step, "n_features_in_", None)])
    found = [
        set(re.findall(r"⟦(-?\d+)⟧", name)) or set(map(str, given)) for name in made
    ]
    return np.array([int(min(own)) if len(own) == 1 else MIXED for own in found], int)


def _chosen(step: ColumnTransformer, given: Indices, by: Any) -> Indices:
    """The sources of the columns picked by names, positions, a mask or a slice."""
    named = pd.Series(given, getattr(step, "feature_names_in_", None))
    keys = [by.start, by.stop] if isinstance(by, slice) else np.ravel(by).tolist()
    pick = named.loc if any(isinstance(key, str) for key in keys) else named.iloc
    return pick[by if isinstance(by, slice) else keys].to_numpy()
