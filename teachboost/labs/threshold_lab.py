"""Lesson 01: a stump tries every threshold, and keeps the one that leaves least error."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from teachboost import SimilarityTree, datasets
from teachboost.labs import Lab, Slider
from teachboost.views import plot_fit, style

X, Y = datasets.load_sine()


def error_by_threshold() -> pd.Series:
    """The sum of squared errors that each possible stump leaves."""
    # With λ = 0, a similarity tree's gain is the fall in squared error.
    stump = SimilarityTree(max_depth=1, reg_lambda=0).fit(X, Y)
    gains = stump.candidates().set_index("threshold")["gain"]
    return np.sum((Y - Y.mean()) ** 2) - gains


ERRORS = error_by_threshold()


class ThresholdLab(Lab):
    controls = (
        Slider(
            "cut", "Threshold", {i: f"{t:.2f}" for i, t in enumerate(ERRORS.index)}, 20
        ),
    )
    published = {"cut": sorted({*range(0, len(ERRORS), 4), int(ERRORS.argmin())})}
    size = (9, 3.5)

    def background(self, figure: Figure) -> Any:
        points, errors = figure.subplots(1, 2)
        plot_fit(X, Y, ax=points)
        points.set(
            xlim=(-0.1, 6.4), ylim=(-2.3, 2.3), title="One stump, and its misses"
        )
        errors.set(xlim=(-0.1, 6.4), ylim=(0, 90), title="The thresholds tried so far")
        errors.set(xlabel="threshold", ylabel="sum of squared errors")
        return points, errors

    def draw(self, axes: Any, cut: int) -> str:
        points, errors = axes
        threshold, x = ERRORS.index[cut], X[:, 0]
        goes_left = x < threshold
        left, right = Y[goes_left].mean(), Y[~goes_left].mean()
        points.vlines(x, Y, np.where(goes_left, left, right), color=style.DATA, lw=0.6)
        points.plot(
            [0, threshold, threshold, 6.3], [left, left, right, right], c=style.TREE
        )
        for ax in axes:
            ax.axvline(threshold, color=style.MARK, linestyle=":", linewidth=1.5)
        errors.plot(ERRORS.iloc[: cut + 1], color=style.DATA)
        errors.plot(threshold, ERRORS.iloc[cut], "o", color=style.TREE, markersize=10)
        verdict = " No threshold does better." if cut == ERRORS.argmin() else ""
        return (
            f"Split at x = {threshold:.2f}, the left mean is {left:z.2f} and the right "
            f"mean {right:z.2f}. The squared errors sum to {ERRORS.iloc[cut]:.1f}.{verdict}"
        ).replace("-", "−")
