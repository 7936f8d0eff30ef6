"""Exercises on absolute loss, median leaves and Huber's loss."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any

import numpy as np

from teachboost import GradientBoost, LADBoost, Loss, LSBoost, datasets
from teachboost.arrays import Vector
from teachboost.boosting.gradient import GradientStep
from teachboost.exercises.answers import brief
from teachboost.exercises.exercise import Mistake
from teachboost.exercises.kinds import ByHand, Derive, Predict, WriteFunction
from teachboost.exercises.lesson_01 import best_stump, midpoints
from teachboost.exercises.samples import tie_free_rows, whole_number_rows
from teachboost.exercises.slips import (
    LAD_SLIPS,
    MEAN_LEAVES,
    MEAN_SIGNS,
    MEANS_THROUGHOUT,
    WHOLE_STEP,
    Mixed,
    mean_sign,
)
from teachboost.losses import AbsoluteError, Huber, SquaredError

X6, Y6 = np.arange(1.0, 7), np.array([3.0, 0, 4, 10, 40, 13])


def steps(
    loss: Loss, x: Vector, y: Vector, rounds: int, rate: float
) -> list[GradientStep]:
    model = GradientBoost(loss, n_estimators=rounds, learning_rate=rate, grower="numpy")
    return list(model.fit_steps(x[:, None], y))


def boosting_with(loss: Loss) -> Callable[..., Vector]:
    def scores(x: Vector, y: Vector, rounds: int, learning_rate: float) -> Vector:
        return steps(loss, x, y, rounds, learning_rate)[-1].after

    return scores


def one_round(loss: Loss, rate: float = 0.5) -> Vector:
    return boosting_with(loss)(X6, Y6, 1, rate)


def one_round_working() -> str:
    (step,) = steps(AbsoluteError(), X6, Y6, 1, 0.5)
    return (
        f"The start is the median, {step.before[0]:g}, so the residuals are "
        f"{brief(Y6 - step.before)} and their signs {brief(step.pseudo_residuals)}. The "
        f"threshold {step.tree.threshold[0]:g} separates the signs. The leaves' median "
        f"residuals are {brief(step.tree.value[1:])}, and adding half of each gives "
        f"**{brief(step.after)}**."
    )


def claims_outcome() -> str:
    x = np.repeat(np.arange(10.0), 5)[:, None]
    model = LADBoost(grower="numpy").fit(x, np.tile([0, 0, 0, 0, 1000], 10))
    return "abc"[np.abs(model.predict(x).mean() - np.array([0, 200, 500])).argmin()]


def engine_shift(n_near: int, n_far: int, delta: float) -> float:
    y = np.repeat([0, 1000 * delta], [n_near, n_far])
    loss = Huber(alpha=None, delta=delta)
    return loss.line_search(y, np.zeros(len(y)), np.ones(len(y)))


def leaves_by(loss: Loss) -> Callable[..., tuple[float, float]]:
    def values(x: Vector, r: Vector, threshold: float) -> tuple[float, float]:
        sides = r[x < threshold], r[x >= threshold]
        left, right = (loss.leaf_value(side, np.zeros(len(side))) for side in sides)
        return left, right

    return values


def leaf_cases() -> Iterator[tuple[Vector, Vector, float]]:
    for x, r in whole_number_rows((3, 4, 5, 7, 10)):
        thresholds = midpoints(x)
        yield x, r, thresholds[len(thresholds) // 2]
    # A row on the threshold itself, where < and <= part ways.
    yield np.array([1.0, 2, 3]), np.array([4.0, 10, -2]), 2.0
    yield np.array([5.0, 3, 3, 1, 8]), np.array([7.0, -6, 0, 9, 20]), 3.0


def leaves_with_equals_on_the_left(
    x: Vector, r: Vector, t: float
) -> tuple[float, float]:
    return leaves_by(AbsoluteError())(x, r, np.nextafter(t, np.inf))


def is_clear_cut(step: GradientStep) -> bool:
    """Whether every right program must take this round in the same way."""
    x, signs = step.data.X[:, 0], step.pseudo_residuals
    best, second, *_ = sorted(
        sum(side.var() * len(side) for side in (signs[x < t], signs[x >= t]))
        for t in midpoints(x)
    )
    return second - best > 1e-9 and np.abs(step.data.y - step.before).min() > 1e-9


def loop_cases() -> Iterator[tuple[Any, ...]]:
    """Signs tie often, so keep only samples on which no round has a tied split."""
    for n, rounds, rate in [(4, 1, 0.5), (6, 1, 0.5), (8, 2, 0.5), (20, 4, 0.3)]:
        clear_cut = (
            (x, y, rounds, rate)
            for x, y in tie_free_rows((n,) * 60)
            if all(map(is_clear_cut, steps(AbsoluteError(), x, y, rounds, rate)))
        )
        yield from islice(clear_cut, 2)


@cache
def shares_of_the_hires() -> tuple[float, float]:
    """The sum of LSBoost's predictions, and of LADBoost's, over the true total."""
    bikes = datasets.load_bikes()
    X, y = bikes[["temperature"]], bikes["hires"]
    squared, absolute = (
        kind(grower="numpy").fit(X, y).predict(X).sum() / y.sum()
        for kind in (LSBoost, LADBoost)
    )
    return squared, absolute


def hires_working() -> str:
    squared, absolute = shares_of_the_hires()
    return (
        "`model.fit(temperature, hires).predict(temperature).sum() / hires.sum()` is "
        f"**{squared:.3f}** for LSBoost, and **{absolute:.3f}** for LADBoost. Squared "
        "loss starts at the mean and keeps the residuals' sum at zero. But hires are "
        "lopsided: many hours are quiet and a few are very busy, so the median lies "
        "below the mean. The busy hours are no mistake, and the takings need LSBoost."
    )


# The solutions, as a student would write them.


def huber_shift(n_near: int, n_far: int, delta: float) -> float:
    return n_far * delta / n_near


def median_leaves(x: Vector, r: Vector, threshold: float) -> tuple[float, float]:
    return np.median(r[x < threshold]), np.median(r[x >= threshold])


def lad_boost(x: Vector, y: Vector, rounds: int, learning_rate: float) -> Vector:
    score = np.full(len(y), np.median(y))
    for _ in range(rounds):
        threshold, _, _ = best_stump(x, np.sign(y - score))
        left, right = median_leaves(x, y - score, threshold)
        score = score + learning_rate * np.where(x < threshold, left, right)
    return score


LOOP_MISTAKES = [*LAD_SLIPS, MEANS_THROUGHOUT]

EXERCISES = [
    ByHand(
        name="lad-round",
        expected=lambda: one_round(AbsoluteError()),
        mistakes=[
            *(Mistake(partial(one_round, loss), why) for loss, why in LOOP_MISTAKES),
            Mistake(lambda: one_round(AbsoluteError(), rate=1), WHOLE_STEP),
        ],
        hints=[
            "The median of six numbers is midway between the third and fourth smallest.",
            "Write down the residuals and their signs. Which gap separates the signs?",
            "New score = start + 0.5 × the median *residual* of the row's leaf.",
        ],
        working=one_round_working,
    ),
    Predict(
        name="rare-claims",
        outcome=claims_outcome,
        replies={
            "a": "The median claim is 0 at every age, and absolute loss estimates it.",
            "b": "200 is the mean claim. Which loss estimates the mean?",
            "c": "500 is midway between the two amounts. Count the rows on each side.",
        },
        hints=[
            "What is the best constant under absolute loss?",
            "Put the five claims of one age in order, and pick the middle one.",
        ],
        working="""Every leaf holds four zeros for each 1,000, so the start and every leaf
        value are 0. The model is right about the typical customer, and an insurer who
        set prices by it would collect nothing and pay out 200 a head. These large
        values are not errors, and the job needs the mean.""",
    ),
    Derive(
        name="huber-shift",
        reference=engine_shift,
        cases=lambda: [(4, 1, 1.0), (5, 2, 3.0), (9, 1, 0.5), (20, 7, 2.0)],
        model=huber_shift,
        mistakes=[
            Mistake(
                lambda n_near, n_far, delta: n_far * delta / (n_near + n_far),
                "That divides by all the rows. The outliers' pull does not change as c "
                "rises, so only the near rows can balance it.",
            ),
            Mistake(
                lambda n_near, n_far, delta: -engine_shift(n_near, n_far, delta),
                "The sign is flipped. The outliers are above, so they pull c up.",
            ),
            Mistake(
                lambda n_near, n_far, delta: n_far / n_near,
                "An outlier pulls with strength δ here. It is 1 under absolute loss.",
            ),
        ],
        hints=[
            "At the best constant, the pseudo-residuals sum to zero.",
            r"A near row contributes $y_i - c$, and an outlier contributes $\delta$.",
        ],
        working=r"""Let the near rows have mean $\bar y$. The pulls balance when
        $n_\text{near} (\bar y - c) + n_\text{far}\, \delta = 0$, so

        $$c - \bar y = \frac{n_\text{far}}{n_\text{near}}\, \delta.$$

        The outliers' size is nowhere in this. It can get in only through $\delta$, as it
        does once their share reaches $1 - \alpha$.""",
    ),
    WriteFunction(
        name="median-leaves",
        reference=leaves_by(AbsoluteError()),
        cases=leaf_cases,
        model=median_leaves,
        mistakes=[
            Mistake(leaves_by(SquaredError()), MEAN_LEAVES),
            Mistake(
                leaves_with_equals_on_the_left,
                "A row exactly on the threshold went left. Only x < threshold does.",
            ),
            Mistake(leaves_by(Mixed(leaf_rule=mean_sign)), MEAN_SIGNS),
            Mistake(
                leaves_by(Mixed(leaf_rule=lambda r: np.median(np.sign(r)))),
                "That is the median of the signs. Take the median of the residuals.",
            ),
            *(
                Mistake(
                    leaves_by(Mixed(leaf_rule=partial(np.quantile, q=0.5, method=end))),
                    "For an even count that takes one of the two middle values. Its "
                    "loss is as low, but this course takes their midpoint.",
                )
                for end in ("lower", "higher")
            ),
        ],
        hints=[
            "The left leaf's residuals are `r[x < threshold]`.",
            "`np.median` takes the midpoint of the two middle values of an even count.",
        ],
        working="Divide the residuals at the threshold, and take each side's median.",
    ),
    WriteFunction(
        name="lad-loop",
        reference=boosting_with(AbsoluteError()),
        cases=loop_cases,
        model=lad_boost,
        mistakes=[
            *(Mistake(boosting_with(loss), why) for loss, why in LOOP_MISTAKES),
            Mistake(
                boosting_with(SquaredError()),
                "That is still LSBoost. The start, what the stump is fitted to, and "
                "the leaf values all have to change.",
            ),
        ],
        hints=[
            "Begin with lesson 1's loop, and start it at `np.median(y)`.",
            "Call `best_stump` on `np.sign(y - score)`, and keep only the threshold.",
            "Get the two leaf values from `median_leaves(x, y - score, threshold)`.",
        ],
        working="The signs choose the threshold, and the residuals set the leaf values.",
    ),
    ByHand(
        name="hires-in-total",
        expected=shares_of_the_hires,
        mistakes=[
            Mistake(
                lambda: shares_of_the_hires()[::-1],
                "Those are the right numbers in the wrong order. LSBoost comes first.",
            ),
            Mistake(
                lambda: np.reciprocal(shares_of_the_hires()),
                "That is upside down. Divide the predicted total by the true one.",
            ),
            Mistake(
                lambda: np.multiply(100, shares_of_the_hires()),
                "Those are percentages. Give the plain ratios.",
            ),
        ],
        hints=[
            "`LSBoost().fit(temperature, hires).predict(temperature)` gives a "
            "prediction for each hour.",
            "Divide their `.sum()` by `hires.sum()`, and do the same with `LADBoost()`.",
        ],
        working=hires_working,
    ),
]
