"""A problem on growing a similarity tree, and pruning it by two values of γ."""

from collections.abc import Callable
from random import Random

import numpy as np

from teachboost import SimilarityBoostRegressor
from teachboost.boosting.growth import Growth
from teachboost.boosting.similarity import SimilarityStep
from teachboost.exercises.exercise import Mistake
from teachboost.exercises.slips import NO_LAMBDA, WHOLE_STEP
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
    threshold_slips,
    whole_numbers,
)

SQUARED_FIRST = "That squares each residual. Add them up first, and then square."
NO_PARENT = "The parent's similarity was not taken away."
Y_FOR_RESIDUALS = (
    "That uses y for the residuals. Take the starting prediction from each y."
)


def similarity(random: Random) -> Problem:
    x, y = increasing_x(random, 5), whole_numbers(random, 5, 0, 20)
    start, reg_lambda = random.randint(8, 12), random.randint(1, 2)

    def one_round(
        gamma: int, reg_lambda: int = reg_lambda, start: int = start
    ) -> SimilarityStep:
        model = SimilarityBoostRegressor(
            max_depth=2, reg_lambda=reg_lambda, gamma=gamma, base_score=start
        )
        return next(model.fit_steps(x[:, None], y))

    growth = one_round(0).growth
    tree = growth.grown
    require(tree.depth == 2)
    weakest = min(
        (n for n in (1, 2) if not tree.is_leaf[n]), key=lambda n: tree.gain[n]
    )
    require(tree.gain[weakest] > 10)
    low = round(tree.gain[weakest] * random.uniform(0.5, 0.9))
    high = round(tree.gain[weakest] * random.uniform(1.1, 1.6))
    require(np.abs(tree.gain[:, None] - [low, high]).min() > 0.5)
    row = int(random.choice(growth.rows(weakest)))
    kept, pruned = one_round(low), one_round(high)
    require(abs(kept.after[row] - pruned.after[row]) > 0.2)

    def prediction(step: SimilarityStep) -> Part:
        question = (
            f"With γ = {step.growth.grower.rules.gamma:g}, what is the prediction at "
            f"x = {x[row]:g} after the round?"
        )
        return Part(question, 2)

    def asked(kept: SimilarityStep, pruned: SimilarityStep) -> Answers:
        root = kept.growth.grown
        return {
            "a": kept.growth.similarity[0], "b": root.threshold[0], "c": root.gain[0],
            "d": kept.after[row], "e": pruned.after[row],
        }  # fmt: skip

    def under(**changed: int) -> Answers:
        return asked(one_round(low, **changed), one_round(high, **changed))

    def predictions(move: Callable[[SimilarityStep], float]) -> Answers:
        return {"d": start + move(kept), "e": start + move(pruned)}

    def plain_mean(step: SimilarityStep) -> float:
        return step.pseudo_residuals[step.leaves == step.leaves[row]].mean()

    residuals, cover = y - start, len(y) + reg_lambda

    return Problem(
        "A similarity tree",
        {"x": x, "y": y},
        f"Carry out one round of XGBoost's exact method for regression, with λ = "
        f"{reg_lambda} and a learning rate of 0.3. Every prediction starts at {start}. "
        "Gain is left similarity + right similarity − parent similarity. Grow the tree "
        "to depth 2, making no split whose gain is negative, and then prune it by γ. "
        + SPLIT_RULE,
        [
            Part("What is the similarity of the root?", 1),
            Part("What is the threshold at the root, before pruning?", 3),
            Part("What is the gain of the best split at the root?", 2, 0.05),
            prediction(kept),
            prediction(pruned),
        ],
        asked(kept, pruned),
        [
            sentence(
                f"Similarity = (Σ residual)² / (rows + {reg_lambda}), and a leaf's value "
                f"= Σ residual / (rows + {reg_lambda})."
            ),
            *(view for node in range(3) for view in _node_working(growth, node)),
            _pruning_working(kept, row),
            _pruning_working(pruned, row),
        ],
        [
            Mistake(lambda: under(reg_lambda=0), NO_LAMBDA),
            slip(WHOLE_STEP, **predictions(lambda step: own_value(step, row))),
            slip(NO_LAMBDA, **predictions(lambda step: step.weight * plain_mean(step))),
            slip("That prunes a split whose gain is at least γ.", d=pruned.after[row]),
            slip("That keeps a split whose gain is below γ.", e=kept.after[row]),
            slip(SQUARED_FIRST, a=(residuals**2).sum() / cover),
            slip(
                "That is the root's leaf value. A similarity squares the sum.",
                a=residuals.sum() / cover,
            ),
            slip(NO_PARENT, c=tree.gain[0] + growth.similarity[0]),
            slip(
                "That is half the gain. This question's gain has no ½.",
                c=tree.gain[0] / 2,
            ),
            Mistake(lambda: under(start=0), Y_FOR_RESIDUALS),
            *threshold_slips(b=tree),
        ],
    )


NAMES = "The root", "The left child", "The right child"


def _node_working(growth: Growth, node: int) -> list[View]:
    residuals = growth.residuals[growth.rows(node)]
    if len(residuals) == 1:
        return [sentence(f"{NAMES[node]} has one row, and cannot be split.")]
    cuts = growth.cuts(node)
    if growth.grown.is_leaf[node]:
        require(cuts["gain"].max() < -0.5)
        verdict = "Every gain is negative, so it is not split."
    else:
        require_clear_winner(cuts["gain"])
        verdict = f"It splits at {growth.grown.threshold[node]:g}."
    shown = (
        "threshold",
        "left sum",
        "right sum",
        "left similarity",
        "right similarity",
        "gain",
    )
    return [
        sentence(
            f"{NAMES[node]} has residuals {listed(residuals)}, and similarity "
            f"{number(growth.similarity[node])}. {verdict}"
        ),
        across({name: cuts[name] for name in shown}),
    ]


def _pruning_working(step: SimilarityStep, row: int) -> View:
    growth, value = step.growth, own_value(step, row)
    splits = [node for node in (2, 1, 0) if not growth.grown.is_leaf[node]]
    verdicts = " ".join(
        f"{NAMES[node]}'s split is {growth.why(node)}." for node in splits
    )
    residuals = step.pseudo_residuals[step.leaves == step.leaves[row]]
    return sentence(
        f"Pruning with γ = {growth.grower.rules.gamma:g}, from the leaves up. {verdicts} The leaf "
        f"that holds x = {step.data.X[row, 0]:g} then has residuals {listed(residuals)} "
        f"and value {number(value)}, so the prediction is {number(step.before[row])} + "
        f"{step.weight:g} × ({number(value)}) = {number(step.after[row])}."
    )
