"""A problem on the Shapley values of one row, in a tree with three features."""

from collections.abc import Callable, Collection
from itertools import combinations, permutations
from random import Random

import numpy as np

from teachboost import shap_values
from teachboost.arrays import Matrix, Vector
from teachboost.boosting.ensemble import Ensemble
from teachboost.exercises.exercise import Mistake
from teachboost.losses import SquaredError
from teachboost.trees.tree import Partition, Split, Tree
from teachboost.views.tables import grid, number, sentence
from teachboost.worksheets.problem import Answers, Part, Problem, across, require, slip

NAMES = ["A", "B", "C"]
ORDERS = list(permutations(range(3)))

Worth = Callable[[Collection[int]], float]  # of a set of known features


def shapley(random: Random) -> Problem:
    n = 8
    X = np.array(sorted([random.randint(0, 1) for _ in NAMES] for _ in range(n)), float)
    a, b, c = X.T
    leaves = (2 * a + np.where(a, c, b)).astype(int)
    require(
        len(set(leaves)) == 4 and a.sum() != n / 2
    )  # or shares would pass for halves
    y = np.array(random.sample(range(0, 100, 4), 4), float)[leaves]
    row = X[random.randrange(n)]
    tree = _tree(X, y)
    model = Ensemble(0.0, [(tree,)], [1.0], NAMES, SquaredError())
    values = shap_values(model, row[None]).values.to_numpy()[0]
    require(np.abs(values).min() > 0.2)
    worth = _both_ways(tree, row, tree.cover)
    off_the_path = 1 if row[0] else 2

    def asked(worth: Worth, values: Vector) -> Answers:
        return {"a": worth([]), "b": worth([1])} | dict(zip("cde", values, strict=True))

    def under(worth: Worth) -> Answers:
        return asked(worth, np.mean([_steps(worth, order) for order in ORDERS], axis=0))

    def mean_of_like_rows(known: Collection[int]) -> float:
        return y[(row == X)[:, list(known)].all(axis=1)].mean()

    sets = [known for size in range(4) for known in combinations(range(3), size)]
    steps = [[_listed(order), *map(number, _steps(worth, order))] for order in ORDERS]
    return Problem(
        "Shapley values in a tree",
        {"A": a, "B": b, "C": c, "y": y},
        "A model is one tree, fitted to these rows. It first asks for A. Where A is 0 it "
        "then asks for B, and where A is 1 it asks for C. Each leaf gives the mean y of "
        "its rows. At a split on an unknown feature, go both ways, and weight each side "
        "by its share of all the training rows at that split, whatever else is known. "
        "The questions are about the row with "
        + ", ".join(f"{name} = {x:g}" for name, x in zip(NAMES, row, strict=True))
        + ".",
        [
            Part("What is the worth of knowing nothing?", 1),
            Part("What is the worth of knowing only B?", 2),
            Part("What is the Shapley value of A?", 3),
            Part("What is the Shapley value of B?", 2),
            Part("What is the Shapley value of C?", 2),
        ],
        asked(worth, values),
        [
            across(
                {
                    "leaf": [
                        "A = 0, B = 0",
                        "A = 0, B = 1",
                        "A = 1, C = 0",
                        "A = 1, C = 1",
                    ],
                    "rows": tree.n_rows[3:],
                    "value": tree.value[3:],
                }
            ),
            sentence(
                "Where the feature is known, follow the row. Where not, weight the "
                "two sides by their rows."
            ),
            across(
                {"known": map(_listed, sets), "worth": map(number, map(worth, sets))}
            ),
            sentence(
                "In each order, a feature's step is the change that it brings in worth."
            ),
            grid(["order", *NAMES], [*steps, ["mean", *map(number, values)]]),
            sentence(
                f"The means are the Shapley values. They add up to {number(values.sum())}, "
                f"which leads from {number(worth([]))} to the prediction, "
                f"{number(worth(range(3)))}."
            ),
        ],
        [
            slip(
                "The row's path never asks for this feature. But while A is unknown both "
                "sides count, and the other side asks for it.",
                **{"cde"[off_the_path]: 0.0},
            ),
            Mistake(
                lambda: asked(worth, _steps(worth, ORDERS[0])),
                "That is the step in one order, A, B, C. Average over all six.",
            ),
            Mistake(
                lambda: asked(
                    worth, np.array([worth([j]) - worth([]) for j in range(3)])
                ),
                "That is the feature's step when it comes first. Average over all six orders.",
            ),
            Mistake(
                lambda: asked(
                    worth,
                    np.array(
                        [worth(range(3)) - worth({0, 1, 2} - {j}) for j in range(3)]
                    ),
                ),
                "That is the feature's step when it comes last. Average over all six orders.",
            ),
            Mistake(
                lambda: under(_both_ways(tree, row, np.ones(len(tree.cover)))),
                "That goes half and half at an unknown split. Use the shares of the rows.",
            ),
            Mistake(
                lambda: under(mean_of_like_rows),
                "That averages the rows that match what is known. Walk the tree instead.",
            ),
            Mistake(
                lambda: asked(worth, 6 * values),
                "That is the sum over the six orders. Divide it by 6.",
            ),
        ],
    )


def _tree(X: Matrix, y: Vector) -> Tree:
    """Nodes 0, 1 and 2 split on the features of those numbers."""
    partition = Partition(NAMES, np.arange(len(y)), None)
    for node in range(3):
        rows = partition.members[node]
        is_zero = X[rows, node] == 0
        partition.divide(node, 0.0, Split(node, 0.5), rows[is_zero], rows[~is_zero])
    means = {leaf: y[rows].mean() for leaf, rows in partition.members.items()}
    return partition.tree_with_leaves(means)


def _both_ways(tree: Tree, row: Vector, cover: Vector) -> Worth:
    def worth(known: Collection[int], node: int = 0) -> float:
        if not (children := tree.children(node)):
            return tree.value[node]
        if (feature := tree.feature[node]) in known:
            return worth(known, children[int(row[feature])])
        total = sum(cover[child] * worth(known, child) for child in children)
        return total / sum(cover[child] for child in children)

    return worth


def _steps(worth: Worth, order: tuple[int, ...]) -> Vector:
    """What each feature adds to the worth, if they become known in this order."""
    return np.diff([worth(order[:k]) for k in range(4)])[np.argsort(order)]


def _listed(features: Collection[int]) -> str:
    return ", ".join(NAMES[j] for j in features) or "nothing"
