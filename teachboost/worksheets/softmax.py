"""A problem on one round with three classes."""

from random import Random
from typing import Any

import numpy as np

from teachboost.boosting import boost
from teachboost.exercises.slips import WHOLE_STEP
from teachboost.losses import MultinomialDeviance
from teachboost.numerics import sigmoid
from teachboost.views.tables import View, number, sentence
from teachboost.worksheets.classification import NO_NEWTON
from teachboost.worksheets.problem import (
    GAIN_RULE,
    RATE_TOO_SOON,
    SPLIT_RULE,
    Part,
    Problem,
    across,
    gains_working,
    increasing_x,
    listed,
    own_value,
    require,
    slip,
    threshold_slips,
    whole_numbers,
)

K = 3


def softmax(random: Random) -> Problem:
    n, rate = random.choice([6, 7]), random.choice([0.2, 0.3, 0.4, 0.5])
    x, y = increasing_x(random, n), whole_numbers(random, n, 1, K)
    counts = np.bincount(y.astype(int) - 1, minlength=K)
    require(0 < counts.min() < counts.max())  # or every start would be 1/3
    loss = MultinomialDeviance()
    step: Any = next(boost(x[:, None], y - 1, loss, 1, rate))
    row, k = random.randrange(n), random.randrange(K)
    p, own = step.probabilities[row], step.by_class[k]
    in_leaf = [each.leaves == each.leaves[row] for each in step.by_class]
    pulls = np.array(
        [
            r[rows].sum()
            for r, rows in zip(step.pseudo_residuals.T, in_leaf, strict=True)
        ]
    )
    sizes = np.sum(in_leaf, axis=1)
    curvatures = sizes * p * (1 - p)
    values = np.array([own_value(each, row) for each in step.by_class])
    is_whole = np.allclose(values, (K - 1) / K * pulls / curvatures)
    require(is_whole and step.share == 1)  # no step was halved

    def probability(moves: Any) -> float:
        return loss.probabilities(step.before[[row]] + moves)[0, k]

    def with_leaves(values: Any) -> dict[str, float]:
        return {"c": values[k], "d": probability(rate * values)}

    def class_working(j: int) -> list[View]:
        *gains, winner = gains_working(step.by_class[j])
        leaf = (
            f"The leaf that holds x = {x[row]:g} has the value ⅔ × ({number(pulls[j])}) "
            f"/ {number(curvatures[j])} = {number(values[j])}."
        )
        return [sentence(f"Class {j + 1}."), *gains, sentence(f"{winner} {leaf}")]

    given = " and the ".join(
        f"threshold {each.tree.threshold[0]:g} for class {j + 1}"
        for j, each in enumerate(step.by_class)
        if j != k
    )
    scores = np.log(p) + rate * values
    residuals = {f"class {j + 1}": r for j, r in enumerate(step.pseudo_residuals.T)}
    return Problem(
        "Boosting with three classes",
        {"x": x, "y": y},
        "There are K = 3 classes. Carry out one round of gradient boosting with the "
        f"multinomial deviance and a stump for each class, at a learning rate of {rate:g}. "
        "Each class's score starts at the logarithm of its share of the rows, and the "
        "probabilities are the softmax of the scores. Each stump is fitted to its "
        "class's pseudo-residuals by least squares. A leaf value is (K − 1) / K of a "
        f"Newton step. {SPLIT_RULE}",
        [
            Part(
                f"What is the pseudo-residual for class {k + 1} at x = {x[row]:g}?",
                2,
                0.005,
            ),
            Part(f"What is the threshold of the stump for class {k + 1}?", 2),
            Part(
                f"In that stump, what is the value of the leaf that holds x = {x[row]:g}, "
                "before the learning rate?",
                3,
            ),
            Part(
                f"The other two stumps have the {given}. "
                f"After the round, what is the probability of class {k + 1} at x = {x[row]:g}?",
                3,
                0.005,
            ),
        ],
        {"a": own.pseudo_residuals[row], "b": own.tree.threshold[0]}
        | with_leaves(values),
        [
            sentence(
                f"The probabilities start at the shares, {listed(p)}. A class's "
                "pseudo-residual is 1 − p in its own rows, and −p in the others:"
            ),
            across({"x": x} | residuals),
            sentence(f"{GAIN_RULE} A leaf value is ⅔ × Σ pseudo-residual / Σp(1 − p)."),
            *(view for j in range(K) for view in class_working(j)),
            sentence(
                f"The new scores, ln(share) + {rate:g} × value, are {listed(scores)}. Their "
                f"exponentials are {listed(np.exp(scores))}, and class {k + 1}'s share of "
                f"the sum is {number(probability(rate * values))}."
            ),
        ],
        [
            slip(
                "The factor (K − 1) / K is missing from the leaf values.",
                **with_leaves(pulls / curvatures),
            ),
            slip(WHOLE_STEP, d=probability(values)),
            slip(NO_NEWTON, **with_leaves(pulls / sizes)),
            slip(RATE_TOO_SOON, c=rate * values[k]),
            slip(
                "That moves only this class's score. Each of the three has a stump of its own.",
                d=probability(rate * values * (np.arange(K) == k)),
            ),
            slip(
                "That is the exponential of the score. Divide it by the sum of all three.",
                d=np.exp(scores[k]),
            ),
            slip(
                "That takes the score for log-odds. With three classes, use the softmax.",
                d=sigmoid(scores[k]),
            ),
            slip(
                "That starts every probability at ⅓. Start at the classes' shares.",
                a=(y[row] == k + 1) - 1 / K,
            ),
            *threshold_slips(b=own.tree),
        ],
    )
