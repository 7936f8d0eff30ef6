"""Lesson 09: the three ways to split the dosage data, and what λ does to each."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from teachboost import SimilarityTree, datasets
from teachboost.labs import Lab, Slider
from teachboost.trees.growing import leaf_output
from teachboost.views import style
from teachboost.views.tables import number

START = 0.5
THRESHOLDS = (15.0, 22.5, 30.0)
LAMBDAS = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
LOW, HIGH = 5, 40


class DosageSplitLab(Lab):
    controls = (
        Slider("threshold", "Threshold", THRESHOLDS, 15.0),
        Slider("reg_lambda", "λ", LAMBDAS, 0.0),
    )
    published = {"threshold": THRESHOLDS, "reg_lambda": LAMBDAS}
    size = (9, 3.5)
    X, y = datasets.load_dosage()
    x, residuals = X["dosage"].to_numpy(), y.to_numpy() - START

    def compute(self, reg_lambda: float) -> tuple[float, list[dict[Any, Any]]]:
        """The root's similarity, and the arithmetic of each threshold."""
        tree = SimilarityTree(max_depth=1, reg_lambda=reg_lambda)
        tree.fit(self.X, self.residuals)
        return tree.growth_.similarity[0], tree.candidates().to_dict("records")

    def background(self, figure: Figure) -> Any:
        leaves, gains = figure.subplots(1, 2, width_ratios=(3, 2))
        leaves.axhline(0, color=style.DATA, linewidth=0.8)
        leaves.plot(self.x, self.residuals, "o", color=style.DATA, markersize=10)
        leaves.set(xlabel="dosage", ylabel="residual", xlim=(LOW, HIGH), ylim=(-12, 10))
        leaves.set_title("Residuals and leaf values")
        gains.set(xlabel="threshold", ylabel="gain", xlim=(10, 35), ylim=(0, 130))
        gains.set_xticks(THRESHOLDS, map(number, THRESHOLDS))
        gains.set_title("Gain of each split")
        return leaves, gains

    def draw(self, axes: Any, result: Any, threshold: float, reg_lambda: float) -> str:
        leaves, gains = axes
        root, candidates = result
        split = candidates[THRESHOLDS.index(threshold)]
        goes_left = self.x < threshold
        totals = [self.residuals[side].sum() for side in (goes_left, ~goes_left)]
        covers = [split["left cover"], split["right cover"]]
        values = leaf_output(np.array(totals), np.array(covers), reg_lambda)
        leaves.hlines(values, [LOW, threshold], [threshold, HIGH], style.TREE, lw=3)
        leaves.axvline(threshold, color=style.MARK, linestyle=":", linewidth=1.5)
        colours = [style.TREE if t == threshold else style.DATA for t in THRESHOLDS]
        gains.bar(THRESHOLDS, [c["gain"] for c in candidates], 5, color=colours)
        return (
            f"Gain = left {number(split['left similarity'], 2)} + right "
            f"{number(split['right similarity'], 2)} − root {number(root, 2)} = "
            f"{number(split['gain'], 2)}. The leaf values are {number(values[0], 3)} "
            f"and {number(values[1], 3)}."
        )
