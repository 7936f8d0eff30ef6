"""Problems on least squares, absolute error and Huber's loss."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, cast

import numpy as np

from teachboost.arrays import Vector
from teachboost.boosting import boost
from teachboost.boosting.gradient import GradientStep
from teachboost.exercises.exercise import Mistake
from teachboost.exercises.slips import LAD_SLIPS, MEANS_THROUGHOUT, WHOLE_STEP, Mixed
from teachboost.losses import AbsoluteError, Huber, Loss, SquaredError
from teachboost.views.tables import View, number, sentence
from teachboost.worksheets.problem import (
    GAIN_RULE,
    OTHER_LEAF,
    RATE_TOO_SOON,
    SPLIT_RULE,
    Answers,
    Part,
    Problem,
    increasing_x,
    listed,
    new_score,
    own_value,
    require,
    slip,
    split_working,
    threshold_slips,
    whole_numbers,
    with_whole_mean,
)


def lsboost(random: Random) -> Problem:
    x, y = increasing_x(random, 6), with_whole_mean(whole_numbers(random, 6, 1, 20))
    first, second = cast(Any, boost(x[:, None], y, SquaredError(), 2, 0.5))
    require(first.tree.threshold[0] != second.tree.threshold[0])
    row = random.randrange(6)

    def asked(first: Any, second: Any) -> Answers:
        return {
            "a": first.before[0], "b": first.tree.threshold[0], "c": first.tree.value[1],
            "d": second.tree.threshold[0], "e": second.after[row],
        }  # fmt: skip

    def from_start(rule: Callable[[Vector], Any]) -> Answers:
        return asked(*boost(x[:, None], y, Mixed(rule, np.positive, np.mean), 2, 0.5))

    left = first.tree.value[1]
    return Problem(
        "Least-squares boosting",
        {"x": x, "y": y},
        "Carry out two rounds of least-squares boosting with stumps, at a learning "
        f"rate of 0.5. Start from the best constant. {SPLIT_RULE}",
        [
            Part("What is the starting score?", 1),
            Part("What is the threshold of the first stump?", 2),
            Part(
                "What is the first stump's left leaf value, before the learning rate?",
                2,
            ),
            Part("What is the threshold of the second stump?", 2),
            Part(f"What is the score at x = {x[row]:g} after two rounds?", 3),
        ],
        asked(first, second),
        [
            sentence(f"The start is the mean of y, {number(first.before[0])}."),
            GAIN_RULE,
            *least_squares_round(first),
            *least_squares_round(second),
            new_score(second, row, own_value(second, row)),
        ],
        [
            Mistake(
                lambda: asked(*boost(x[:, None], y, SquaredError(), 2, 1.0)), WHOLE_STEP
            ),
            slip(RATE_TOO_SOON, c=0.5 * left),
            slip(
                "That is the leaf's mean of y. A stump is fitted to the residuals.",
                c=first.before[0] + left,
            ),
            slip(OTHER_LEAF, c=first.tree.value[2]),
            slip(
                "That is the first stump's. The second is fitted to the new residuals.",
                d=first.tree.threshold[0],
            ),
            slip(
                "That is the score after one round. Add the second stump.",
                e=first.after[row],
            ),
            Mistake(
                partial(from_start, np.median),
                "That starts at the median. Under squared loss the best constant is the mean.",
            ),
            Mistake(
                partial(from_start, lambda y: 0),
                "That starts at 0. Start at the mean of y.",
            ),
            *threshold_slips(b=first.tree, d=second.tree),
        ],
    )


def least_squares_round(step: GradientStep) -> list[View]:
    *tables, winner = split_working(step, "residual")
    values = (
        f"Its two means, {listed(step.tree.value[1:])}, are the leaf values, and each "
        f"score moves by {step.weight:g} of its own."
    )
    return [sentence(f"Round {step.round}."), *tables, sentence(f"{winner} {values}")]


def lad(random: Random) -> Problem:
    x, y, outlier = _with_an_outlier(random, random.choice([7, 8]))
    rate = random.choice([0.2, 0.4, 0.5])

    def one_round(loss: Loss, rate: float = rate) -> Any:
        return next(boost(x[:, None], y, loss, 1, rate))

    def asked(step: GradientStep) -> Answers:
        return {
            "a": step.before[0], "b": step.tree.threshold[0], "c": own_value(step, outlier),
            "d": step.after[outlier], "e": _residuals_beside(step, outlier).mean(),
        }  # fmt: skip

    def under(loss: Loss, rate: float = rate) -> Answers:
        return asked(one_round(loss, rate))

    step = one_round(AbsoluteError())
    residuals, value = _leaf_of(step, outlier)
    require(value != 0)
    means, means_message = MEANS_THROUGHOUT
    leaf = f"the leaf that holds x = {x[outlier]:g}"
    return Problem(
        "Boosting with absolute error",
        {"x": x, "y": y},
        f"Carry out one round of gradient boosting with absolute error and a stump, at a "
        f"learning rate of {rate:g}. Start from the best constant. The stump is fitted "
        "to the pseudo-residuals by least squares. The sign of 0 is 0, and the median "
        f"of an even count is midway between the middle two. {SPLIT_RULE}",
        [
            Part("What is the starting score?", 1),
            Part("What is the stump's threshold?", 3),
            Part(f"What is the value of {leaf}, before the learning rate?", 3),
            Part(f"What is the new score at x = {x[outlier]:g}?", 2),
            Part(
                f"Had {leaf} taken the mean of its residuals, what would its value be?",
                1,
            ),
        ],
        asked(step),
        [
            sentence(
                f"The start is the median of y, {number(step.before[0])}. The "
                "pseudo-residuals are the residuals' signs."
            ),
            GAIN_RULE,
            *split_working(step),
            sentence(
                f"In order, the residuals in {leaf} are {listed(residuals)}. Its value "
                f"is their median, {number(value)}."
            ),
            new_score(step, outlier, value),
            sentence(
                f"Their mean is {number(residuals.mean())}: the outlier would have "
                "dragged its neighbours with it."
            ),
        ],
        [
            Mistake(partial(under, AbsoluteError(), 1.0), WHOLE_STEP),
            *(Mistake(partial(under, loss), why) for loss, why in LAD_SLIPS),
            Mistake(lambda: {k: under(means)[k] for k in "cd"}, means_message),
            slip(RATE_TOO_SOON, c=rate * value, e=rate * residuals.mean()),
            slip(
                "That comes from the leaf's values of y. Take the start from them first.",
                c=step.before[0] + value,
                e=step.before[0] + residuals.mean(),
            ),
            slip("That is the median. This part asks for the mean.", e=value),
            *threshold_slips(b=step.tree),
        ],
    )


def huber(random: Random) -> Problem:
    x, y, outlier = _with_an_outlier(random, 6)
    rate = random.choice([0.2, 0.4, 0.5])

    def one_round(loss: Loss) -> Any:
        return next(boost(x[:, None], y, loss, 1, rate))

    def asked(step: Any) -> Answers:
        found = {"a": step.before[0], "b": step.loss.delta, "c": step.tree.threshold[0]}
        return found | with_leaf(own_value(step, outlier), step.before[0])

    def with_leaf(value: float, start: float) -> Answers:
        return {"d": value, "e": start + rate * value}

    def leaf_slip(message: str, value: float) -> Mistake:
        return slip(message, **with_leaf(value, step.before[0]))

    step = one_round(Huber(0.8))
    residuals, value = _leaf_of(step, outlier)
    median = np.median(residuals)
    clipped = step.loss.pseudo_residuals(residuals, median)
    leaf = f"the leaf that holds x = {x[outlier]:g}"
    return Problem(
        "Boosting with Huber's loss",
        {"x": x, "y": y},
        "Carry out one round of gradient boosting with Huber's loss and a stump, at a "
        f"learning rate of {rate:g}. Start from the median, which for an even count is "
        "midway between the middle two. Take δ to be the 0.8 quantile of the absolute "
        "residuals: of six, the second largest. The stump is fitted to the "
        "pseudo-residuals by least squares. A leaf's value is its median residual, plus "
        "the mean of its residuals' differences from that median, each clipped to ±δ. "
        + SPLIT_RULE,
        [
            Part("What is the starting score?", 1),
            Part("What is δ?", 2),
            Part("What is the stump's threshold?", 2),
            Part(f"What is the value of {leaf}, before the learning rate?", 3),
            Part(f"What is the new score at x = {x[outlier]:g}?", 2),
        ],
        asked(step),
        [
            sentence(
                f"The start is the median of y, {number(step.before[0])}. In order, the "
                f"absolute residuals are {listed(np.sort(abs(y - step.before)))}, so δ "
                f"= {number(step.loss.delta)}. The pseudo-residuals are the residuals "
                "clipped to ±δ."
            ),
            GAIN_RULE,
            *split_working(step),
            sentence(
                f"The residuals in {leaf} are {listed(residuals)}, with median "
                f"{number(median)}. Their clipped differences from it are "
                f"{listed(clipped)}, with mean {number(clipped.mean())}. So the leaf "
                f"value is {number(value)}."
            ),
            new_score(step, outlier, value),
        ],
        [
            slip(WHOLE_STEP, e=step.before[0] + value),
            leaf_slip(
                "That leaf holds only the median. Add the mean of the clipped differences from it.",
                median,
            ),
            leaf_slip(
                "That leaf holds the mean residual, so the outlier was not clipped.",
                residuals.mean(),
            ),
            leaf_slip(
                "That leaf holds the mean pseudo-residual. Those only choose the split: "
                "start from the leaf's median residual.",
                step.loss.pseudo_residuals(residuals, 0).mean(),
            ),
            slip(RATE_TOO_SOON, d=rate * value),
            Mistake(
                lambda: asked(one_round(HuberFromTheMean(0.8))),
                "The mean was used for the median at the start.",
            ),
            Mistake(
                lambda: asked(one_round(Huber(1.0))),
                "That takes the largest absolute residual for δ, which clips no "
                "pseudo-residual. δ is the second largest.",
            ),
            *threshold_slips(c=step.tree),
        ],
    )


class HuberFromTheMean(Huber):
    start = SquaredError.start


def _with_an_outlier(random: Random, n: int) -> tuple[Vector, Vector, int]:
    """Two levels, high and low in either order, with one wild value among the high."""
    n_high = random.randint(3, n - 2)
    y = whole_numbers(random, n, 1, 12) + 7 * (np.arange(n) < n_high)
    y[random.randrange(n_high)] = random.randint(60, 99)
    y = y[:: random.choice([1, -1])]
    return increasing_x(random, n), y, int(y.argmax())


def _leaf_of(step: GradientStep, row: int) -> tuple[Vector, float]:
    """The sorted residuals in a row's leaf, and the leaf's value."""
    residuals = _residuals_beside(step, row)
    require(len(residuals) >= 3)  # fewer could not outvote the outlier
    return np.sort(residuals), own_value(step, row)


def _residuals_beside(step: GradientStep, row: int) -> Vector:
    return (step.data.y - step.before)[step.leaves == step.leaves[row]]
