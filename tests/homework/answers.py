"""Answers from the wording alone, by other methods than the model solutions use."""

import itertools
import math
import re
import statistics

import numpy as np
import xgboost
from scipy.optimize import minimize_scalar
from sklearn.tree import DecisionTreeRegressor


def number(pattern, question):
    return float(re.search(pattern.replace("N", r"([\d.]*\d)"), question)[1])


def lopsided(question):
    low, high = map(float, re.findall(r"(\d) \\cdot", question))

    def lopsided_leaf(y, score):
        def loss(v):
            return sum((low if r > 0 else high) * r * r for r in y - score - v)

        return minimize_scalar(loss, tol=1e-12).x

    return lopsided_leaf


def stump(question):
    share = number("at least N%", question) / 100

    def weighted_stump(x, r, w):
        model = DecisionTreeRegressor(max_depth=1, min_weight_fraction_leaf=share)
        tree = model.fit(x[:, None], r, sample_weight=w).tree_
        return tree.threshold[0], *tree.value[1:].ravel()

    return weighted_stump


def stopping(question):
    allowance = number("N × that", question)

    def simplest_round(errors):
        rounds = errors.T.tolist()
        best = min(rounds, key=statistics.mean)
        limit = (
            statistics.mean(best)
            + allowance * statistics.stdev(best) / len(best) ** 0.5
        )
        return min(
            n + 1 for n, e in enumerate(rounds) if statistics.mean(e) <= limit
        ), limit

    return simplest_round


def adaboost(question):
    least, rate = number(r"below \*\*N", question), number(r"=\$ \*\*N", question)

    def pool_adaboost(votes, y, w, rounds):
        score = np.zeros(len(y))
        for _ in range(rounds):
            heeded = w * np.exp(-y * score)
            error, j = min(
                (np.average(v != y, weights=heeded), j) for j, v in enumerate(votes)
            )
            if error < 0.5:
                score += rate * math.atanh(1 - 2 * max(error, least)) * votes[j]
        return score

    return pool_adaboost


def newton(question):
    settings = {
        "objective": "binary:logistic",
        "scale_pos_weight": number(r"=\$ \*\*N", question),
        "reg_lambda": number("lambda = N", question),
        "max_delta_step": number("±N", question),
        "eta": number(r"rate of \*\*N", question),
        "min_child_weight": 0,
    }

    def capped_round(y, score, leaves):
        after = score.copy()
        for rows in (leaves == leaf for leaf in set(leaves)):
            leaf = xgboost.DMatrix(
                np.zeros((rows.sum(), 1)), y[rows], base_margin=score[rows]
            )
            after[rows] = xgboost.train(settings, leaf, 1).predict(
                leaf, output_margin=True
            )
        return after

    return capped_round


def pruning(question):
    price, surcharge = number(r"costs \*\*N", question), number(r"\+ N\$d", question)

    def every_pruning(node, depth):
        yield 0, 1
        if node:
            sides = (every_pruning(side, depth + 1) for side in node[1:])
            for left, right in itertools.product(*sides):
                yield (
                    node[0] - price - surcharge * depth + left[0] + right[0],
                    left[1] + right[1],
                )

    def best_pruning(tree):
        return max(every_pruning(tree, 0), key=lambda way: (way[0], -way[1]))

    return best_pruning


def monotone(question):
    penalty, rises = number(r"=\$ \*\*N", question), "**at most**" in question

    def monotone_gain(R, H, gap_R, gap_H):
        bins, gap, gains = list(zip(R, H, strict=True)), [(gap_R, gap_H)], [0]

        def value(side):
            return sum(r for r, _ in side) / (sum(h for _, h in side) + penalty)

        def alike(side):
            return value(side) * sum(r for r, _ in side)

        for edge in range(1, len(bins)):
            low, high = bins[:edge], bins[edge:]
            for left, right in (gap + low, high), (low, high + gap):
                if (value(left) <= value(right)) == rises:
                    gains.append(alike(left) + alike(right) - alike(left + right))
        return max(gains)

    return monotone_gain


def shapley(question):
    rules = {
        "mean": statistics.fmean,
        "median": statistics.median,
        "least": min,
        "greatest": max,
    }
    typical = rules[re.search(r"by the \*\*(\w+)", question)[1]]

    def baseline_shapley(predict, row, others):
        p, usual = len(row), [typical(column) for column in others.T.tolist()]
        values = [0] * p
        for known in itertools.product([False, True], repeat=p):
            worth = predict(np.where(known, row, usual))
            for j in range(p):
                ways = p * math.comb(p - 1, sum(known) - known[j])
                values[j] += (worth if known[j] else -worth) / ways
        return values

    return baseline_shapley
