"""Lesson 03: one descent, with different learners standing in for the gradient."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from teachboost import GradientBoost, OneColumnLeastSquares, datasets, steepest_descent
from teachboost.arrays import Vector
from teachboost.labs import Choice, Lab, Slider
from teachboost.losses import REGRESSION_LOSSES
from teachboost.views import plot_fit, style

ROUNDS = 40
X, Y = datasets.load_sine()
X_TEST, Y_TEST = datasets.make_sine(1000, random_state=1)
GRID = np.linspace(0, 2 * np.pi, 500)[:, None]
LEARNERS = {
    "none": None,
    "line": OneColumnLeastSquares(),
    "stump": DecisionTreeRegressor(max_depth=1),
    "tree": DecisionTreeRegressor(max_leaf_nodes=8),
}
# Spelt out, since "mean squared loss" would be taken for the MSE, which is twice it.
FORMULAS = {"squared": "½(y − F)²", "absolute": "|y − F|"}


class Descent(NamedTuple):
    """Entry m of each list describes the model after round m."""

    steps: list[Any]  # the round that comes next
    x: Vector  # where `scores` and `directions` are known
    scores: list[Vector]
    directions: list[Vector]
    test_loss: Vector


def without_a_learner(loss: str, learning_rate: float) -> Descent:
    rule = REGRESSION_LOSSES[loss]
    steps = list(
        steepest_descent(
            Y, rule, rounds=ROUNDS + 1, learning_rate=learning_rate, line_search=True
        )
    )
    # Only the training rows' scores ever move, so a new row still gets the start.
    at_start = rule.mean(Y_TEST, np.full(len(Y_TEST), steps[0].before[0]))
    return Descent(
        steps,
        X[:, 0],
        [step.before for step in steps],
        [step.pseudo_residuals for step in steps],
        np.full(len(steps), at_start),
    )


@config_context(assume_finite=True, skip_parameter_validation=True)
def with_a_learner(learner: str, loss: str, learning_rate: float) -> Descent:
    model = GradientBoost(
        loss,
        weak_learner=LEARNERS[learner],
        n_estimators=ROUNDS + 1,
        learning_rate=learning_rate,
    )
    steps = list(model.fit_steps(X, Y))
    return Descent(
        steps,
        GRID[:, 0],
        [model.predict(GRID, rounds=0), *model.staged_predict(GRID)],
        [step.tree.predict(GRID) for step in steps],
        model.staged_loss(X_TEST, Y_TEST),
    )


class WeakLearnerLab(Lab):
    controls = (
        Slider("round", "Round", range(ROUNDS + 1), 10, play=True),
        Choice(
            "learner",
            "Weak learner",
            {
                "none": "none: the gradient itself",
                "line": "straight line",
                "stump": "stump",
                "tree": "tree with 8 leaves",
            },
            "stump",
        ),
        Choice("loss", "Loss", ("squared", "absolute"), "squared"),
        Slider("learning_rate", "Learning rate ν", (0.05, 0.1, 0.3, 0.5, 1.0), 0.3),
    )
    published = {
        "round": (0, 1, 2, 3, 5, 10, 20, 40),
        "learner": tuple(LEARNERS),
        "loss": ("squared", "absolute"),
    }
    size = (9, 3.5)

    def compute(self, learner: str, loss: str, learning_rate: float) -> Descent:
        if learner == "none":
            return without_a_learner(loss, learning_rate)
        return with_a_learner(learner, loss, learning_rate)

    def background(self, figure: Figure) -> Any:
        fit, gradient = figure.subplots(1, 2)
        plot_fit(X, Y, truth=np.sin, span=(0, 2 * np.pi), ax=fit)
        fit.set_title("The model so far")
        sine = style.key("sin x", style.TRUTH, linestyle="--", linewidth=1.5)
        fit.legend(handles=[style.key("model", style.MODEL), sine], loc="lower left")
        dots = style.key("−gradient", style.DATA, marker="o", markersize=4, linewidth=0)
        gradient.legend(
            handles=[dots, style.key("its copy", style.TREE)],
            loc="lower left",
            borderaxespad=0,
        )
        gradient.axhline(0, color=style.DATA, linewidth=0.8)
        gradient.set(
            xlabel="x", ylabel="pseudo-residual", title="Downhill, and its stand-in"
        )
        for ax in (fit, gradient):
            ax.set(xlim=(-0.1, 6.4), ylim=(-2.3, 2.3))
        return fit, gradient

    def draw(
        self, axes: Any, result: Descent, round: int, learner: str, loss: str
    ) -> str:
        fit, gradient = axes
        coming = result.steps[round]
        gradient.plot(X, coming.pseudo_residuals, "o", c=style.DATA, ms=4, alpha=0.7)
        line = "-"
        if learner == "none":
            line = "."
            fit.plot(GRID[[0, -1]], result.scores[0][:2], color=style.MODEL)
        fit.plot(result.x, result.scores[round], line, color=style.MODEL)
        gradient.plot(result.x, result.directions[round], line, color=style.TREE)
        train_loss = REGRESSION_LOSSES[loss].mean(Y, coming.before)
        return (
            f"After round {round} the mean of {FORMULAS[loss]} is {train_loss:.3f} on "
            f"the training rows and {result.test_loss[round]:.3f} on "
            f"{len(Y_TEST):,} new rows."
        )
