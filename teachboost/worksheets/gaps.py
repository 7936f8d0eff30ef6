"""A problem on finding the side to which a split sends its gaps."""

from random import Random
from typing import Any

import numpy as np

from teachboost import SimilarityBoostRegressor
from teachboost.arrays import Vector
from teachboost.exercises.exercise import Mistake
from teachboost.exercises.slips import NO_LAMBDA, WHOLE_STEP
from teachboost.trees.growing import similarity
from teachboost.views.tables import View, number, sentence
from teachboost.worksheets.problem import (
    SPLIT_RULE,
    Answers,
    Part,
    Problem,
    across,
    increasing_x,
    listed,
    own_value,
    require,
    require_clear_winner,
    slip,
    whole_numbers,
)
from teachboost.worksheets.similarity import NO_PARENT, SQUARED_FIRST, Y_FOR_RESIDUALS

KNOWN, GAPS = 5, 2


def gaps(random: Random) -> Problem:
    known, y = increasing_x(random, KNOWN), whole_numbers(random, KNOWN + GAPS, 0, 20)
    x = np.append(known, [np.nan] * GAPS)
    start, reg_lambda = random.randint(8, 12), random.randint(1, 2)
    threshold = random.choice(((known[:-1] + known[1:]) / 2).tolist())

    def one_round(reg_lambda: int = reg_lambda, start: int = start) -> Any:
        model = SimilarityBoostRegressor(
            max_depth=1, reg_lambda=reg_lambda, base_score=start
        )
        return next(model.fit_steps(x[:, None], y))

    def asked(step: Any) -> Answers:
        cuts = step.growth.cuts()
        left, right = cuts["gain"][cuts["threshold"] == threshold]
        return {
            "a": step.growth.similarity[0], "b": left, "c": right,
            "d": step.tree.gain[0], "e": step.after[-1],
        }  # fmt: skip

    step = one_round()
    tree, cuts, right = step.tree, step.growth.cuts(), asked(step)
    require_clear_winner(cuts["gain"])
    require(np.isfinite(tree.threshold[0]) and tree.threshold[0] != threshold)
    require(abs(right["b"] - right["c"]) > 1 and right["a"] > 0.2)
    residuals, value = y - start, own_value(step, -1)
    side = "left" if tree.splits[0].gaps_left else "right"

    def alike(r: Vector) -> float:
        return similarity(r.sum(), len(r), reg_lambda)

    without = residuals[:KNOWN]
    gain_without = (
        alike(without[known < threshold])
        + alike(without[known > threshold])
        - alike(without)
    )
    shown_x = [*known, *["gap"] * GAPS]
    return Problem(
        "A split with gaps",
        {"x": shown_x, "y": y},
        "Two rows have no x. Carry out one round of boosting for regression, with a "
        f"similarity stump, λ = {reg_lambda}, no pruning, and a learning rate of 0.3. Every "
        f"prediction starts at {start}. Gain is left similarity + right similarity − parent "
        "similarity, and may be negative. Try each threshold with both gaps on the left, "
        "and with both on the right. Also try the split with the two gaps in one leaf, "
        f"and the other rows in the other. {SPLIT_RULE}",
        [
            Part("What is the similarity of the root?", 1),
            Part(
                f"At the threshold {threshold:g}, what is the gain with the gaps on the left?",
                2,
                0.05,
            ),
            Part(
                f"At the threshold {threshold:g}, what is the gain with the gaps on the right?",
                2,
                0.05,
            ),
            Part("What is the gain of the best split?", 3, 0.05),
            Part(
                "After the round, what is the prediction for a new row with a gap?", 2
            ),
        ],
        right,
        [
            across({"x": shown_x, "residual": residuals}),
            sentence(
                f"Similarity = (Σ residual)² / (rows + {reg_lambda}). The root holds all "
                f"{len(y)} rows, so its similarity is {number(right['a'])}."
            ),
            *_gains_with_gaps(cuts, "left"),
            *_gains_with_gaps(cuts, "right"),
            sentence(
                f"At {threshold:g}, the two gains are {listed([right['b'], right['c']])}."
            ),
            sentence(
                f"The greatest gain, {number(right['d'])}, is at {tree.threshold[0]:g} with "
                f"the gaps on the {side}. That leaf has residuals "
                f"{listed(residuals[step.leaves == step.leaves[-1]])} and value "
                f"{number(value)}. A new gap follows them, so its prediction is {start} + "
                f"0.3 × ({number(value)}) = {number(right['e'])}."
            ),
        ],
        [
            Mistake(lambda: asked(one_round(reg_lambda=0)), NO_LAMBDA),
            slip(WHOLE_STEP, e=start + value),
            slip("That puts the gaps on the other side.", b=right["c"], c=right["b"]),
            slip(NO_PARENT, **{letter: right[letter] + right["a"] for letter in "bcd"}),
            slip(
                "That leaves out the rows with gaps. Their residuals count like any other.",
                a=alike(without),
                b=gain_without,
                c=gain_without,
            ),
            slip(SQUARED_FIRST, a=(residuals**2).sum() / (len(y) + reg_lambda)),
            slip(
                "That is the best with the gaps on one side only. Try the other side too.",
                d=cuts["gain"][
                    (cuts["gaps"] != side) & np.isfinite(cuts["threshold"])
                ].max(),
            ),
            slip(
                "That is the other leaf. A new gap goes where the training gaps went.",
                e=start + step.weight * (tree.value[1:].sum() - value),
            ),
            slip(
                "That is the start. A row with a gap reaches a leaf, as any row does.",
                e=start,
            ),
            Mistake(lambda: asked(one_round(start=0)), Y_FOR_RESIDUALS),
        ],
    )


def _gains_with_gaps(cuts: Any, side: str) -> list[View]:
    own = cuts["gaps"] == side
    names = ["gaps alone" if np.isinf(t) else f"{t:g}" for t in cuts["threshold"][own]]
    shown = "left sum", "right sum", "left similarity", "right similarity", "gain"
    return [
        sentence(f"With the gaps on the {side}:"),
        across({"threshold": names} | {name: cuts[name][own] for name in shown}),
    ]
