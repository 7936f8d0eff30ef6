"""A problem with its key, and the pieces that every topic builds one from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from teachboost.arrays import Array, Vector
from teachboost.boosting.gradient import GradientStep
from teachboost.boosting.steps import Step
from teachboost.views.tables import View, as_text, grid, number, sentence

SPLIT_RULE = "A threshold lies midway between two neighbouring values, and rows below it go left."
CLEAR_LEAD = 0.03  # the best gain leads by this share, so rounding cannot change it


class Unsuitable(Exception):
    """These numbers do not make a good problem, and others must be drawn."""


def require(condition: Any) -> None:
    if not condition:
        raise Unsuitable


class Part(NamedTuple):
    """One question. It must make sense without the others, as Moodle may show it so."""

    question: str
    answer: float
    tolerance: float = 0.02


@dataclass(frozen=True)
class Problem:
    title: str
    rows: Mapping[str, Vector]
    method: str
    parts: Sequence[Part]
    working: Sequence[View]

    @property
    def table(self) -> View:
        return across(self.rows)


def across(lines: Mapping[str, Iterable[Any]]) -> View:
    """A table that runs across the page, with a line for each quantity."""
    first, *others = ([name, *as_text(values)] for name, values in lines.items())
    return grid(first, others)


def increasing_x(random: Random, n: int) -> Vector:
    return np.array(sorted(random.sample(range(1, 17), n)), float)


def whole_numbers(random: Random, n: int, low: int, high: int) -> Vector:
    return np.array([random.randint(low, high) for _ in range(n)], float)


def with_whole_mean(y: Vector) -> Vector:
    """The first few values raised by 1, so that the residuals start as whole numbers."""
    return y + (np.arange(len(y)) < -y.sum() % len(y))


def cuts_of(step: Step) -> dict[str, Array]:
    """The sums and the gain at every threshold that a step's stump could have used."""
    cuts = step.candidates()
    require_clear_winner(cuts["gain"])
    return cuts


def require_clear_winner(gains: Vector) -> None:
    *_, second, best = 0.0, *np.sort(gains)
    require(best > 1e-3 and best - second > CLEAR_LEAD * best)


def split_working(step: GradientStep, called: str = "pseudo-residual") -> list[View]:
    """A round's pseudo-residuals, the gain at each threshold, and the winner."""
    cuts, data, tree = cuts_of(step), step.data, step.tree
    rows = dict(zip(data.feature_names, data.X.T, strict=True)) | {"score": step.before}
    if called != "residual" and data.classes is None:
        rows["residual"] = data.y - step.before
    rows[called] = step.pseudo_residuals
    splits = [
        f"{f} < {t:g}" for f, t in zip(cuts["feature"], cuts["threshold"], strict=True)
    ]
    gains: dict[str, Any] = {
        "split": splits,
        "rows left": cuts["left cover"],
        "left mean": cuts["left sum"] / cuts["left cover"],
        "right mean": cuts["right sum"] / cuts["right cover"],
        "gain": cuts["gain"],
    }
    return [
        across(rows),
        across(gains),
        sentence(
            f"The greatest gain, {number(tree.gain[0])}, is at "
            f"{splits[cuts['gain'].argmax()]}."
        ),
    ]


GAIN_RULE = sentence(
    "A split's gain is (rows left × rows right / rows) × (left mean − right mean)²."
)


def listed(values: Iterable[float]) -> str:
    return ", ".join(map(number, values))


def new_score(step: Step, row: int, value: float) -> View:
    return sentence(
        f"At x = {step.data.X[row, 0]:g} the new score is {number(step.before[row])} + "
        f"{step.weight:g} × ({number(value)}) = {number(step.after[row])}."
    )
