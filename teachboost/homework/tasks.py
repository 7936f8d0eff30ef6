"""The tasks. None is a practice exercise, and each takes its details from the seed."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from teachboost.homework import solutions
from teachboost.homework.task import Code, Inputs, Task, tenths


def lopsided(random: Random) -> Task:
    too_low, too_high = random.sample([1, random.randint(2, 9)], 2)

    def usual(n: int) -> Inputs:
        return tenths(random, n, 0, 20), tenths(random, n, 5, 15)

    def awkward() -> list[Inputs]:
        y, score = usual(6)
        return [
            usual(1),
            (score + 2, score),
            (y + 500, score),
            (np.append(y[1:], -900), score),
        ]

    return Task(
        title="A lopsided loss",
        question=rf"""
A bakery minds the two kinds of miss unequally. With residual $r = y - F$, a row's loss is

$$L = \begin{{cases}} {too_low} \cdot \tfrac12 r^2 & \text{{if the score is too low, }} r > 0 \\
{too_high} \cdot \tfrac12 r^2 & \text{{otherwise.}} \end{{cases}}$$

The arrays `y` and `score` hold the rows of one leaf. Find the leaf value: the one constant that,
added to all of their scores, makes the total loss least. Beware that adding it can carry a row
from one case to the other. A numerical search of your own is fine.""",
        solution=solutions.lopsided_leaf,
        details={"too_low": too_low, "too_high": too_high},
        usual=usual,
        awkward=awkward,
        pitfalls="a leaf of one row, equal residuals, and residuals in the hundreds",
    )


def stump(random: Random) -> Task:
    percent = random.choice([15, 20, 25, 30])

    def usual(n: int) -> Inputs:
        return (
            tenths(random, n, 0, 10),
            tenths(random, n, -9, 9),
            tenths(random, n, 0.5, 4),
        )

    def awkward() -> list[Inputs]:
        x, r, w = usual(12)
        cases = [(np.round(usual(12)[0] / 3), r, w) for _ in range(3)]
        for end in x.argmin(), x.argmax():  # tempting, but too light to stand alone
            is_end = np.arange(12) == end
            cases.append((x, np.where(is_end, 90, r), np.where(is_end, 0.4, w)))
        # One heavy row is enough for a side.
        return [*cases, (x, np.where(is_end, 90, r), np.where(is_end, 40, w))]

    return Task(
        title="A weighted stump",
        question=rf"""
Each row has a feature `x`, a residual `r` and a positive weight `w`. Find the stump with the least
weighted squared error, $\sum w_i (r_i - \text{{leaf value}})^2$.

A threshold lies midway between two neighbouring different values of `x`, and rows below it go left.
Each side must hold **at least {percent}% of the total weight**. The rows come in any order. You may
assume that some threshold is allowed, that no side holds exactly {percent}%, and that the best does not tie.""",
        solution=solutions.weighted_stump,
        details={"percent": percent},
        usual=usual,
        awkward=awkward,
        pitfalls="repeated values of x, and an outlier that is very light or very heavy",
    )


def stopping(random: Random) -> Task:
    allowance = random.choice([0.5, 1, 1.5, 2])

    def folds_about(curve: Any, folds: int) -> Inputs:
        noise = [tenths(random, len(curve), -0.9, 0.9) for _ in range(folds)]
        return (np.round(curve + np.array(noise), 1),)

    def usual(n: int) -> Inputs:
        rounds = np.arange(1, n + 1)
        return folds_about(3 + 6 / rounds + rounds / 4, 3 + n // 5)

    def awkward() -> list[Inputs]:
        twice = folds_about(np.array([9.0, 4, 9, 9, 4, 9]), 3)[0]
        twice[:, 1] = np.round(twice[:, 4] + [0.1, 0, 0], 1)
        others = [([3.0, 6, 9], 4), ([12.0, 9, 6, 3], 2), ([5.0], 3)]
        return [(twice,), *(folds_about(np.array(curve), n) for curve, n in others)]

    return Task(
        title="The simplest model that is nearly the best",
        question=rf"""
`errors` has a row for each of the $K$ folds of a cross-validation, and a column for each round, from
round 1. The round with the least mean error may have won by luck, so we prefer an earlier one that is
nearly as good.

At the best round, find the standard error: the standard deviation of the folds' errors (with `ddof=1`),
divided by $\sqrt K$. The *limit* is the least mean error plus **{allowance:g} × that standard error**. Keep
the first round whose mean error is at most the limit. You may assume that only one round is the best.""",
        solution=solutions.simplest_round,
        details={"allowance": allowance},
        usual=usual,
        awkward=awkward,
        pitfalls="a curve that dips twice, a best round at either end, and only one round",
    )


def adaboost(random: Random) -> Task:
    rate, least = random.choice([0.4, 0.5, 0.6, 0.8]), random.choice([0.01, 0.02, 0.05])

    def usual(n: int) -> Inputs:
        y = np.array(random.choices([-1, 1], k=n))
        is_right = [
            random.sample([-1, 1], n, counts=[n // 3, n - n // 3]) for _ in range(n - 1)
        ]
        return y * np.array(is_right), y, tenths(random, n, 0.5, 4), n // 2

    def awkward() -> list[Inputs]:
        votes, y, w, _ = usual(6)
        perfect = np.vstack([votes, y])
        return [
            (perfect, y, w, 3),
            (-y[None], y, w, 2),
            (votes[:1], y, w, 4),
            (votes, y, w, 0),
        ]

    return Task(
        title="AdaBoost from a pool",
        question=rf"""
Here nobody grows the stumps: `votes[j, i]` is the vote, $-1$ or $+1$, of a ready-made stump $j$ on row $i$.
The classes `y` are $-1$ or $+1$. Every score starts at 0, and the first weights are `w` divided by its sum.
In each of the `rounds`:

1. Take the stump with the least weighted error, err, even if it has been taken before. You may assume that stumps
   which vote differently do not tie. If err is ½ or more, stop, and return the scores so far.
2. Count an err below **{least:g}** as {least:g}. The amount of say is
   $a = \frac12 \ln \frac{{1 - \text{{err}}}}{{\text{{err}}}}$.
3. With the learning rate $\nu =$ **{rate:g}**, add $\nu a$ × the stump's vote to each score.
4. Multiply the weights of the rows that the stump gets wrong by $e^{{\nu a}}$, and the others by $e^{{-\nu a}}$.
   Then make them sum to 1.""",
        solution=solutions.pool_adaboost,
        details={"rate": rate, "least_error": least},
        usual=usual,
        awkward=awkward,
        pitfalls="a perfect stump, a pool of one, no stump that beats guessing, and no rounds",
    )


def newton(random: Random) -> Task:
    weight, penalty = random.randint(2, 6), random.choice([0.5, 1, 2])
    cap, rate = random.choice([0.6, 0.8, 1.2]), random.choice([0.2, 0.3, 0.5])

    def usual(n: int) -> Inputs:
        y = random.sample([0, 1], n, counts=[n - n // 3, n // 3])
        leaves = random.sample([row % (2 + n // 8) for row in range(n)], n)
        return np.array(y), tenths(random, n, -2, 1), np.array(leaves)

    def awkward() -> list[Inputs]:
        y, score, leaves = usual(9)
        sure = np.append(score[2:], [800, -800])
        return [
            (y, score, 7 * leaves + 3),
            (y, 3 - 6 * y + score, y),
            (y, sure, leaves),
        ]

    return Task(
        title="A careful round for a rare class",
        question=rf"""
The classes `y` are 0 or 1, and `score` is the log-odds of a 1. A tree has been grown, and `leaves[i]` says
which leaf row `i` is in. Class 1 is rare, so each of its rows has the weight $w =$ **{weight}**, and the others
have 1. With $p$ the probability that a row's score gives, a leaf's Newton step is

$$\frac{{\sum w (y - p)}}{{\sum w \, p (1 - p) + \lambda}}, \qquad \lambda = {penalty:g}.$$

The leaf value is that step, clipped to lie within **±{cap:g}**. Finish the round, at a learning rate of **{rate:g}**.""",
        solution=solutions.capped_round,
        details={"rare_weight": weight, "penalty": penalty, "cap": cap, "rate": rate},
        usual=usual,
        awkward=awkward,
        pitfalls="leaves numbered with gaps, leaves of one class, and scores of ±800",
    )


def pruning(random: Random) -> Task:
    price, surcharge = random.randint(8, 20), random.randint(2, 6)

    details = {"price": price, "surcharge": surcharge}

    def grown(splits: int) -> Any:
        if not splits:
            return None
        on_left = random.randrange(splits)
        return random.randint(1, 4 * price), grown(on_left), grown(splits - 1 - on_left)

    def awkward() -> list[Inputs]:
        def child(profit: int) -> Any:
            return price + surcharge + profit, None, None

        loss = random.randint(3, 6)
        trees = [
            (price - loss, child(profit), child(-1)) for profit in (loss - 1, loss, 20)
        ]
        return [(tree,) for tree in [None, (price + loss, child(0), None), *trees]]

    return Task(
        title="Pruning, when depth costs more",
        question=rf"""
A leaf is `None`, and a split is a tuple `(gain, left, right)`. So `(30, (5, None, None), None)` has two splits
and three leaves. To *prune* a split is to put a leaf in its place, which also removes every split beneath it.

The root is at depth 0, and a split at depth $d$ costs **{price} + {surcharge}$d$**. A tree's *profit* is the sum, over its
splits, of gain minus cost. Of all the ways to prune `tree`, which include pruning nothing and pruning the root, find the
one with the greatest profit. If several tie, take the one with the fewest leaves. Lesson 9's pruning does not always find this tree.""",
        solution=solutions.best_pruning,
        details=details,
        usual=lambda size: (grown(size - 1),),
        awkward=awkward,
        pitfalls="a lone leaf, exact ties, and a weak split above a strong one",
        shows_the_rule=lambda inputs: (
            inputs[0][0] < price and solutions.best_pruning(*inputs, **details)[0] > 0
        ),
    )


def monotone(random: Random) -> Task:
    direction, penalty = random.choice([1, -1]), random.choice([0.5, 1, 2, 3])
    never, rule = ("fall", "at most") if direction > 0 else ("rise", "at least")

    def best(inputs: Inputs, direction: int) -> float:
        return solutions.monotone_gain(*inputs, direction=direction, penalty=penalty)

    def usual(n: int) -> Inputs:
        R, H = tenths(random, n + 1, -9, 9), tenths(random, n + 1, 0.5, 4)
        trend = np.arange(n) * direction
        return (
            np.round(R[1:] + trend - trend.mean(), 1),
            H[1:],
            float(R[0]),
            float(H[0]),
        )

    def awkward() -> list[Inputs]:
        R, H, _, gap_H = usual(5)
        against = np.round(-direction * np.arange(-4.0, 6, 2) * H, 1)
        is_filled = np.array([0, 1, 0, 1, 1])
        return [
            (against, H, 0.0, 0.0), (R * is_filled, H * is_filled, 0.0, 0.0), usual(1),
            (-against, H, 6 * gap_H, gap_H), (-against, H, -6 * gap_H, gap_H),
        ]  # fmt: skip

    return Task(
        title="A split that may only go one way",
        question=rf"""
`R` and `H` hold the sums of the residuals and of the covers in each bin of a histogram, from the lowest $x$ to the
highest. `gap_R` and `gap_H` are the sums for the rows with no $x$. A leaf whose rows have the sums $R$ and $H$ has the value $R / (H + \lambda)$ and the
similarity $R^2 / (H + \lambda)$, with $\lambda =$ **{penalty:g}**. Gain is left similarity + right similarity − parent similarity,
and the parent includes the gaps.

Try every edge between two bins, even if a bin is empty, with the gaps on the left and then on the right. With one bin there is no edge.
We know that the
prediction should never **{never}** as $x$ grows, so a split is allowed only if its left value is **{rule}** its right value.
Return the greatest gain that is allowed, or 0 if none is positive.""",
        solution=solutions.monotone_gain,
        details={"direction": direction, "penalty": penalty},
        usual=usual,
        awkward=awkward,
        pitfalls="empty bins, one bin, no gaps, and a trend that breaks the rule",
        shows_the_rule=lambda inputs: best(inputs, 0) > best(inputs, direction) > 0,
    )


def shapley(random: Random) -> Task:
    word, name = random.choice(
        [("mean", "mean"), ("median", "median"), ("least value", "min"), ("greatest value", "max")]
    )  # fmt: skip

    def rows(features: int) -> Inputs:
        row, *others = (tenths(random, features, 0, 5) for _ in range(5))
        return row, np.array(others)

    def usual(size: int) -> Inputs:
        features = min(size // 2, 5)
        product = " * ".join(
            f"x[{j}]" for j in random.sample(range(features), min(features, 3))
        )
        formula = f"lambda x: {product} + {random.randint(2, 9)} * x[{features - 1}]"
        return Code(formula), *rows(features)

    def awkward() -> list[Inputs]:
        row, others = rows(4)
        whole = np.array([[1, 4, 2, 0], [2, 1, 5, 3]])
        return [
            (Code("lambda x: x[0] ** 2"), *rows(1)),
            (Code("lambda x: max(x[0], x[1], x[3])"), row, others),
            (Code("lambda x: x.prod()"), row, whole),
            (Code("lambda x: x.prod()"), whole[0] + 1, others),
        ]

    return Task(
        title="Shapley values of any model",
        question=rf"""
`predict` takes one row, as an array of up to five features, and returns a score. It need not be a tree, so it cannot
go both ways at an unknown feature. Instead, replace an unknown feature by the **{word}** of its column in the table `others`.
The *worth* of a set of known features is the score of `row`, once every unknown feature has been replaced.

Return each feature's Shapley value: its step in worth as it becomes known, averaged over every order of the features.""",
        solution=solutions.baseline_shapley,
        details={"typical": Code(f"np.{name}")},
        usual=usual,
        awkward=awkward,
        pitfalls="one feature, an unused feature, and arrays of integers beside arrays of floats",
    )


TASKS: dict[str, Callable[[Random], Task]] = {
    task.__name__: task
    for task in (
        stump,
        stopping,
        lopsided,
        adaboost,
        newton,
        pruning,
        monotone,
        shapley,
    )
}
