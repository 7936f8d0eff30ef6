"""Lesson 11: predictors keep joining the model after the test error stops falling."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator, FuncFormatter
from sklearn.base import is_classifier

from teachboost import LSBoost, datasets, predictors_used
from teachboost.arrays import Data, Matrix, Vector
from teachboost.interpret import gains_by_round
from teachboost.labs import Lab, Slider
from teachboost.losses import AbsoluteError, Huber, SquaredError
from teachboost.views import plot_error_curves, style

ROUNDS = 500
MEASURES = {SquaredError: "MSE", AbsoluteError: "MAE", Huber: "Huber loss"}
MOST_NAMES = 12  # more would overlap, so longer lists are numbered
LEAST_SHARE = 0.01  # per cent; a smaller share is drawn at the axis's end


class Study(NamedTuple):
    measure: str
    training: Vector  # that measure by round, from 0
    test: Vector
    used: pd.Series
    names: list[str]  # the most important first, as at the last round
    shares: Matrix  # per cent of the gain so far: a row a round, a column a name


def summarise(model: LSBoost, X_test: Data, y_test: Data) -> Study:
    if is_classifier(model):
        raise ValueError("This lab is for a regressor, such as LSBoost.")
    # A model keeps its own loss by round. Only of squared loss is twice that the MSE.
    is_squared = isinstance(model.loss_, SquaredError)
    scale = 2 if is_squared else 1
    test = scale * model.staged_loss(X_test, y_test)
    gains = gains_by_round(model)[1:]
    order = np.argsort(-gains[-1], kind="stable")
    shares = 100 * gains[:, order] / gains.sum(axis=1, keepdims=True)
    return Study(
        measure=MEASURES.get(type(model.loss_), "mean loss"),
        training=scale * model.train_loss_,
        test=test,
        used=predictors_used(model),
        names=[model.trees_[0].feature_names[j] for j in order],
        shares=np.vstack([np.zeros(len(order)), shares]),
    )


@cache
def simulated_study() -> Study:
    X_train, X_test, y_train, y_test = datasets.make_als_like()
    model = LSBoost(
        n_estimators=ROUNDS,
        learning_rate=0.02,
        max_leaf_nodes=5,
        min_samples_leaf=10,
        grower="numpy",
    )
    return summarise(model.fit(X_train, y_train), X_test, y_test)


def rounds_up_to(last: int) -> list[int]:
    return [*range(0, last, 5), last]


class AlsLab(Lab):
    """Shows a fitted model with its test rows, or without them the simulated study."""

    controls = (
        Slider("round", "Round", rounds_up_to(ROUNDS), 200, play=True),
        Slider("shown", "Predictors shown", (5, 8, 12, 50, 100, 200, 369), 12),
    )
    published = {
        "round": (0, 5, 25, 50, 100, 150, 200, 300, 400, 500),
        "shown": (12, 50, 369),
    }

    def __init__(
        self,
        model: LSBoost | None = None,
        X_test: Data = None,
        y_test: Data = None,
        **values: Any,
    ) -> None:
        if len({part is None for part in (model, X_test, y_test)}) > 1:
            raise ValueError("Give model, X_test and y_test together, or none of them.")
        self._study = None if model is None else summarise(model, X_test, y_test)
        if model is not None:
            last = model.n_estimators_
            rounds = Slider("round", "Round", rounds_up_to(last), min(200, last), True)
            self.controls = (rounds, self.controls[1])
        super().__init__(**values)

    def compute(self) -> Study:
        return self._study or simulated_study()

    def background(self, figure: Figure, result: Study) -> Any:
        errors, ranking = figure.subplots(1, 2)
        # Fixed margins, so that the axes hold still when names give way to numbers.
        figure.set_layout_engine("none")
        names = result.names[:MOST_NAMES]
        size = style.current()["font.size"]
        room = max(0.1, 0.025 + 0.00085 * size * min(max(map(len, names)), 22))
        width = (0.85 - room) / 2
        errors.set_position((0.105, 0.17, width, 0.73))
        ranking.set_position((0.115 + width + room, 0.17, width, 0.73))

        curves = {"training": result.training, "test": result.test}
        plot_error_curves(curves, ylabel=result.measure, ax=errors)
        is_simulated = set(result.names) == set(datasets.als_like_roles().index)
        errors.set_title("Error, on simulated data" if is_simulated else "Error")
        errors.lines[0].set_linestyle("--")
        errors.legend(errors.lines, curves, loc="lower left")

        ranking.set(xscale="log", xlim=(0.7 * LEAST_SHARE, 150), title="Importance")
        ranking.set_xticks([0.01, 0.1, 1, 10, 100])
        ranking.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:g}"))
        ranking.minorticks_off()
        ranking.grid(axis="x", color="0.9")
        ranking.set_xlabel("% of the gain so far")
        ranking.yaxis.set_animated(True)
        return errors, ranking

    def scene(self, axes: Any, result: Study, shown: int) -> None:
        ranking, shown = axes[1], min(shown, len(result.names))
        ranking.set_ylim(shown * 1.02 + 0.5, 0.5 - shown * 0.02)
        if shown <= MOST_NAMES:
            labels = [style.literal(shortened(name)) for name in result.names[:shown]]
            ranking.set_yticks(range(1, shown + 1), labels)
        else:
            ranking.yaxis.set(major_locator=AutoLocator(), major_formatter="{x:.0f}")
        ranking.set_ylabel(
            f"rank at round {len(result.test) - 1}" * (shown > MOST_NAMES)
        )

    def draw(self, axes: Any, result: Study, round: int, shown: int) -> str:
        errors, ranking = axes
        errors.axvline(round, color=style.MARK, linestyle=":", linewidth=1.5)
        errors.plot(round, result.training[round], "o", color=style.TRAIN)
        errors.plot(round, result.test[round], "o", color=style.TEST)

        shares = result.shares[round, :shown]
        in_use = np.flatnonzero(shares)
        ranking.plot(
            np.maximum(shares[in_use], LEAST_SHARE),
            in_use + 1,
            "o",
            color=style.MODEL,
            markersize=8 if shown <= MOST_NAMES else 3.5,
        )
        return (
            f"Round {round}: training {result.measure} {result.training[round]:.3f}, "
            f"test {result.measure} {result.test[round]:.3f}, "
            f"{result.used[round]} of {len(result.names)} predictors used. "
            f"The {len(shares)} shown hold {shares.sum():.0f}% of the gain."
        )


def shortened(name: str) -> str:
    return name if len(name) <= 22 else name[:21] + "…"
