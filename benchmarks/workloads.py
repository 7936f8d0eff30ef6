"""The tables to fit. Real ALS and spam are used where TEACHBOOST_DATA has them."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import qmc
from sklearn.datasets import load_digits, make_friedman1

from teachboost import datasets

SEED = (
    20270104  # changed after the last tuning, and before the run that the docs report
)
# How many values a column may have. 0 is as many as there are rows.
VALUES = {
    "distinct": [0],
    "rounded": [100, 1000],
    "few": [2, 5, 20],
    "mixed": [0, 2, 10, 200],
}


class Workload(NamedTuple):
    name: str
    X: np.ndarray
    y: np.ndarray
    rounds: int
    rate: float = 0.1
    depth: int | None = 1
    leaves: int | None = None
    min_rows: int = 1

    def tree_settings(self):
        return {
            "max_depth": self.depth,
            "max_leaf_nodes": self.leaves,
            "min_samples_leaf": self.min_rows,
        }

    def level_depth(self):
        """For XGBoost's exact method, which cannot limit leaves: the least that holds them."""
        return self.depth or int(np.ceil(np.log2(self.leaves)))

    def target(self, n_classes):
        is_binary = len(np.unique(self.y)) == 2
        if is_binary and not n_classes:  # on bare 0s and 1s, LAD may never split
            return self.y + np.random.default_rng(0).normal(0, 0.1, len(self.y))
        if not n_classes or (is_binary and n_classes == 2):
            return self.y
        order = np.argsort(np.argsort(self.y + 1e-9 * self.X.sum(axis=1)))
        return order * n_classes // len(order)


def real_file(name):
    path = Path(os.environ.get("TEACHBOOST_DATA", "")) / name
    return path if "TEACHBOOST_DATA" in os.environ and path.exists() else None


def friedman(rows, columns):
    return make_friedman1(rows, columns, noise=1, random_state=0)


def read_spam(path):
    """X_train, X_test, y_train, y_test, split as in The Elements of Statistical Learning."""
    X = pd.read_csv(path)
    is_test, y = X.pop("testset").astype(bool), X.pop("spam")
    return X[~is_test], X[is_test], y[~is_test], y[is_test]


def als():
    path = real_file("als/ALS.txt")
    X, _, y, _ = datasets.load_als(path) if path else datasets.make_als_like()
    name = f"{'ALS' if path else 'simulated ALS'}, 5 leaves"
    return Workload(name, X.to_numpy(float), y.to_numpy(), 500, 0.02, None, 5, 10)


def standard():
    yield Workload("sine, 500 stumps", *datasets.load_sine(), 500)
    yield Workload("2,000 × 10, 400 stumps", *friedman(2000, 10), 400)
    yield Workload("20,000 × 8, depth 4", *friedman(20_000, 8), 30, depth=4)
    yield als()._replace(rounds=100)
    if path := real_file("spam/spambase.csv"):
        X, _, y, _ = read_spam(path)
        yield Workload("spam, 5 leaves", X.to_numpy(), y.to_numpy(), 150, 0.05, None, 5)
    yield Workload("500 × 1,000, depth 3", *friedman(500, 1000), 15, depth=3)


def others():
    """Fixed shapes that are hard for the split search."""
    X, y = friedman(5000, 30)
    yield Workload(
        "5,000 × 30 rounded to 3 decimals, depth 3", X.round(3), y, 30, depth=3
    )
    yield Workload("5,000 × 30 of zeros and ones, depth 3", X.round(), y, 60, depth=3)
    yield Workload("1,000 × 5, depth 6", *friedman(1000, 5), 100, depth=6)
    yield Workload("300 × 5, depth 3", *friedman(300, 5), 200, depth=3)
    yield Workload("100,000 × 5, stumps", *friedman(100_000, 5), 30)
    X, y = load_digits(return_X_y=True)
    yield Workload("digits, 1,797 × 64, 8 leaves", X, y * 1.0, 60, 0.1, None, 8)


def drawn(count, seed=None):
    """Shapes from a seed, spread evenly over each range by a Latin hypercube.

    Rows run from 200 to 50,000 and columns from 5 to 100, in logarithms, and depth from
    1 to 6. A table's values are all different, or rounded, or few, or a mixture.
    """
    random = np.random.default_rng(SEED if seed is None else seed)
    places = qmc.LatinHypercube(4, seed=random).random(count)
    for tall, wide, deep, kind in sorted(places.tolist()):
        rows, columns, depth = (
            round(200 * 250**tall),
            round(5 * 20**wide),
            1 + int(6 * deep),
        )
        X, y = make_friedman1(
            rows, columns, noise=1, random_state=random.integers(2**31)
        )
        name, choices = list(VALUES.items())[int(len(VALUES) * kind)]
        for column, levels in enumerate(random.choice(choices, columns)):
            X[:, column] = np.floor(X[:, column] * levels) if levels else X[:, column]
        rounds = int(np.clip(2e7 / (X.size * depth), 30, 200))
        yield Workload(
            f"{rows:,} × {columns} {name}, depth {depth}", X, y, rounds, depth=depth
        )
