"""Lesson 10: importance and partial dependence, against a truth that we know."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from teachboost import LSBoost, partial_dependence, relative_importance
from teachboost.arrays import Vector
from teachboost.datasets.greenhouse import FEATURES, make_greenhouse, true_dependence
from teachboost.labs import Choice, Lab, Slider
from teachboost.views import style

ROUNDS = (1, 2, 5, 10, 20, 30, 50, 75, 100)
CORRELATIONS = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
GRID = np.linspace(0, 1, 41)
WALK = style.ORANGE


@lru_cache(len(CORRELATIONS))
def fitted(correlation: float, sample: int) -> tuple[pd.DataFrame, LSBoost]:
    X, y = make_greenhouse(correlation, random_state=sample)
    model = LSBoost(max_leaf_nodes=6, min_samples_leaf=5, grower="numpy")
    return X, model.fit(X, y)


class Reading(NamedTuple):
    importance: pd.Series
    grid: Vector
    truth: Vector
    average: Vector
    walk: Vector


class GreenhouseLab(Lab):
    controls = (
        Slider("round", "Round", ROUNDS, 100, play=True),
        Slider("correlation", "Correlation", CORRELATIONS, 0.8),
        Choice("feature", "Feature", FEATURES, "light"),
        Slider("sample", "Sample", range(20), 0),
    )
    published = {
        "round": (20, 100),
        "correlation": (0.0, 0.8, 0.95, 0.99),
        "feature": ("light", "tan", "ticket"),
        "sample": (0, 1),
    }

    def compute(
        self, correlation: float, feature: str, sample: int
    ) -> Callable[[int], Reading]:
        X, model = fitted(correlation, sample)
        grid = np.array([0.0, 1.0]) if feature == "feed" else GRID
        truth = true_dependence(X, feature, grid)

        @cache
        def read(rounds: int) -> Reading:
            average, walk = (
                partial_dependence(
                    model, X, feature, grid, how, rounds=rounds
                ).to_numpy()
                for how in ("average", "tree_walk")
            )
            importance = relative_importance(model, rounds=rounds)
            return Reading(importance[list(FEATURES)], grid, truth, average, walk)

        return read

    def background(self, figure: Figure) -> Any:
        bars, curves = figure.subplots(1, 2, width_ratios=(2, 3))
        bars.set_yticks(range(len(FEATURES)), FEATURES)
        bars.set(xlabel="importance", xlim=(0, 104), ylim=(len(FEATURES) - 0.4, -0.6))
        bars.set_title("Simulated plants")
        curves.set(xlabel="value given to every row", ylabel="mean score")
        curves.set(xlim=(-0.02, 1.02), ylim=(0, 10), title="Partial dependence")
        keys = [
            style.key("truth", style.TRUTH, linestyle="--", linewidth=1.5),
            style.key("average", style.MODEL),
            style.key("tree walk", WALK, linestyle=":", linewidth=3),
        ]
        curves.legend(handles=keys, loc="upper left")
        return bars, curves

    def draw(
        self, axes: Any, result: Callable[[int], Reading], round: int, feature: str
    ) -> str:
        bars, curves = axes
        importance, grid, truth, average, walk = result(round)
        colours = [style.MODEL if name == feature else style.DATA for name in FEATURES]
        bars.hlines(range(len(FEATURES)), 0, importance.to_numpy(), colours, lw=20)
        dots = "o" if feature == "feed" else ""
        curves.plot(grid, truth, "--" + dots, color=style.TRUTH, linewidth=1.5)
        curves.plot(grid, average, "-" + dots, color=style.MODEL, linewidth=3)
        curves.plot(grid, walk, ":" + dots, color=WALK, linewidth=3, markersize=4)
        curves.text(1, 0.3, f"on {feature}", ha="right")
        return (
            f"The importance of {feature} is {importance[feature]:.1f}. Mean gaps: "
            f"average to truth {np.abs(average - truth).mean():.2f}, "
            f"walk to truth {np.abs(walk - truth).mean():.2f}, "
            f"walk to average {np.abs(walk - average).mean():.2f}."
        )
