"""Lesson 15: change one feature of a real hour, and watch all of its Shapley values."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from teachboost import LSBoost, datasets, shap_values
from teachboost.arrays import Vector
from teachboost.labs import Choice, Lab, Slider
from teachboost.views import style
from teachboost.views.tables import number

FEATURES = ["hour", "working_day", "temperature", "humidity", "weather", "year"]
ROWS = {
    "Wednesday, 8:00": ("2012-10-17", 8),
    "Saturday, 13:00": ("2012-10-20", 13),
    "wet Tuesday, 17:00": ("2012-10-02", 17),
}
CHANGES = range(-12, 13)
AXES: dict[str, dict[str, Any]] = {
    "hour": {"xlabel": "hour", "xlim": (-1, 24), "xticks": range(0, 24, 4)},
    "temperature": {
        "xlabel": "temperature (°C)",
        "xlim": (-3, 35),
        "xticks": range(0, 31, 10),
    },
}
REAL_SCORE: dict[str, Any] = {"marker": "o", "markersize": 13, "fillstyle": "none"}
REAL_VALUE: dict[str, Any] = {"marker": "|", "markersize": 22, "markeredgewidth": 2}


@cache
def bikes_and_model() -> tuple[pd.DataFrame, LSBoost]:
    bikes = datasets.load_bikes()
    past = bikes[bikes["date"] < "2012-07-01"]
    model = LSBoost(
        n_estimators=50,
        learning_rate=0.2,
        max_leaf_nodes=16,
        min_samples_leaf=20,
        max_bins=64,
        grower="numpy",
    )
    return bikes, model.fit(past[FEATURES], past["hires"])


class Variants(NamedTuple):
    """One row, under each of the changes."""

    x: Vector  # the feature that is changed
    scores: Vector
    values: pd.DataFrame  # change × feature


class ShapleyLab(Lab):
    controls = (
        Slider("change", "Change it by", CHANGES, 0),
        Choice("feature", "Feature", tuple(AXES), "hour"),
        Choice("row", "Row", tuple(ROWS), "Wednesday, 8:00"),
    )
    published = {
        "change": (-10, -5, -2, 0, 2, 5, 10),
        "feature": tuple(AXES),
        "row": tuple(ROWS),
    }

    def compute(self, row: str, feature: str) -> Variants:
        bikes, model = bikes_and_model()
        date, hour = ROWS[row]
        real = bikes.loc[(bikes["date"] == date) & (bikes["hour"] == hour), FEATURES]
        x = real[feature].item() + np.array(CHANGES)
        if feature == "hour":
            x %= 24
        rows = real.iloc[[0] * len(x)].set_axis(CHANGES).assign(**{feature: x})
        return Variants(x, model.predict(rows), shap_values(model, rows).values)

    def background(self, figure: Figure) -> Any:
        bars, curve = figure.subplots(1, 2)
        bars.set_yticks(range(len(FEATURES)), FEATURES)
        bars.set(xlabel="Shapley value", xlim=(-250, 380))
        bars.set_ylim(len(FEATURES) - 0.4, -0.6)
        bars.axvline(0, color=style.DATA, linewidth=1)
        curve.set(ylabel="score (hires)", ylim=(-30, 750), **AXES["hour"])
        curve.xaxis.set_animated(True)
        for ax, mark in (bars, REAL_VALUE), (curve, REAL_SCORE):
            key = style.key("before the change", style.MARK, linestyle="", **mark)
            ax.legend(
                handles=[key], loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0
            )
        return bars, curve

    def scene(self, axes: Any, feature: str) -> None:
        axes[1].set(**AXES[feature])

    def draw(self, axes: Any, result: Variants, feature: str, change: int) -> str:
        bars, curve = axes
        x, scores, values = result
        real, now = CHANGES.index(0), CHANGES.index(change)
        before, after = values.iloc[real], values.iloc[now]
        places = range(len(FEATURES))
        colours = np.where(after > 0, style.TEST, style.MODEL).tolist()
        bars.hlines(places, 0, after.to_numpy(), colours, linewidth=16)
        bars.plot(before.to_numpy(), places, ls="", color=style.MARK, **REAL_VALUE)
        order = np.argsort(x)
        curve.plot(x[order], scores[order], color=style.MODEL, drawstyle="steps-mid")
        curve.plot(x[real], scores[real], color=style.MARK, **REAL_SCORE)
        curve.plot(x[now], scores[now], "o", color=style.MARK, markersize=8)

        setting = f"With {feature} at {number(x[now], 1)}"
        if change == 0:
            return (
                f"{setting}, as it really was, the score is {number(scores[now], 0)}, "
                f"and the Shapley value of {feature} is {number(after[feature], 0)}."
            )
        other = (after - before).drop(feature).abs().idxmax()
        return (
            f"{setting}, the score goes {_move(scores[real], scores[now])}. "
            f"Shapley values: {feature} {_move(before[feature], after[feature])}, "
            f"and {other} {_move(before[other], after[other])}."
        )


def _move(before: float, after: float) -> str:
    return f"from {before:z.0f} to {after:z.0f}".replace("-", "−")
