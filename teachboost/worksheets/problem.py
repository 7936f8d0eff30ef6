"""A problem with its key, and the pieces that every topic builds one from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np

from teachboost.arrays import Array, Vector
from teachboost.boosting.gradient import GradientStep
from teachboost.boosting.steps import Step
from teachboost.exercises.exercise import Mistake
from teachboost.trees import Tree
from teachboost.views.tables import View, as_text, grid, number, sentence

SPLIT_RULE = "A threshold lies midway between two neighbouring values, and rows below it go left."
CLEAR_LEAD = 0.03  # the best gain leads by this share, so rounding cannot change it
PRECISION = "Carry four decimals through your working, and give answers to three."
NEARLY = 5  # tolerances, within which a wrong answer is put down to rounding
OR = " Or: "
WRONG_SIGN = "The size is right, but the sign is wrong."
RATE_TOO_SOON = "That has the learning rate in it. A leaf value comes before the rate."
OTHER_LEAF = "That is the value of the other leaf."

Answers = dict[str, Any]  # numbers, by the letter of the part


class Unsuitable(Exception):
    """These numbers do not make a good problem, and others must be drawn."""


def require(condition: Any) -> None:
    if not condition:
        raise Unsuitable


class Part(NamedTuple):
    """One question, whose answer earns all of its marks or none."""

    question: str
    marks: int
    tolerance: float = 0.02

    @property
    def worth(self) -> str:
        return f"{self.marks} mark" + "s" * (self.marks != 1)


@dataclass(frozen=True)
class Problem:
    """Each of `mistakes` gives the answers that it leads to, by the parts' letters."""

    title: str
    rows: Mapping[str, Any]
    method: str
    parts: Sequence[Part]
    answers: Answers
    working: Sequence[View]
    mistakes: Sequence[Mistake]

    @property
    def table(self) -> View:
        return across(self.rows)

    @property
    def lettered(self) -> dict[str, Part]:
        return dict(zip(self.answers, self.parts, strict=True))

    @cached_property
    def wrong_answers(self) -> dict[str, list[tuple[float, str]]]:
        """For each part, the wrong answers that have a name, no two of them alike."""
        tried = [(each.wrong(), each.message) for each in self.mistakes]
        tried.append(({k: -answer for k, answer in self.answers.items()}, WRONG_SIGN))
        return {
            letter: _told_apart(
                [(answers[letter], why) for answers, why in tried if letter in answers],
                self.answers[letter],
                part.tolerance,
            )
            for letter, part in self.lettered.items()
        }


def _told_apart(
    wrong: list[tuple[float, str]], right: float, tolerance: float
) -> list[tuple[float, str]]:
    """Where slips lead to one number, it cannot say which was made, so two are told."""
    reasons: dict[float, list[str]] = {}
    for value, why in wrong:
        if abs(value - right) > tolerance + 1e-4:
            near = (
                known for known in reasons if abs(value - known) <= tolerance + 1e-4
            )
            reasons.setdefault(next(near, round(float(value), 4)), []).append(why)
    return [
        (value, OR.join([*dict.fromkeys(whys)][:2])) for value, whys in reasons.items()
    ]


def slip(message: str, **answers: Any) -> Mistake:
    """A mistake whose answers are at hand, with no need to run a round again."""
    return Mistake(lambda: answers, message)


def threshold_slips(**trees: Tree) -> Iterator[Mistake]:
    """For the parts that ask for a tree's first threshold."""
    message = "That is a value of x. A threshold lies midway between two of them."
    for letter, tree in trees.items():
        threshold, half_gap = tree.threshold[0], tree.splits[0].slack
        for neighbour in threshold - half_gap, threshold + half_gap:
            yield slip(message, **{letter: neighbour})


def own_value(step: Any, row: int) -> float:
    """The value of the leaf that holds a row."""
    return step.tree.value[step.leaves[row]]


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
    data = step.data
    rows = dict(zip(data.feature_names, data.X.T, strict=True)) | {"score": step.before}
    if called != "residual" and data.classes is None:
        rows["residual"] = data.y - step.before
    rows[called] = step.pseudo_residuals
    return [across(rows), *gains_working(step)]


def gains_working(step: GradientStep) -> list[View]:
    cuts, tree = cuts_of(step), step.tree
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
