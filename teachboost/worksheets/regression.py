"""Problems on least squares, absolute error, Huber's loss and importance."""

from random import Random

import numpy as np
import pandas as pd

from teachboost import HuberBoost, LADBoost, LSBoost, relative_importance
from teachboost.arrays import Vector
from teachboost.boosting.gradient import GradientStep
from teachboost.interpret import gains_by_round
from teachboost.views.tables import View, number, sentence
from teachboost.worksheets.problem import (
    GAIN_RULE,
    SPLIT_RULE,
    Part,
    Problem,
    increasing_x,
    listed,
    new_score,
    require,
    split_working,
    whole_numbers,
    with_whole_mean,
)


def lsboost(random: Random) -> Problem:
    x, y = increasing_x(random, 6), with_whole_mean(whole_numbers(random, 6, 1, 20))
    model = LSBoost(n_estimators=2, learning_rate=0.5, grower="numpy")
    first, second = model.fit_steps(x[:, None], y)
    require(
        first.tree.threshold[0] != second.tree.threshold[0]
    )  # new residuals, new split
    row = random.randrange(6)
    return Problem(
        "Least-squares boosting",
        {"x": x, "y": y},
        "Carry out two rounds of least-squares boosting with stumps, at a learning "
        f"rate of 0.5. Start from the best constant. {SPLIT_RULE}",
        [
            Part("What is the starting score?", first.before[0]),
            Part("What is the threshold of the first stump?", first.tree.threshold[0]),
            Part(
                "What is the first stump's left leaf value, before the learning rate?",
                first.tree.value[1],
            ),
            Part(
                "What is the threshold of the second stump?", second.tree.threshold[0]
            ),
            Part(
                f"What is the score at x = {x[row]:g} after two rounds?",
                second.after[row],
            ),
        ],
        [
            sentence(f"The start is the mean of y, {number(first.before[0])}."),
            GAIN_RULE,
            *_least_squares_round(first),
            *_least_squares_round(second),
            new_score(second, row, second.tree.value[second.leaves[row]]),
        ],
    )


def _least_squares_round(step: GradientStep) -> list[View]:
    *tables, winner = split_working(step, "residual")
    values = (
        f"Its two means, {listed(step.tree.value[1:])}, are the leaf values, and each "
        f"score moves by {step.weight:g} of its own."
    )
    return [sentence(f"Round {step.round}."), *tables, sentence(f"{winner} {values}")]


def lad(random: Random) -> Problem:
    x, y, outlier = _with_an_outlier(random, random.choice([7, 8]))
    rate = random.choice([0.2, 0.4, 0.5])
    step = next(LADBoost(learning_rate=rate, grower="numpy").fit_steps(x[:, None], y))
    residuals, value = _leaf_of(step, outlier)
    require(value != 0)
    leaf = f"the leaf that holds x = {x[outlier]:g}"
    return Problem(
        "Boosting with absolute error",
        {"x": x, "y": y},
        f"Carry out one round of gradient boosting with absolute error and a stump, at a "
        f"learning rate of {rate:g}. Start from the best constant. The stump is fitted "
        "to the pseudo-residuals by least squares. The sign of 0 is 0, and the median "
        f"of an even count is midway between the middle two. {SPLIT_RULE}",
        [
            Part("What is the starting score?", step.before[0]),
            Part("What is the stump's threshold?", step.tree.threshold[0]),
            Part(f"What is the value of {leaf}, before the learning rate?", value),
            Part(f"What is the new score at x = {x[outlier]:g}?", step.after[outlier]),
            Part(
                f"Had {leaf} taken the mean of its residuals, what would its value be?",
                residuals.mean(),
            ),
        ],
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
    )


def huber(random: Random) -> Problem:
    x, y, outlier = _with_an_outlier(random, 6)
    rate = random.choice([0.2, 0.4, 0.5])
    model = HuberBoost(alpha=0.8, learning_rate=rate, grower="numpy")
    step = next(model.fit_steps(x[:, None], y))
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
            Part("What is the starting score?", step.before[0]),
            Part("What is δ?", step.loss.delta),
            Part("What is the stump's threshold?", step.tree.threshold[0]),
            Part(f"What is the value of {leaf}, before the learning rate?", value),
            Part(f"What is the new score at x = {x[outlier]:g}?", step.after[outlier]),
        ],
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
    )


def _with_an_outlier(random: Random, n: int) -> tuple[Vector, Vector, int]:
    """Two levels, high and low in either order, with one wild value among the high."""
    n_high = random.randint(3, n - 2)
    y = whole_numbers(random, n, 1, 12) + 7 * (np.arange(n) < n_high)
    y[random.randrange(n_high)] = random.randint(60, 99)
    y = y[:: random.choice([1, -1])]
    return increasing_x(random, n), y, int(y.argmax())


def _leaf_of(step: GradientStep, row: int) -> tuple[Vector, float]:
    """The sorted residuals in a row's leaf, and the leaf's value."""
    residuals = (step.data.y - step.before)[step.leaves == step.leaves[row]]
    require(len(residuals) >= 3)  # fewer could not outvote the outlier
    return np.sort(residuals), step.tree.value[step.leaves[row]]


def importance(random: Random) -> Problem:
    u, w = (
        np.repeat([0.0, 1], 3),
        np.array([random.sample([1.0, 2, 3], 3) for _ in "ab"]).ravel(),
    )
    effects = random.randint(3, 9) * u + random.randint(2, 5) * w
    y = with_whole_mean(effects + whole_numbers(random, 6, 0, 5))
    model = LSBoost(n_estimators=3, learning_rate=0.5, grower="numpy")
    steps = list(model.fit_steps(pd.DataFrame({"u": u, "w": w}), y))
    scaled, totals = relative_importance(model), gains_by_round(model)[-1]
    require(5 < scaled.iloc[1] < 95)
    sums = [
        f"{name} has "
        + " + ".join(number(s.tree.gain[0]) for s in steps if s.tree.feature[0] == j)
        for j, name in enumerate("uw")
    ]
    return Problem(
        "Relative importance",
        {"u": u, "w": w, "y": y},
        "Carry out three rounds of least-squares boosting with stumps on the features u "
        "and w, at a learning rate of 0.5. Start from the best constant. A split's gain "
        "is the fall that it brings in the sum of squared errors of that round's "
        "residuals, before the learning rate. A feature's importance is the total gain "
        f"of its splits. {SPLIT_RULE}",
        [
            Part("What is the gain of the first stump?", steps[0].tree.gain[0], 0.1),
            Part("What is the gain of the second stump?", steps[1].tree.gain[0], 0.1),
            Part("What is the total gain of u over the three rounds?", totals[0], 0.2),
            Part(
                "With the more important feature scaled to 100, what is the importance "
                "of the other?",
                scaled.iloc[1],
                0.5,
            ),
        ],
        [
            sentence(
                f"The start is the mean of y, {number(steps[0].before[0])}. {GAIN_RULE}"
            ),
            *(view for step in steps for view in _least_squares_round(step)),
            sentence(
                f"Adding up, {sums[0]} and {sums[1]}. So {scaled.index[1]} scores 100 × "
                f"{number(totals.min())} / {number(totals.max())} = "
                f"{number(scaled.iloc[1])}."
            ),
        ],
    )
