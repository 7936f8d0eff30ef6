"""Lesson 01: stumps close in on sin x, one round at a time."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from teachboost import LSBoost, datasets
from teachboost.boosting.gradient import GradientStep
from teachboost.labs import Lab, Slider
from teachboost.views import plot_fit, style
from teachboost.views.tables import number

ROUNDS = 150
GRID = np.linspace(0, 2 * np.pi, 700)[:, None]


class SineFit(NamedTuple):
    model: LSBoost
    steps: list[GradientStep]  # steps[m] fits the residuals that round m leaves


class SineLab(Lab):
    controls = (
        Slider("round", "Round", range(ROUNDS + 1), 40, play=True),
        Slider(
            "learning_rate",
            "Learning rate ν",
            (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0),
            0.1,
        ),
    )
    published = {
        "round": (0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 75, 100, 150),
        "learning_rate": (0.01, 0.1, 0.5, 1.0),
    }
    size = (9, 3.5)
    X, y = datasets.load_sine()

    def compute(self, learning_rate: float) -> SineFit:
        model = LSBoost(
            n_estimators=ROUNDS + 1, learning_rate=learning_rate, grower="numpy"
        )
        return SineFit(model, list(model.fit_steps(self.X, self.y)))

    def background(self, figure: Figure) -> Any:
        fit, leftover = figure.subplots(1, 2)
        plot_fit(self.X, self.y, truth=np.sin, span=(0, 2 * np.pi), ax=fit)
        fit.set_title("The model so far")
        leftover.axhline(0, color=style.DATA, linewidth=0.8)
        leftover.set(
            xlabel="x", ylabel="residual", title="What is left, and the next stump"
        )
        for ax in (fit, leftover):
            ax.set(xlim=(-0.1, 6.4), ylim=(-2.3, 2.3))
        sine = style.key("sin x", style.TRUTH, linestyle="--", linewidth=1.5)
        fit.legend(handles=[style.key("model", style.MODEL), sine], loc="lower left")
        return fit, leftover

    def draw(self, axes: Any, result: SineFit, round: int) -> str:
        fit, leftover = axes
        model, coming = result.model, result.steps[round]
        fit.plot(GRID, model.predict(GRID, rounds=round), color=style.MODEL)
        residuals = coming.pseudo_residuals
        leftover.plot(self.X, residuals, "o", color=style.DATA, markersize=4, alpha=0.7)
        leftover.plot(GRID, coming.tree.predict(GRID), color=style.TREE)
        return (
            f"After round {round} the training MSE is {np.mean(residuals**2):.4f}. "
            f"The next stump splits at x = {number(coming.tree.threshold[0], 2)}."
        )
