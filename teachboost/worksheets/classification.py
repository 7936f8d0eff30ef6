"""Problems on AdaBoost and on the binomial deviance."""

from random import Random

import numpy as np

from teachboost import AdaBoost, GradientBoostClassifier
from teachboost.arrays import Vector
from teachboost.boosting.adaboost import AdaBoostStep
from teachboost.views.tables import View, number, sentence
from teachboost.worksheets.problem import (
    GAIN_RULE,
    SPLIT_RULE,
    Part,
    Problem,
    across,
    cuts_of,
    increasing_x,
    listed,
    new_score,
    require,
    split_working,
    whole_numbers,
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
    model = AdaBoost(n_estimators=2, grower="numpy")
    steps = list(model.fit_steps(x[:, None], y, sample_weight=counts))
    require(len(steps) == 2)
    first, second = steps
    for step in steps:  # each leaf's vote is clear, and the two leaves disagree
        require(np.abs(np.diff(step.class_weights[1:])).min() > 0.01)
        require(step.tree.value[1] != step.tree.value[2])
    row = random.randrange(n)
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
            Part("What is the threshold of the first stump?", first.tree.threshold[0]),
            Part("What is the first stump's amount of say?", first.say, 0.005),
            Part(
                f"What is the weight of the row at x = {x[row]:g} after the first round?",
                first.new_weights[row],
                0.002,
            ),
            Part("What is the second stump's weighted error?", second.error, 0.003),
            Part(
                f"What is the score at x = {x[row]:g} after two rounds?",
                second.after[row],
            ),
        ],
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
    model = GradientBoostClassifier(learning_rate=rate, grower="numpy")
    step = next(model.fit_steps(x[:, None], y))
    row = random.randrange(n)
    in_leaf, value = step.leaves == step.leaves[row], step.tree.value[step.leaves[row]]
    residuals = step.pseudo_residuals[in_leaf]
    curvature = step.loss.curvature(y, step.before)[in_leaf].sum()
    require(np.isclose(value, residuals.sum() / curvature))  # the step was not halved
    p_before, p_after = (
        step.loss.probabilities(F)[row, 1] for F in (step.before, step.after)
    )
    leaf = f"the leaf that holds x = {x[row]:g}"
    return Problem(
        "Boosting with the binomial deviance",
        {"x": x, "y": y},
        "Carry out one round of gradient boosting with the binomial deviance and a "
        f"stump, at a learning rate of {rate:g}. The score is the log-odds that y is 1. "
        "Start from the best constant. The stump is fitted to the pseudo-residuals by "
        f"least squares, and each leaf value is one Newton step. {SPLIT_RULE}",
        [
            Part("What is the starting score?", step.before[0], 0.005),
            Part("What is the stump's threshold?", step.tree.threshold[0]),
            Part(f"What is the value of {leaf}, before the learning rate?", value),
            Part(
                f"After the round, what is the probability that y is 1 at x = {x[row]:g}?",
                p_after,
                0.005,
            ),
        ],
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
    )
