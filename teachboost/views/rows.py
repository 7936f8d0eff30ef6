"""A step's two tables, in the user's own words: its rows, and the splits that it tried."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from teachboost.arrays import Array
from teachboost.boosting.steps import Step
from teachboost.inputs import labels_of
from teachboost.trees import Tree
from teachboost.views import tables
from teachboost.views.tables import MAX_ROWS, View, without_rounding_error
from teachboost.views.tree_drawing import GAP, in_words

ALL_FEATURES = 8  # a table with no more than this is shown whole
USED_FEATURES = 3  # of a wider one, the first few that the tree asks about
SUMS = {"score", "residual", "pseudo-residual", "leaf value", "new score"}


class Look(NamedTuple):
    max_rows: int | None
    digits: int
    candidates: bool

    def number(self, value: float) -> str:
        return tables.number(value, self.digits)


def size_of(step: Step) -> float:
    """How large the numbers are that a step adds and subtracts."""
    return max(np.abs(step.data.y).max(), np.abs(step.after).max())


def rows_table(
    step: Step, trees: Sequence[Tree], columns: dict[str, Any], look: Look
) -> View:
    """The step's own columns, after the target and the features that matter here."""
    data = step.data
    shown = list(range(len(data.feature_names)))
    if len(shown) > ALL_FEATURES:
        used = (j for tree in trees for j in tree.feature[~tree.is_leaf].tolist())
        shown = list(dict.fromkeys(used))[:USED_FEATURES]
    # As pairs, since a user's column may itself be called "score".
    named = [(data.feature_names[j], _as_given(step, j)) for j in shown]
    y = data.y if data.classes is None else data.classes[data.y.astype(int)]
    named.append((data.target_name, y))
    if data.weights is not None:
        named.append(("sample weight", data.weights))
    if step.sample is not None and "times drawn" not in columns:
        is_drawn = np.isin(np.arange(len(y)), step.sample)
        named.append(("drawn?", np.where(is_drawn, "yes", "no")))
    for name, values in columns.items():
        is_sum = name in SUMS
        named.append(
            (name, without_rounding_error(values, size_of(step)) if is_sum else values)
        )
    return tables.columns_table(named, look.digits, look.max_rows, exact=len(shown))


def _as_given(step: Step, feature: int) -> Array:
    x = step.data.X[:, feature]
    cells, known = np.full(len(x), GAP, object), ~np.isnan(x)
    labels = labels_of(step.data.feature_names).get(feature)
    cells[known] = (
        np.array(list(map(str, labels)))[x[known].astype(int)] if labels else x[known]
    )
    return cells


def show_candidates(
    candidates: dict[str, Array], max_rows: int | None = MAX_ROWS, digits: int = 4
) -> View:
    """The splits that a node tried. Of many, those that gain most."""
    gain, n_tried = candidates["gain"], len(candidates["gain"])
    best_first = np.lexsort([-gain, ~candidates["allowed"]])
    shown = np.sort(best_first[:max_rows])
    columns = {name: values[shown] for name, values in candidates.items()}
    columns["gain"] = without_rounding_error(
        columns["gain"], np.abs(gain).max(initial=0)
    )
    features, thresholds = columns.pop("feature"), columns.pop("threshold").tolist()
    labels = columns.pop("label", [None] * len(shown))
    written = tables.told_apart([t if np.isfinite(t) else 0 for t in thresholds], 4)
    asked = [
        in_words(name, threshold, text, None if label is None else [label])
        for name, threshold, text, label in zip(
            features, thresholds, written, labels, strict=True
        )
    ]
    if "gaps" in columns:
        columns["gaps"] = np.array([way or "" for way in columns["gaps"]])
    if not (allowed := columns.pop("allowed")).all():
        columns["allowed"] = np.where(allowed, "yes", "no")
    named = [("split", asked), *columns.items()]
    parts = [tables.columns_table(named, digits, max_rows=None)]
    if len(shown) < n_tried:
        parts.append(
            tables.sentence(f"The best {len(shown)} of {n_tried:,} candidates.")
        )
    return tables.stacked(parts)
