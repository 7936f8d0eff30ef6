"""Lesson 13: how many thresholds does a model need to try?"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from teachboost import LSBoost
from teachboost.arrays import Matrix, Vector
from teachboost.labs import Choice, Lab, Slider
from teachboost.trees.questions import bin_edges
from teachboost.views import style

ROWS, NOISE = 1000, 0.5
BINS = (2, 4, 8, 16, 32, 64, 128, 256, ROWS)
SHAPES = {"wave": "a wave", "spike": "a wave with a spike"}
GRID = np.linspace(0, 2 * np.pi, 1000)[:, None]


class BinnedFit(NamedTuple):
    edges: Vector
    curve: Vector  # the model on GRID
    test_mse: float


class Comparison(NamedTuple):
    X: Matrix
    y: Vector
    fit: Callable[[int], BinnedFit]  # by the number of bins, when first asked for


def truth(X: Matrix, shape: str) -> Vector:
    x = X[:, 0]
    in_spike = np.abs(x - 4) < 0.05
    return np.sin(x) + (4 * in_spike if shape == "spike" else 0)


def simulate(n: int, shape: str, seed: int) -> tuple[Matrix, Vector]:
    random = np.random.default_rng(seed)
    X = random.uniform(0, 2 * np.pi, (n, 1))
    return X, truth(X, shape) + random.normal(0, NOISE, n)


class BinsLab(Lab):
    controls = (
        Slider("bins", "Bins", {n: str(n) for n in BINS} | {ROWS: "one a row"}, ROWS),
        Choice("shape", "Truth", SHAPES, "wave"),
        Slider("sample", "New sample", range(1, 21), 1),
    )
    published = {"bins": BINS, "shape": tuple(SHAPES)}

    def compute(self, shape: str, sample: int) -> Comparison:
        X, y = simulate(ROWS, shape, sample)
        X_test, y_test = simulate(4000, shape, seed=1000)

        @cache
        def fit(bins: int) -> BinnedFit:
            model = LSBoost(
                n_estimators=20,
                learning_rate=0.25,
                max_leaf_nodes=4,
                max_bins=bins,
                grower="numpy",
            ).fit(X, y)
            return BinnedFit(
                edges=bin_edges(X[:, 0], bins, None),
                curve=model.predict(GRID),
                test_mse=float(np.mean((y_test - model.predict(X_test)) ** 2)),
            )

        return Comparison(X, y, fit)

    def background(self, figure: Figure) -> Any:
        fit, errors = figure.subplots(1, 2, width_ratios=(5, 4))
        fit.set(xlim=(-0.1, 6.4), ylim=(-3.2, 4.8), xlabel="x", ylabel="y")
        fit.set_title("The model (simulated data)")
        keys = [
            style.key("model", style.MODEL),
            style.key("bin edges", style.MARK, linestyle="", marker="|", markersize=10),
        ]
        fit.legend(handles=keys, loc="upper left", borderaxespad=0)

        errors.set(xscale="log", xlim=(0.7, 1.5 * ROWS), ylim=(0.2, 0.6))
        errors.set_xticks([1, 10, 100, 1000], ["1", "10", "100", "1,000"])
        errors.minorticks_off()
        errors.axhline(NOISE**2, color=style.DATA, linestyle="--", linewidth=1.5)
        errors.text(0.8, NOISE**2 - 0.01, "noise alone", va="top", color=style.MARK)
        errors.set(xlabel="thresholds tried at each root", ylabel="test MSE")
        errors.set_title("Error against work")
        return fit, errors

    def draw(self, axes: Any, result: Comparison, bins: int) -> str:
        fit, errors = axes
        chosen, exact = result.fit(bins), result.fit(ROWS)
        tried = len(chosen.edges)
        fit.plot(result.X, result.y, ".", color=style.DATA, ms=4, mew=0, alpha=0.6)
        fit.plot(GRID, chosen.curve, color=style.MODEL)
        fit.plot(chosen.edges, np.full(tried, -2.95), "|", color=style.MARK, ms=10)

        # Only as far as the slider has come, so that the reader can predict the rest.
        passed = [result.fit(n) for n in BINS if n >= bins]
        work = [len(each.edges) for each in passed]
        errors.plot(work, [each.test_mse for each in passed], ".-", color=style.TEST)
        errors.plot(tried, chosen.test_mse, "o", color=style.TEST, ms=11, mec="w")

        if bins == ROWS:
            return f"With all {tried} thresholds, the test MSE is {exact.test_mse:.3f}."
        return (
            f"With {tried} of the {len(exact.edges)} thresholds, the test MSE is "
            f"{chosen.test_mse:.3f}. With all of them it is {exact.test_mse:.3f}."
        )
