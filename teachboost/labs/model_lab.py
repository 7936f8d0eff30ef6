"""Any fitted model, seen from one row: its path through each tree, and its score."""

import textwrap
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from teachboost import GradientBoostClassifier, datasets, losses
from teachboost.arrays import Data, Vector
from teachboost.inputs import labels_of
from teachboost.interpret.reading import Reading
from teachboost.labs import Choice, Lab, Slider
from teachboost.trees import Tree
from teachboost.views import sketch, style
from teachboost.views.tables import number
from teachboost.views.tree_drawing import GAP, Box, Sketch, question

MOST_ROWS = 1000  # on the slider
MOST_LEAVES = 4  # a larger tree is drawn with the branches not taken folded up


class ModelLab(Lab):
    """``labs.model(model, X, y)``, for a model of ours or one that `read_model` takes."""

    size = (9, 4.3)

    def __init__(
        self, model: Any = None, X: Data = None, y: Data = None, **values: Any
    ):
        if model is None:
            X = datasets.load_penguins()
            y = X.pop("species")
            model = GradientBoostClassifier(
                n_estimators=40, max_depth=2, grower="numpy"
            )
            model.fit(X, y)
        if X is None or y is None or len(X) != len(y):
            raise ValueError("Give the model, some rows X, and a y for each of them.")
        self.reading = Reading.of(model, None, X)
        self.model, self.y = self.reading.model, np.ravel(y)
        if not self.reading.packed.trees:
            raise ValueError("The model has no rounds to show.")
        self.X = self.reading.matrix(X)[:MOST_ROWS]
        rounds, rows = range(1, self.model.rounds + 1), range(len(self.X))
        self.controls = (
            Slider("round", "Round", rounds, 1, play=True),
            Slider("row", "Row", rows, 0),
        )
        if np.ndim(self.model.start):
            classes = np.asarray(self.model.classes).tolist()
            self.controls = (
                *self.controls,
                Choice("of_class", "Class", classes, classes[0]),
            )
        self.published = {"round": rounds[:: -(-len(rounds) // 12)], "row": rows[:5]}
        super().__init__(**values)

    def compute(self, row: int) -> Vector:
        """The row's score by round, from round 0."""
        stages = self.model.stages(self.X[[row]])
        return np.concatenate([self.model.start_scores(1)[None], *stages])[:, 0]

    def background(self, figure: Figure, result: Vector, row: int) -> Any:
        tree, curve = figure.subplots(1, 2, width_ratios=(2, 1))
        tree.set_axis_off()
        tree.set_title("The row's path in this round (yes goes left)")
        curve.plot(result, color=style.DATA, linewidth=1, drawstyle="steps-post")
        if isinstance(self.model.loss, losses.SquaredError):
            curve.axhline(self.y[row], color=style.TRUTH, ls="--", label="its target")
            curve.legend(fontsize="small")
        curve.set(title="The row's score", xlabel="round")
        curve.locator_params(axis="x", integer=True, nbins=4)
        return tree, curve

    def draw(self, axes: Any, result: Vector, round: int, row: int) -> str:
        label, trees = self.values.get("of_class"), self.model.trees[round - 1]
        k = 0 if label is None else self.model.class_number(label)
        tree, scores = trees[k % len(trees)], result.reshape(len(result), -1)[:, k]
        tree = replace(tree, value=tree.value[:, k]) if tree.value.ndim > 1 else tree
        path = [node for node, rows in tree.route(self.X[[row]]) if len(rows)]
        if tree.n_leaves <= MOST_LEAVES:
            elsewhere = set(range(len(tree.left))) - set(path)
            sketch(tree, lambda node: _lines(tree, node), elsewhere).draw(axes[0], 10)
        else:
            _ladder(tree, path).draw(axes[0], min(10, 125 / len(path)))
        axes[1].plot(scores[: round + 1], color=style.MODEL, drawstyle="steps-post")
        axes[1].plot(round, scores[round], "o", color=style.TREE)
        cells = map(
            self._cell, [row] * len(path), dict.fromkeys(tree.feature[path[:-1]])
        )
        value = number(tree.value[path[-1]])
        return (
            f"Row {row} has {', '.join([*cells, f'target {self.y[row]}'])}. Round {round} "
            f"takes its score{'' if label is None else f' for {label}'} from "
            f"{number(scores[round - 1])} to {number(scores[round])}, by adding "
            f"{self.model.weights[round - 1]:.4g} × {value}."
        )

    def _cell(self, row: int, feature: int) -> str:
        names, x = self.model.feature_names, self.X[row, feature]
        if np.isnan(x) or not (labels := labels_of(names).get(feature)):
            return f"{names[feature]} {GAP if np.isnan(x) else f'{x:.8g}'}"
        return f"{names[feature]} {labels[int(x)] if x >= 0 else '(unseen)'}"


def _lines(tree: Tree, node: int) -> list[str]:
    if tree.is_leaf[node]:
        return [f"value {number(tree.value[node])}"]
    return textwrap.wrap(question(tree, node), 24)


def _ladder(tree: Tree, path: list[int]) -> Sketch:
    """The path down the middle. Each branch not taken is one box, on its own side."""

    def leaves_under(node: int) -> int:
        return sum(map(leaves_under, tree.children(node))) or 1

    boxes: list[Box] = []
    for depth, node in enumerate(path):
        parent, kind = max(2 * depth - 3, 0), "leaf" if tree.is_leaf[node] else "split"
        line = " ".join(_lines(tree, node))
        line = line if len(line) <= 36 else f"{line[:20]}…{line[-15:]}"
        boxes.append(Box(2.5, depth, [line], kind, parent if depth else None))
        if depth:
            is_yes = node == tree.left[path[depth - 1]]
            n = leaves_under(node + 1 if is_yes else node - 1)
            other = f"{'no' if is_yes else 'yes'}: {n} {'leaves' if n > 1 else 'leaf'}"
            boxes.append(Box(4.5 if is_yes else 0.5, depth, [other], "pruned", parent))
    return Sketch(boxes, width=5)
