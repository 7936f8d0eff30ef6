"""The one loop that every booster runs. Each family supplies only its round."""

from collections.abc import Callable, Iterator
from typing import Any

from teachboost import inputs, losses, parameters
from teachboost.arrays import Data, Indices
from teachboost.boosting.adaboost import adaboost_round
from teachboost.boosting.ensemble import Ensemble
from teachboost.boosting.gradient import ALL, gradient_round, multiclass_round
from teachboost.boosting.similarity import similarity_round
from teachboost.boosting.steps import Fit, NoFurtherRound, Step
from teachboost.trees import Grower, Rules

# From the fit, the last step, the learning rate and the rows drawn, to the next step.
Round = Callable[[Fit, Step, float, Indices | None], Step]

# Each family's round, and the losses that it can descend.
FAMILIES: dict[str, tuple[Round, list[type]]] = {
    "gradient": (gradient_round, [losses.Loss]),
    "adaboost": (adaboost_round, [losses.Exponential]),
    "similarity": (similarity_round, [losses.SquaredError, losses.BinomialDeviance]),
}


def boost(
    X: Data, y: Data, loss: losses.Loss,
    rounds: int = 100, learning_rate: float = 0.1, max_depth: int | None = 1,
    family: str = "gradient", grower: type[Grower] = Grower,
    sample_weight: Data = None, **limits: Any,
) -> Iterator[Step]:  # fmt: skip
    """Yield a step for each round. `step.model` is the sum of the trees so far.

    `family` is "gradient", "adaboost" or "similarity", and `limits` are the tree's
    other `Rules`. Classes are coded 0, 1, 2, ….
    """
    parameters.check(locals() | limits, family=list(FAMILIES), grower=[type])
    one_round, suited = FAMILIES[family]
    parameters.check({"loss": loss}, loss=suited)
    target = inputs.name_of(y)
    X, y, weights = inputs.weighty_rows(X, inputs.as_target(y), sample_weight)
    names, rules = inputs.features_of(X), Rules(max_depth=max_depth, **limits)
    X = inputs.as_matrix(X, names).copy()
    trees = grower(X, names, rules, weights)
    fit = Fit(X, y, names, loss.classes_in(y), loss, trees, target_name=target)
    model = start_model(fit, 0.0 if family == "adaboost" else None)
    model.is_vote = family == "adaboost"
    return run(one_round, fit, model, rounds, learning_rate)


def start_model(fit: Fit, start: Any = None) -> Ensemble:
    """The model of round 0, which gives every row one score: by default, the best."""
    start = (
        fit.loss.start(fit.y, *losses.given(fit.weights)) if start is None else start
    )
    model = Ensemble(start, [], [], fit.feature_names, fit.loss, fit.classes)
    score = model.start_scores(len(fit.y))
    model.loss = fit.loss.for_round(*fit.group(ALL, score))  # one for every round
    model.train_loss.append(model.loss.mean(fit.y, score, fit.weights))
    return model


def run(
    one_round: Round, fit: Fit, model: Ensemble, rounds: int, learning_rate: float
) -> Iterator[Step]:
    """Add a round at a time to `model`."""
    if isinstance(fit.loss, losses.MultinomialDeviance):
        one_round = multiclass_round
    step: Step = Step.first(fit, model.start_scores(len(fit.y)))
    for _ in range(rounds):
        try:
            step = one_round(fit, step, learning_rate, fit.draw_rows())
        except NoFurtherRound as reason:
            if step.round == 0:
                raise
            model.stop_reason = str(reason)
            return
        train_loss = model.loss.mean(fit.y, step.after, fit.weights)
        if not train_loss < 1e250:
            advice = "Lower the learning_rate."
            raise ValueError(f"By round {step.round} the fit has diverged. {advice}")
        model.add(step.tree, step.weight, train_loss)
        step.model = model
        step.after.setflags(write=False)  # the next round starts from these scores
        yield step
