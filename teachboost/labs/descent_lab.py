"""Lesson 03: steepest descent on the scores of two rows, over the loss's contours."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from teachboost import steepest_descent
from teachboost.arrays import Matrix, Vector
from teachboost.labs import Choice, Lab, Slider
from teachboost.losses import REGRESSION_LOSSES
from teachboost.views import style
from teachboost.views.tables import number

ROUNDS = 20
Y = np.array([4.0, 2.0])


def total_loss(loss: str, scores: Matrix) -> Vector:
    """J for each pair of scores along the last axis."""
    return REGRESSION_LOSSES[loss].value(Y, scores).sum(axis=-1)


class DescentLab(Lab):
    controls = (
        Slider("round", "Round", range(ROUNDS + 1), 3, play=True),
        Choice("loss", "Loss", ("squared", "absolute"), "squared"),
        Slider("learning_rate", "Learning rate ν", (0.1, 0.3, 0.5, 1.0, 1.5, 2.0), 0.3),
    )
    published = {
        "round": (0, 1, 2, 3, 7, 10, 14, 15),
        "loss": ("squared", "absolute"),
        "learning_rate": (0.3, 1.0, 1.5, 2.0),
    }
    size = (9, 3.6)

    def compute(self, loss: str, learning_rate: float) -> Matrix:
        """Row m holds the two scores after round m."""
        steps = steepest_descent(
            Y,
            REGRESSION_LOSSES[loss],
            rounds=ROUNDS + 1,
            learning_rate=learning_rate,
            start=0,
        )
        return np.array([np.zeros(2), *(step.after for step in steps)])

    def background(self, figure: Figure) -> Any:
        plane, curve = figure.subplots(1, 2, width_ratios=(3, 2))
        plane.plot(*Y, "*", color=style.TRUTH, markersize=14)
        plane.set(
            xlabel="score of row 1",
            ylabel="score of row 2",
            title="Contours of J, and the next step",
            xlim=(-1, 9),
            ylim=(-1, 5),
            aspect="equal",  # or right angles would not look right
        )
        curve.set(
            xlabel="round",
            ylabel="total loss J",
            title="Height on the way",
            xlim=(-0.7, ROUNDS + 0.7),
            ylim=(-0.4, 10.6),
            xticks=range(0, ROUNDS + 1, 5),
        )
        return plane, curve

    def scene(self, axes: Any, loss: str) -> None:
        first, second = np.meshgrid(np.linspace(-1, 9, 101), np.linspace(-1, 5, 61))
        heights = total_loss(loss, np.stack([first, second], axis=-1))
        levels = total_loss(loss, Y + np.outer(np.arange(1, 8), [1, 0]))
        axes[0].contour(
            first, second, heights, levels, colors=style.DATA, linewidths=0.7
        )

    def draw(self, axes: Any, result: Matrix, round: int, loss: str) -> str:
        plane, curve = axes
        path, here = result[: round + 1], result[round]
        heights = total_loss(loss, path)
        plane.plot(*path.T, "o-", color=style.MODEL, markersize=5, linewidth=1.5)
        curve.plot(heights, "o-", color=style.MODEL, markersize=5, linewidth=1.5)
        plane.quiver(
            *here,
            *(result[round + 1] - here),
            color=style.TREE,
            angles="xy",
            scale_units="xy",
            scale=1,
            zorder=3,
        )
        return (
            f"After round {round} the scores are {number(here[0], 3)} and "
            f"{number(here[1], 3)}, and J = {heights[-1]:.3f}. "
            f"The star is at the targets, {Y[0]:g} and {Y[1]:g}."
        )
