"""Rounds with no tree: a direction, and a search along it for the best multiplier ρ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from teachboost import inputs, parameters
from teachboost.arrays import Data, Indices, Vector
from teachboost.boosting.gradient import ALL, checked_pseudo_residuals
from teachboost.boosting.steps import Fit, Step
from teachboost.losses import Loss, SquaredError, given
from teachboost.trees import Grower, Rules


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class LineSearchStep(Step):
    """`tree` is the fitted weak learner, or None if the scores moved by themselves."""

    loss: Loss
    pseudo_residuals: Vector
    direction: Vector  # the learner's prediction for each row
    rho: float

    @property
    def weight(self) -> float:
        return self.learning_rate * self.rho


def line_search_round(
    fit: Fit, previous: Step, rate: float, sample: Indices | None,
    new_learner: Callable[[Fit], Any] | None = None, search: bool = True,
) -> LineSearchStep:  # fmt: skip
    """Move along the pseudo-residuals, or along any regressor's fit to them."""
    y, before, drawn = fit.y, previous.after, ALL if sample is None else sample
    loss, learner = fit.loss.for_round(*fit.group(drawn, before)), None

    direction = pseudo_residuals = checked_pseudo_residuals(loss, y, before)
    weights = None if fit.weights is None else fit.weights[drawn]
    if new_learner:
        options = {} if weights is None else {"sample_weight": weights}
        learner = new_learner(fit).fit(fit.X[drawn], pseudo_residuals[drawn], **options)
        direction = np.ravel(learner.predict(fit.X)).astype(float)
    along = y[drawn], before[drawn], direction[drawn], *given(weights)
    rho = loss.line_search(*along) if search else 1.0

    return LineSearchStep(
        data=fit, round=previous.round + 1, tree=learner, learning_rate=rate, rho=rho,
        before=before, after=before + rate * rho * direction, sample=sample,
        loss=loss, pseudo_residuals=pseudo_residuals, direction=direction,
    )  # fmt: skip


def steepest_descent(
    y: Data, loss: Loss | None = None, *, rounds: int = 10, learning_rate: float = 0.1,
    start: Data = None, line_search: bool = False,
) -> Iterator[LineSearchStep]:  # fmt: skip
    """Move the training predictions themselves down the gradient, with no model.

    `start` is a number or one number a row; by default, the loss's best constant.
    ρ is 1, unless `line_search` asks for the best multiplier in each round.
    """
    loss, y = loss or SquaredError(), inputs.as_target(y)
    parameters.check(locals())
    X, start = np.empty((len(y), 0)), loss.start(y) if start is None else start
    fit = Fit(X, y, [], None, loss, Grower(X, [], Rules()))
    step: Any = Step.first(fit, np.zeros(len(y)) + start)
    for _ in range(rounds):
        step = line_search_round(fit, step, learning_rate, None, search=line_search)
        step.after.setflags(write=False)
        yield step
