"""The columns to search, sorted once for a whole fit."""

from typing import Any

import numpy as np

from teachboost.arrays import Indices, Matrix, Vector
from teachboost.trees.questions import Question
from teachboost.trees.tree import Split


class Ranks:
    """Each column of numbers, with its sorting order and dense ranks.

    A tree cares only for the order of a column's values, so a search can work on ranks:
    0 for the smallest value, 1 for the next, and the same rank for equal values. The
    column of a label is never written out, since there may be thousands.
    """

    def __init__(self, X: Matrix, questions: list[Question]) -> None:
        self.questions, self.features = questions, np.ascontiguousarray(X.T)
        numeric = {c: q for c, q in enumerate(questions) if q.label is None}
        self.line = {column: line for line, column in enumerate(numeric)}
        self.are_plain = all(part is None for q in questions for part in q[1:])
        self.values = self.features
        if not self.are_plain:
            offered = [q.offered(self.features[q.feature]) for q in numeric.values()]
            self.values = np.reshape(offered, (len(numeric), len(X)))
        self.order = self.values.argsort(axis=1)
        ascending = np.take_along_axis(self.values, self.order, axis=1)
        self.sorted_ranks = np.zeros(self.order.shape, np.min_scalar_type(len(X)))
        rises = ascending[:, 1:] > ascending[:, :-1]
        self.sorted_ranks[:, 1:] = rises.cumsum(axis=1)
        self.has_ties = not rises.all()
        self._by_label: dict[int, tuple[Indices, Vector]] = {}

    def offered(self, column: int, rows: Any) -> Vector:
        if column in self.line:
            return self.values[self.line[column]][rows]
        question = self.questions[column]
        return question.offered(self.features[question.feature][rows])

    def split(self, column: int, left: Indices, right: Indices) -> Split:
        question = self.questions[column]
        return question.split(self.features[question.feature], left, right)

    def yes_rows(self, column: int) -> Indices:
        """The rows that answer yes to a question about a label."""
        feature, gaps_left, label, _ = self.questions[column]
        if feature not in self._by_label:
            order = self.features[feature].argsort(kind="stable")  # gaps come last
            self._by_label[feature] = order, self.features[feature][order]
        order, codes = self._by_label[feature]
        first, end, gaps = codes.searchsorted([label, (label or 0) + 1, np.nan])  # type: ignore[arg-type]
        return np.append(order[first:end], order[gaps:] if gaps_left else order[:0])
