"""A problem on relative importance."""

from random import Random
from typing import Any

import numpy as np
import pandas as pd

from teachboost import relative_importance
from teachboost.boosting import boost
from teachboost.exercises.exercise import Mistake
from teachboost.interpret import gains_by_round
from teachboost.losses import SquaredError
from teachboost.views.tables import number, sentence
from teachboost.worksheets.problem import (
    GAIN_RULE,
    SPLIT_RULE,
    Answers,
    Part,
    Problem,
    require,
    slip,
    whole_numbers,
    with_whole_mean,
)
from teachboost.worksheets.regression import least_squares_round


def importance(random: Random) -> Problem:
    u, w = (
        np.repeat([0.0, 1], 3),
        np.array([random.sample([1.0, 2, 3], 3) for _ in "ab"]).ravel(),
    )
    effects = random.randint(3, 9) * u + random.randint(2, 5) * w
    y = with_whole_mean(effects + whole_numbers(random, 6, 0, 5))
    X = pd.DataFrame({"u": u, "w": w})

    def asked(steps: list[Any]) -> Answers:
        totals = gains_by_round(steps[-1].model)[-1]
        return {
            "a": steps[0].tree.gain[0], "b": steps[1].tree.gain[0],
            "c": totals[0], "d": 100 * totals.min() / totals.max(),
        }  # fmt: skip

    steps: list[Any] = list(boost(X, y, SquaredError(), 3, 0.5))
    model, right = steps[-1].model, asked(steps)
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
            Part("What is the gain of the first stump?", 2, 0.1),
            Part("What is the gain of the second stump?", 3, 0.1),
            Part("What is the total gain of u over the three rounds?", 3, 0.2),
            Part(
                "With the more important feature scaled to 100, what is the importance "
                "of the other?",
                2,
                0.5,
            ),
        ],
        right,
        [
            sentence(
                f"The start is the mean of y, {number(steps[0].before[0])}. {GAIN_RULE}"
            ),
            *(view for step in steps for view in least_squares_round(step)),
            sentence(
                f"Adding up, {sums[0]} and {sums[1]}. So {scaled.index[1]} scores 100 × "
                f"{number(totals.min())} / {number(totals.max())} = "
                f"{number(scaled.iloc[1])}."
            ),
        ],
        [
            Mistake(
                lambda: asked(list(boost(X, y, SquaredError(), 3, 1.0))),
                "That adds each whole stump. The next residuals come after the learning rate.",
            ),
            slip(
                "That is the fall in the mean squared error. A gain is the fall in the sum.",
                **{letter: right[letter] / len(y) for letter in "abc"},
            ),
            slip(
                "That is the fall after the learning rate. A gain is measured before it.",
                **{letter: right[letter] * 0.75 for letter in "abc"},  # ν(2 − ν)
            ),
            slip("That is the total gain of w.", c=totals[1]),
            slip("That is the mean over the rounds. Give the total.", c=totals[0] / 3),
            slip(
                "That makes the two add up to 100. Scale the larger to 100.",
                d=100 * totals.min() / totals.sum(),
            ),
            slip("That is the ratio. Multiply it by 100.", d=right["d"] / 100),
        ],
    )
