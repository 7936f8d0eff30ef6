"""Problems on AdaBoost and on the binomial deviance."""

from random import Random
from typing import Any

import numpy as np

from teachboost.arrays import Vector, Weights
from teachboost.boosting import boost
from teachboost.boosting.adaboost import AdaBoostStep
from teachboost.exercises.exercise import Mistake
from teachboost.exercises.slips import WHOLE_STEP
from teachboost.losses import BinomialDeviance, Exponential
from teachboost.numerics import sigmoid
from teachboost.views.tables import View, number, sentence
from teachboost.worksheets.problem import (
    GAIN_RULE,
    OTHER_LEAF,
    RATE_TOO_SOON,
    SPLIT_RULE,
    Answers,
    Part,
    Problem,
    across,
    cuts_of,
    increasing_x,
    listed,
    new_score,
    own_value,
    require,
    slip,
    split_working,
    threshold_slips,
    whole_numbers,
)

NO_HALF = "The ½ is missing from the amount of say."
BASE_TEN = "That takes logarithms to base 10. Use the natural logarithm, ln."
NO_NEWTON = (
    "That leaf holds the mean pseudo-residual. A Newton step divides their sum by "
    "Σp(1 − p)."
)


def _mixed_classes(random: Random, n: int) -> Vector:
    """Zeros and ones, at least two of each, that no one threshold separates."""
    y = whole_numbers(random, n, 0, 1)
    require(2 <= y.sum() <= n - 2 and np.count_nonzero(np.diff(y)) >= 2)
    return y


def adaboost(random: Random) -> Problem:
    n = 6
    x, y = increasing_x(random, n), 2 * _mixed_classes(random, n) - 1
    counts = whole_numbers(random, n, 1, 5)
    # Weighted, since equal weights on so few rows allow few different answers.

    def rounds(rate: float = 1.0, weights: Weights = counts) -> list[Any]:
        is_plus = y > 0
        return list(
            boost(
                x[:, None],
                is_plus,
                Exponential(),
                2,
                rate,
                family="adaboost",
                sample_weight=weights,
            )
        )

    steps = rounds()
    require(len(steps) == 2)
    first, second = steps
    for step in steps:  # each leaf's vote is clear, and the two leaves disagree
        require(np.abs(np.diff(step.class_weights[1:])).min() > 0.01)
        require(step.tree.value[1] != step.tree.value[2])
    row = random.randrange(n)

    def asked(first: AdaBoostStep, second: AdaBoostStep | None = None) -> Answers:
        found = {
            "a": first.tree.threshold[0],
            "b": first.weight,
            "c": first.new_weights[row],
        }
        return found | ({"d": second.error, "e": second.after[row]} if second else {})

    votes = [own_value(step, row) for step in steps]
    return Problem(
        "AdaBoost",
        {"x": x, "y": y, "count": counts},
        "Carry out two rounds of AdaBoost. Each row's first weight is its count, "
        "divided by the total of the counts. "
        "Each stump is the one with the least weighted Gini impurity, and each leaf "
        "votes for its heavier class. With weighted error e, the amount of say is "
        "½ ln((1 − e) / e). After each round the weights are normalised. The score is "
        f"the sum of say × vote. {SPLIT_RULE}",
        [
            Part("What is the threshold of the first stump?", 2),
            Part("What is the first stump's amount of say?", 2, 0.005),
            Part(
                f"What is the weight of the row at x = {x[row]:g} after the first round?",
                2,
                0.002,
            ),
            Part("What is the second stump's weighted error?", 2, 0.003),
            Part(f"What is the score at x = {x[row]:g} after two rounds?", 2),
        ],
        asked(first, second),
        [
            across({"x": x, "first weight": first.weights}),
            sentence(
                "A side whose classes have shares p and 1 − p of its weight has Gini "
                "impurity 2p(1 − p). A split's impurity is the sum, over its two sides, "
                "of weight × Gini."
            ),
            *_adaboost_round(first),
            *_adaboost_round(second),
        ],
        [
            Mistake(lambda: asked(*rounds(2.0)), NO_HALF),
            slip(NO_HALF, e=2 * second.after[row]),
            slip(
                "That weight is not normalised. Divide it by the sum of the new weights.",
                c=first.scaled_weights[row],
            ),
            slip("That is the row's weight before the round.", c=first.weights[row]),
            slip(
                "That is the first stump's weighted error.",
                b=first.error,
                d=first.error,
            ),
            slip(
                "That is the share of the rows that it gets wrong. Add up their weights.",
                d=second.wrong.mean(),
            ),
            slip(
                "That adds the votes alone. Multiply each by its stump's say.",
                e=sum(votes),
            ),
            slip(
                "That is the score after one round. Add the second stump.",
                e=first.after[row],
            ),
            Mistake(lambda: asked(*rounds(1 / np.log(10))), BASE_TEN),
            Mistake(
                lambda: asked(*rounds(weights=None)),
                "That gives every row the same first weight. Use the counts.",
            ),
            *threshold_slips(a=first.tree),
        ],
    )


def _adaboost_round(step: AdaBoostStep) -> list[View]:
    cuts = cuts_of(step)
    shown = "threshold", "left weight", "left Gini", "right weight", "right Gini"
    splits = {name: cuts[name] for name in shown}
    impurity = cuts["left weight"] * cuts["left Gini"]
    impurity += cuts["right weight"] * cuts["right Gini"]
    rows = {
        "x": step.data.X[:, 0],
        "vote": step.tree.value[step.leaves],
        "wrong?": np.where(step.wrong, "wrong", ""),
        "new weight": step.new_weights,
        "new score": step.after,
    }
    return [
        sentence(f"Round {step.round}."),
        across(splits | {"impurity": impurity}),
        sentence(
            f"The least impurity is at {step.tree.threshold[0]:g}. The wrong rows weigh "
            f"e = {number(step.error)}, so the say is {number(step.say)}. Multiply wrong "
            f"rows' weights by exp(say) and right rows' by exp(−say), then divide by "
            f"their sum, {number(step.scaled_weights.sum())}."
        ),
        across(rows),
    ]


def deviance(random: Random) -> Problem:
    n, rate = random.choice([6, 7, 8]), random.choice([0.2, 0.3, 0.4, 0.5])
    x, y = increasing_x(random, n), _mixed_classes(random, n)
    require(2 * y.sum() != n)  # or the start would be 0, and show nothing
    step: Any = next(boost(x[:, None], y, BinomialDeviance(), 1, rate))
    row = random.randrange(n)
    in_leaf, value = step.leaves == step.leaves[row], own_value(step, row)
    residuals = step.pseudo_residuals[in_leaf]
    curvature = step.loss.curvature(y, step.before)[in_leaf].sum()
    require(np.isclose(value, residuals.sum() / curvature))  # the step was not halved
    p_before, p_after = (
        step.loss.probabilities(F)[row, 1] for F in (step.before, step.after)
    )
    leaf, start = f"the leaf that holds x = {x[row]:g}", step.before[0]

    def with_leaf(value: float) -> Answers:
        return {"c": value, "d": sigmoid(start + rate * value)}

    return Problem(
        "Boosting with the binomial deviance",
        {"x": x, "y": y},
        "Carry out one round of gradient boosting with the binomial deviance and a "
        f"stump, at a learning rate of {rate:g}. The score is the log-odds that y is 1. "
        "Start from the best constant. The stump is fitted to the pseudo-residuals by "
        f"least squares, and each leaf value is one Newton step. {SPLIT_RULE}",
        [
            Part("What is the starting score?", 2, 0.005),
            Part("What is the stump's threshold?", 2),
            Part(f"What is the value of {leaf}, before the learning rate?", 3),
            Part(
                f"After the round, what is the probability that y is 1 at x = {x[row]:g}?",
                3,
                0.005,
            ),
        ],
        {"a": start, "b": step.tree.threshold[0], "c": value, "d": p_after},
        [
            sentence(
                f"The start is ln({y.sum():g} / {n - y.sum():g}) = "
                f"{number(step.before[0])}, so every row has p = {number(p_before)}. The "
                "pseudo-residuals are y − p."
            ),
            GAIN_RULE,
            *split_working(step),
            sentence(
                f"In {leaf}, Σ(y − p) is {number(residuals.sum())}, from "
                f"{listed(residuals)}; and Σp(1 − p) is {number(curvature)}. The leaf "
                f"value is their ratio, {number(value)}."
            ),
            new_score(step, row, value),
            sentence(f"The probability is 1 / (1 + exp(−score)) = {number(p_after)}."),
        ],
        [
            slip(WHOLE_STEP, d=sigmoid(start + value)),
            slip(NO_NEWTON, **with_leaf(residuals.mean())),
            slip(
                "That divides by Σp(1 − p) over all the rows. Sum over the leaf's rows alone.",
                **with_leaf(value * in_leaf.mean()),
            ),
            slip(RATE_TOO_SOON, c=rate * value),
            slip(OTHER_LEAF, **with_leaf(step.tree.value[1:].sum() - value)),
            slip("That is a probability. The score is its log-odds.", a=p_before),
            slip(BASE_TEN, a=start / np.log(10)),
            slip(
                "That is half the log-odds, which is the exponential loss's score.",
                a=start / 2,
            ),
            slip("That is the score. Turn it into a probability.", d=step.after[row]),
            slip("That is the probability that y is 0.", d=1 - p_after),
            slip(
                "That adds the step to the probability. Add it to the log-odds.",
                d=p_before + rate * value,
            ),
            *threshold_slips(b=step.tree),
        ],
    )
