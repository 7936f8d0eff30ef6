import numpy as np
import pandas as pd
import pytest

import teachboost as tb
from teachboost.estimators import checks

pytestmark = pytest.mark.filterwarnings("ignore:It learnt nothing")
X = pd.DataFrame({"age": [1.0, 2, 3, 4], "dose": [4.0, 1, 3, 2]})
Y = np.array([0, 0, 1, 1])
KINDS = [
    tb.LSBoost,
    tb.HuberBoost,
    tb.GradientBoostClassifier,
    tb.AdaBoost,
    tb.SimilarityBoostRegressor,
    tb.SimilarityBoostClassifier,
    tb.SimilarityTree,
]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("bad_X", "bad_y", "words"),
    [
        (X.assign(dose=[1, np.inf, 3, 4]), Y, "infinity.*'dose'"),
        (X.assign(day=pd.date_range("2024", periods=4)), Y, "'day' must hold numbers"),
        ([["a"], ["b"], ["c"], ["d"]], Y, "could not convert string"),
        (X, [0, None, 1, 1], "y contains NaN"),
        (X, [0, np.inf, 1, 1], "y contains infinity"),
        (X, Y[:3], "inconsistent numbers of samples"),
        (X[:0], Y[:0], "0 sample"),
        (np.arange(4.0), Y, "Reshape your data"),
    ],
)
def test_bad_data_is_named_and_costs_nothing(kind, bad_X, bad_y, words):
    model = kind().fit(X, Y)
    before = model.predict(X)
    with pytest.raises(ValueError, match=words):
        model.fit(bad_X, bad_y)
    np.testing.assert_array_equal(model.predict(X), before)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (tb.LSBoost, "n_estimators", 0),
        (tb.LSBoost, "n_estimators", 2.5),
        (tb.LSBoost, "learning_rate", 0),
        (tb.LSBoost, "learning_rate", np.nan),
        (tb.LSBoost, "learning_rate", np.inf),
        (tb.LSBoost, "subsample", 1.5),
        (tb.LSBoost, "max_depth", 0),
        (tb.LSBoost, "max_leaf_nodes", 1),
        (tb.LSBoost, "min_samples_leaf", 0),
        (tb.LSBoost, "max_bins", 1),
        (tb.LSBoost, "grower", "fast"),
        (tb.LSBoost, "validation_fraction", 1),
        (tb.HuberBoost, "alpha", 0),
        (tb.GradientBoost, "loss", tb.losses.SquaredError),
        (tb.GradientBoost, "weak_learner", "tree"),
        (tb.GradientBoostClassifier, "loss", "hinge"),
        (tb.SimilarityTree, "reg_lambda", -1),
        (tb.SimilarityBoostRegressor, "gamma", -1),
        (tb.SimilarityBoostClassifier, "base_score", 1),
    ],
)
def test_a_bad_parameter_is_named_before_any_work(kind, name, value):
    model = kind(**{name: value})
    with pytest.raises(ValueError, match=f"'{name}'"):
        getattr(model, "fit_steps", model.fit)(X, Y)


@pytest.mark.parametrize(
    ("model", "y", "words"),
    [
        (tb.LSBoost(), list("abab"), "y must hold numbers"),
        (tb.LSBoost(), Y * 1e200, "Rescale y"),
        (tb.LSBoost(learning_rate=50), Y, "diverged"),
        (tb.AdaBoost(), [1, 1, 1, 1], "only one class"),
        (tb.AdaBoost(), np.array([1, "a", 1, "a"], object), "mixes text"),
        (tb.AdaBoost(grower="numpy"), [0, 1, 2, 2], 'grower="sklearn"'),
        (tb.GradientBoostClassifier("exponential"), [0, 1, 2, 2], 'loss="deviance"'),
        (tb.GradientBoostClassifier(n_iter_no_change=2), Y, "validation_fraction"),
        (tb.SimilarityBoostClassifier(), [0, 1, 2, 2], "GradientBoostClassifier"),
    ],
)
def test_a_target_that_cannot_be_fitted(model, y, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, y)


def test_limits(monkeypatch):
    ids = np.arange(101)
    with pytest.raises(ValueError, match="101 classes.*number.*identifier"):
        tb.GradientBoostClassifier().fit(ids[:, None], ids)
    monkeypatch.setattr(checks, "MAX_ROWS", 100)
    with pytest.raises(ValueError, match="over 100 rows"):
        tb.LSBoost().fit(ids[:, None], ids)


@pytest.mark.parametrize("rounds", [-1, 6, 1.5])
def test_rounds_beyond_the_fit(rounds):
    with pytest.raises(ValueError, match="rounds must be a whole number from 0 to 5"):
        tb.LSBoost(n_estimators=5).fit(X, Y).predict(X, rounds=rounds)


@pytest.mark.parametrize("other", [X[["dose", "age"]], X[["age"]], X.add_suffix("s")])
def test_other_columns_at_prediction(other):
    with pytest.raises(ValueError, match="feature names"):
        tb.LSBoost().fit(X, Y).predict(other)


def test_the_callers_arrays_are_unchanged():
    features, y = X.to_numpy(), Y.astype(float)
    features.flags.writeable = y.flags.writeable = False
    for kind in KINDS:
        assert len(kind().fit(features, y).predict(features)) == 4


@pytest.mark.parametrize(
    ("pseudo_residuals", "words"),
    [
        (lambda y, score: score - y, "negative gradient"),
        (lambda y, score: np.nan * y, "finite"),
        (lambda y, score: np.sum(y - score), "for each of the 4 rows"),
    ],
)
def test_a_faulty_loss_is_explained(pseudo_residuals, words):
    methods = {
        "value": lambda y, score: (y - score) ** 2,
        "pseudo_residuals": pseudo_residuals,
    }
    loss = type("Mine", (tb.Loss,), {k: staticmethod(f) for k, f in methods.items()})()
    with pytest.raises(ValueError, match=words):
        tb.GradientBoost(loss).fit(X, [0, 1, 5, 9])
