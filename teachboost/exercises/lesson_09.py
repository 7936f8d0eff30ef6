"""Exercises on similarity, gain and pruning."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from teachboost import SimilarityBoostRegressor, SimilarityTree, datasets
from teachboost.arrays import Indices, Mask, Vector
from teachboost.boosting.growth import Growth
from teachboost.boosting.similarity import surviving_splits
from teachboost.exercises.answers import brief
from teachboost.exercises.exercise import Mistake
from teachboost.exercises.kinds import ByHand, Derive, Predict, WriteFunction
from teachboost.exercises.slips import NO_LAMBDA
from teachboost.losses import BinomialDeviance

R4 = np.array([-7.0, -5, 2, 4])
# Trees as their `left` arrays: stumps, chains to each side, and bushes.
SHAPES = (
    [1, -1, -1],
    [1, -1, 3, -1, -1],
    [1, 3, -1, -1, -1],
    [1, 3, 5, -1, -1, -1, -1],
    [1, -1, 3, 5, -1, -1, -1],
    [1, 3, 5, -1, 7, -1, -1, 9, -1, -1, -1],
)


def stump(r: Vector, reg_lambda: float, cover: Vector | None = None) -> Growth:
    """The engine's stump on rows at x = 1, 2, …. Its node 0 holds all of them."""
    tree = SimilarityTree(max_depth=1, reg_lambda=reg_lambda, min_child_weight=0)
    return tree.fit(np.arange(1.0, len(r) + 1)[:, None], r, cover).growth_


def gain_and_values(reg_lambda: float = 2) -> list[float]:
    tree = stump(R4, reg_lambda).grown
    return [tree.gain[0], *tree.value[1:]]


def with_gain(gain: float) -> list[float]:
    return [gain, *gain_and_values()[1:]]


def gain_from_squares() -> float:
    nodes = R4[:2], R4[2:], R4
    left, right, root = (squared_first(r, np.ones(len(r)), 2) for r in nodes)
    return left + right - root


def gain_working() -> str:
    growth = stump(R4, 2)
    root, left, right = map(brief, growth.similarity)
    return (
        f"In the root, the left leaf and the right leaf, the residuals sum to "
        f"{brief(growth.total)}, and the numbers of rows plus λ are "
        f"{brief(growth.grown.cover + 2)}. So the similarities are {root}, {left} and {right}. "
        f"The gain is {left} + {right} − {root}, and each leaf value is its sum over its "
        f"divisor: **{brief(gain_and_values())}**."
    )


def new_units_outcome() -> str:
    X, y = datasets.load_dosage()
    model = SimilarityBoostRegressor(
        n_estimators=1, max_depth=2, reg_lambda=0, gamma=2000, base_score=5
    )
    return "abc"[model.fit(X, 10 * y).trees_[0].n_leaves - 1]


def engine_similarity(r: Vector, h: Vector, reg_lambda: float) -> float:
    return stump(r, reg_lambda, h).similarity[0]


def squared_first(r: Vector, h: Vector, reg_lambda: float) -> float:
    return np.sum(r**2) / (np.sum(h) + reg_lambda)


def similarity_cases() -> Iterator[tuple[Any, ...]]:
    random = np.random.default_rng(9)
    for n in (1, 2, 3, 6):
        for reg_lambda in (0.0, 1.0, 2.5):
            yield random.integers(-9, 10, n).astype(float), np.ones(n), reg_lambda
            p = random.integers(1, 10, n) / 10
            yield random.integers(0, 2, n) - p, p * (1 - p), reg_lambda


def engine_count_leaf(y: Vector, score: Vector, reg_lambda: float) -> float:
    mean = np.exp(score)
    return stump(y - mean, reg_lambda, mean).grown.value[0]


def count_cases() -> Iterator[tuple[Any, ...]]:
    yield np.array([3.0]), np.array([0.0]), 0.0
    yield np.array([3.0]), np.array([0.0]), 1.0
    yield np.array([0.0, 5]), np.array([1.0, 1]), 1.0
    yield np.array([2.0, 0, 7, 1]), np.array([0.5, -1, 2, 1.5]), 3.0


def engine_survivors(left: Indices, gain: Vector, gamma: float) -> Mask:
    return np.array(surviving_splits(left.tolist(), gain.tolist(), gamma))


def pruning_cases() -> Iterator[tuple[Any, ...]]:
    """Each shape with its gains rising and falling, and γ below, on and above each."""
    for left in map(np.array, SHAPES):
        rising = 10.0 * np.cumsum(left >= 0)
        for gains in (rising, rising.max() + 10 - rising):
            for gamma in np.arange(0.0, rising.max() + 10, 5).tolist():
                yield left, gains * (left >= 0), gamma


def each_alone(left: Indices, gain: Vector, gamma: float) -> Mask:
    return (left >= 0) & (gain >= gamma)


def from_the_top(left: Indices, gain: Vector, gamma: float) -> Mask:
    survives = each_alone(left, gain, gamma)
    for node in np.flatnonzero(left >= 0):
        survives[left[node] : left[node] + 2] &= survives[node]
    return survives


def one_level_down(left: Indices, gain: Vector, gamma: float) -> Mask:
    strong = each_alone(left, gain, gamma)
    return (left >= 0) & (strong | strong[left] | strong[left + 1])


def bank_leaf_targets() -> Vector:
    bank = datasets.load_bank()
    return bank.loc[bank["last_outcome"] == "success", "subscribed"].to_numpy(float)


def bank_leaf(cover: float | None = None) -> list[float]:
    """The leaf's cover, and its value at each λ. `cover` replaces each row's own."""
    y, loss = bank_leaf_targets(), BinomialDeviance()
    score = np.full(len(y), np.log(0.1 / 0.9))
    r = loss.pseudo_residuals(y, score)
    h = loss.curvature(y, score) if cover is None else np.full(len(y), cover)
    free, priced = (stump(r, reg_lambda, h).grown for reg_lambda in (0, 100))
    return [free.cover[0], free.value[0], priced.value[0]]


def bank_leaf_working() -> str:
    y, (cover, free, priced) = bank_leaf_targets(), bank_leaf()
    n, yes = len(y), int(y.sum())
    best = np.log(yes / (n - yes)) - np.log(0.1 / 0.9)
    return (
        f"Of the leaf's {n} clients, {yes} subscribed. So R = {yes} − {n} × 0.1 = "
        f"{free * cover:.1f}, and H = {n} × 0.09 = **{cover:.2f}**. The values are "
        f"R / H = **{free:.3f}** and R / (H + 100) = **{priced:.3f}**. The step that "
        f"would bring p to the leaf's own share is {best:.2f}, so without λ, Newton's "
        "step goes more than twice too far."
    )


# The solutions, as a student would write them.


def node_similarity(r: Vector, h: Vector, reg_lambda: float) -> float:
    return np.sum(r) ** 2 / (np.sum(h) + reg_lambda)


def count_leaf_value(y: Vector, score: Vector, reg_lambda: float) -> float:
    return np.sum(y - np.exp(score)) / (np.sum(np.exp(score)) + reg_lambda)


def survivors(left: Indices, gain: Vector, gamma: float) -> list[bool]:
    survives = [False] * len(left)
    for node in reversed(range(len(left))):  # children before their parents
        child = left[node]
        if child != -1:
            needed = survives[child] or survives[child + 1]
            survives[node] = needed or gain[node] >= gamma
    return survives


SQUARED_FIRST = (
    "The residuals were squared before summing. Sum them first, so that opposite signs "
    "can cancel, and square the sum."
)

EXERCISES = [
    ByHand(
        name="similarity-gain",
        expected=gain_and_values,
        mistakes=[
            Mistake(lambda: with_gain(gain_from_squares()), SQUARED_FIRST),
            Mistake(lambda: gain_and_values(0), NO_LAMBDA),
            Mistake(
                lambda: [gain_and_values()[0], *gain_and_values(0)[1:]],
                "The gain is right, but those leaf values are plain means. λ belongs "
                "in their divisor too.",
            ),
            Mistake(
                lambda: with_gain(stump(R4, 2).similarity[1:].sum()),
                "That gain is left + right. Take away the parent's similarity.",
            ),
            Mistake(
                lambda: with_gain(gain_and_values()[0] / 2),
                "That gain has the ½ of the XGBoost paper. Ours has none.",
            ),
        ],
        hints=[
            "Sum the residuals three times: on the left, on the right, and all four.",
            "Square each sum, and divide by that node's number of rows plus 2.",
            "Gain = left + right − root. A leaf value has the same divisor, and no square.",
        ],
        working=gain_working,
    ),
    Predict(
        name="gamma-in-new-units",
        outcome=new_units_outcome,
        replies={
            "a": "That would need gains ten times as large. How does (Σr)² grow?",
            "b": "The lower split gains more than the root. Can the root outlast it?",
            "c": "The gains grow a hundredfold, so this γ acts as 20 did before.",
        },
        hints=[
            "Every residual is multiplied by 10. What happens to a similarity?",
            "The two gains were 120.33 and 140.17. Compare the new ones with 2,000.",
        ],
        working="""A similarity is a squared sum of residuals, so every gain is multiplied
        by 100. They become 12,033 and 14,017, and both are far above 2,000. γ is in the
        squared units of $y$: a value that suits one data set says nothing about the
        next. λ counts rows, and needs no such care.""",
    ),
    WriteFunction(
        name="similarity",
        reference=engine_similarity,
        cases=similarity_cases,
        model=node_similarity,
        mistakes=[
            Mistake(squared_first, SQUARED_FIRST),
            Mistake(lambda r, h, _: engine_similarity(r, h, 0), NO_LAMBDA),
            Mistake(
                lambda r, h, penalty: engine_similarity(r, np.ones(len(r)), penalty),
                "That divides by the number of rows, which is the cover only under "
                "squared loss. Use the sum of h.",
            ),
            Mistake(
                lambda r, h, penalty: engine_similarity(r, h + penalty, 0),
                "λ was added once for each row. Add it once, after summing h.",
            ),
            Mistake(
                lambda r, h, penalty: stump(r, penalty, h).grown.value[0],
                "That is the leaf value. The similarity squares the sum of residuals.",
            ),
        ],
        hints=[
            "You need just two sums over the node's rows: one of `r`, and one of `h`.",
            r"The similarity is $R^2 / (H + \lambda)$.",
        ],
        working="Sum, then square. The cover takes the place of the number of rows.",
    ),
    Derive(
        name="count-leaf-value",
        reference=engine_count_leaf,
        cases=count_cases,
        model=count_leaf_value,
        mistakes=[
            Mistake(
                lambda *inputs: -engine_count_leaf(*inputs),
                "The gradient's sign is flipped. The residual is minus the slope of L.",
            ),
            Mistake(lambda y, score, _: engine_count_leaf(y, score, 0), NO_LAMBDA),
            Mistake(
                lambda y, score, lam: stump(y - np.exp(score), lam).grown.value[0],
                "That gives each row a cover of 1. Differentiate L a second time.",
            ),
        ],
        hints=[
            r"You need $r = -\partial L / \partial F$ and $h = \partial^2 L / \partial F^2$.",
            r"The first derivative is $e^F - y$. Then use $v = R / (H + \lambda)$.",
        ],
        working=r"""$\partial L / \partial F = e^F - y$, so $r = y - e^F$: the count less
        its predicted mean. Differentiating again gives $h = e^F$. So

        $$v = \frac{\sum (y_i - e^{F_i})}{\sum e^{F_i} + \lambda}.$$

        Two derivatives are all that a new loss has to supply.""",
    ),
    WriteFunction(
        name="pruning",
        reference=engine_survivors,
        cases=pruning_cases,
        model=survivors,
        mistakes=[
            Mistake(
                from_the_top,
                "Pruning went from the top: a weak split took the strong splits beneath "
                "it away. Start at the leaves, and work up.",
            ),
            Mistake(
                each_alone,
                "Each split was judged alone. A weak split must stay if one beneath it "
                "survives.",
            ),
            Mistake(
                one_level_down,
                "That looks only one level down. A strong split saves every split above "
                "it, so settle the children before their parent.",
            ),
            Mistake(
                lambda left, gain, gamma: engine_survivors(left, gain, gamma + 1e-6),
                "A split whose gain equals γ was pruned. Only a smaller gain goes.",
            ),
        ],
        hints=[
            "A node's fate depends on its children's. Which must you settle first?",
            "Children have higher numbers than their parent, so loop backwards.",
            "A split survives if its gain is at least γ, or if either child survives.",
        ],
        working="Going backwards through the nodes is going up from the leaves.",
    ),
    ByHand(
        name="bank-leaf",
        expected=bank_leaf,
        mistakes=[
            Mistake(
                lambda: bank_leaf(cover=1),
                "That counts the rows. Under deviance each covers only p(1 − p).",
            ),
            Mistake(
                lambda: bank_leaf(cover=0.25),
                "A row covers 0.25 only at p = 0.5. These rows are at p = 0.1.",
            ),
            Mistake(
                lambda: np.multiply(bank_leaf(), [1, 0.3, 0.3]),
                "Those are the steps taken. A leaf value comes before the learning rate.",
            ),
        ],
        hints=[
            'The targets are `bank.loc[bank["last_outcome"] == "success", "subscribed"]`.',
            "Each row has pseudo-residual $y - 0.1$, and cover $0.1 (1 - 0.1)$.",
        ],
        working=bank_leaf_working,
    ),
]
