"""The figures that several lessons share. Each draws on `ax`, or on a new figure."""

import math
from collections.abc import Callable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from teachboost.arrays import Data
from teachboost.interpret import AdditiveModel
from teachboost.views import style
from teachboost.views.style import literal

MOST_LABELS = 25  # that are named along an axis
CURVE_COLOURS = {
    "training": style.TRAIN,
    "test": style.TEST,
    "cross-validation": style.HELD_OUT,
    "held-out": style.HELD_OUT,
    "out-of-bag": style.HELD_OUT,
}


def plot_fit(
    X: Data,
    y: Data,
    predict: Callable[[Data], Data] | None = None,
    truth: Callable[[Data], Data] | None = None,
    *,
    span: tuple[float, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Points with one feature, under a model's predictions and the true function."""
    ax = _axes(ax)
    x = np.ravel(X)
    low, high = span or (x.min(), x.max())
    grid = np.linspace(low, high, 800)
    ax.plot(x, y, "o", color=style.DATA, markersize=4, alpha=0.7, label="data")
    if truth is not None:
        ax.plot(
            grid, truth(grid), "--", color=style.TRUTH, linewidth=1.5, label="truth"
        )
    if predict is not None:
        ax.plot(grid, predict(grid[:, None]), color=style.MODEL, label="model")
    ax.set(xlabel="x", ylabel="y")
    return ax


def plot_error_curves(
    curves: Mapping[str, Data],
    chosen: int | None = None,
    *,
    ylabel: str = "mean loss",
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Named curves whose entry m follows round m, with the chosen round marked.

    "training", "test" and "cross-validation" get their usual colours. A logarithmic
    axis starts at round 1.
    """
    ax = _axes(ax)
    lines = []
    for name, curve in curves.items():
        rounds = np.arange(int(log), len(curve))
        colour = CURVE_COLOURS.get(name)
        lines += ax.plot(rounds, np.asarray(curve)[rounds], color=colour)
    labels = [literal(name) for name in curves]
    if chosen is not None:
        lines.append(
            ax.axvline(max(chosen, int(log)), color=style.MARK, ls=":", lw=1.5)
        )
        labels.append(f"round {chosen}")
    if log:
        log_rounds(ax)
    ax.set(xlabel="round", ylabel=literal(ylabel))
    ax.legend(lines, labels)
    return ax


def log_rounds(ax: Axes) -> None:
    """A logarithmic x axis, labelled 1, 10, 100 and not in powers."""
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    ax.tick_params(axis="x", which="minor", labelbottom=False)


def plot_importance(
    importance: pd.Series, top: int = 15, *, ax: Axes | None = None
) -> Axes:
    """The `top` features as bars, the most important first."""
    shown = importance.sort_values(ascending=False, kind="stable").iloc[:top]
    ax = _axes(ax, (7.5, 1.0 + 0.3 * len(shown)))
    places = np.arange(len(shown))
    ax.barh(places, shown.to_numpy(), color=style.MODEL)
    ax.set_yticks(places, [literal(name) for name in shown.index])
    ax.set(
        xlabel=literal(importance.name or "importance"), ylim=(len(shown) - 0.4, -0.6)
    )
    return ax


def plot_dependence(
    dependence: pd.Series | pd.DataFrame, rug: Data = None, *, ax: Axes | None = None
) -> Axes:
    """A dependence curve, or one for each class. `rug` marks where the data are."""
    ax = _axes(ax)
    x, are_labels = _places(ax.xaxis, dependence.index)
    look = "o" if are_labels else "-"  # nothing lies between two labels
    if isinstance(dependence, pd.Series):
        ax.plot(x, dependence.to_numpy(), look, color=style.MODEL, markersize=9)
    else:
        ax.set_prop_cycle(
            color=[*style.CLASSES, style.GREEN, style.BLUE, style.VERMILION]
        )
        lines = ax.plot(x, dependence.to_numpy(), look, markersize=9)
        ax.legend(lines, [literal(label) for label in dependence.columns])
    if rug is not None and not are_labels:
        draw_rug(ax, rug)
    ax.set(xlabel=literal(dependence.index.name), ylabel="mean score")
    crop_to_the_bulk(ax.xaxis, x)
    return ax


def _places(axis: Axis, values: pd.Index) -> tuple[Data, bool]:
    """Where along an axis to put these values, and whether they are labels."""
    if values.dtype.kind in "fiu":
        return values.to_numpy(float), False
    places = np.arange(len(values))
    named = places[:: math.ceil(len(values) / MOST_LABELS)]
    names = [literal(label) for label in values[named]]
    axis.set_ticks(named, names)
    axis.set_view_interval(-0.5, len(values) - 0.5, ignore=True)
    axis.axes.autoscale(False, axis.axis_name)  # type: ignore[attr-defined]
    if axis.axis_name == "x" and sum(map(len, names)) > 24:  # type: ignore[attr-defined]
        plt.setp(axis.get_ticklabels(), rotation=35, ha="right")
    return places, True


def crop_to_the_bulk(axis: Axis, points: Data) -> None:
    """Where a few far points would take up most of an axis, leave them off and say so."""
    x = pd.Series(points, dtype=float).dropna().to_numpy()
    if not len(x):
        return
    low, high = np.quantile(x, [0.25, 0.75], method="nearest")
    near = x[np.abs(x - x.clip(low, high)) <= 3 * (high - low)]  # Tukey's outer fences
    if 0 < np.ptp(near) < np.ptp(x) / 2:
        margin = 0.05 * np.ptp(near)
        axis.set_view_interval(near.min() - margin, near.max() + margin, ignore=True)
        axis.axes.autoscale(False, axis.axis_name)  # type: ignore[attr-defined]
        ends = (
            f"{end:,.9g}" if abs(end) >= 1e3 else f"{end:.4g}"
            for end in (x.min(), x.max())
            if end not in near
        )
        beyond = " and ".join(ends).replace("-", "−")
        axis.set_label_text(f"{axis.get_label_text()} (goes on to {beyond})")


def draw_rug(ax: Axes, x: Data) -> None:
    """A tick for each value, or for 200 quantiles where there are more."""
    x = pd.Series(np.ravel(x)).dropna().to_numpy(float)
    if len(x) > 200:
        x = np.quantile(x, np.linspace(0, 1, 200), method="nearest")
    low = ax.get_xaxis_transform()
    ax.plot(x, np.full(len(x), 0.02), "|", c=style.DATA, ms=8, alpha=0.6, transform=low)


def plot_dependence_map(dependence: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The dependence on a pair of features, the first along the x axis."""
    ax = _axes(ax, (6, 4.4))
    x, y = (
        _places(ax.xaxis, dependence.index)[0],
        _places(ax.yaxis, dependence.columns)[0],
    )
    mesh = ax.pcolormesh(x, y, dependence.to_numpy().T)
    ax.figure.colorbar(mesh, ax=ax, label="mean score")
    ax.set(
        xlabel=literal(dependence.index.name), ylabel=literal(dependence.columns.name)
    )
    crop_to_the_bulk(ax.xaxis, x)
    crop_to_the_bulk(ax.yaxis, y)
    return ax


def plot_components(
    additive: AdditiveModel, features: Sequence[str] | None = None, top: int = 6
) -> Figure:
    """A stump model's components on one scale: those named, or the most varied."""
    if features is None:
        features = list(additive.components.std().nlargest(top).index)
    across = min(len(features), 3)
    down = math.ceil(len(features) / across)
    figure, axes = plt.subplots(
        down, across, sharey=True, squeeze=False, figsize=(9, 0.4 + 2.4 * down)
    )
    for ax, feature in zip(axes.flat, features, strict=False):
        curve = additive.curve(feature)
        x, are_labels = _places(ax.xaxis, curve.index)
        if are_labels:
            ax.plot(x, curve.to_numpy(), "o", color=style.MODEL, markersize=9)
        else:
            ax.step(x, curve.to_numpy(), where="mid", color=style.MODEL)
            draw_rug(ax, additive.X[feature])
        ax.set_xlabel(literal(feature))
        crop_to_the_bulk(ax.xaxis, x)
    for ax in axes[:, 0]:
        ax.set_ylabel("component")
    for ax in axes.flat[len(features) :]:
        ax.remove()
    return figure


def _axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    return plt.subplots(figsize=size)[1] if ax is None else ax
