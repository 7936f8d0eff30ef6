"""scikit-learn's conventions, and our own for the loop."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.linear_model import LinearRegression
from sklearn.metrics import average_precision_score, make_scorer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import teachboost as tb
from teachboost import progress
from tests.engine.helpers import in_classes, tie_free

QUICK = {"n_estimators": 25, "learning_rate": 0.5}
BOOSTERS = [
    tb.LSBoost(**QUICK),
    tb.LSBoost(**QUICK, grower="numpy", max_leaf_nodes=4, subsample=0.8),
    tb.LADBoost(**QUICK),
    tb.HuberBoost(**QUICK),
    tb.GradientBoost("huber", **QUICK),
    tb.GradientBoost(weak_learner=tb.OneColumnLeastSquares(), **QUICK),
    tb.GradientBoostClassifier(**QUICK),
    tb.GradientBoostClassifier("exponential", **QUICK, grower="numpy"),
    tb.AdaBoost(**QUICK),
    tb.AdaBoost(**QUICK, grower="numpy", resample=True),
    tb.SimilarityBoostRegressor(n_estimators=8),
    tb.SimilarityBoostClassifier(n_estimators=8),
]


@pytest.fixture(params=BOOSTERS, ids=repr)
def booster(request):
    return pickle.loads(pickle.dumps(request.param))


def data_for(model, n=120):
    X, y = tie_free(0, n)
    tags = model.__sklearn_tags__().classifier_tags
    return X, (in_classes(y, 3 if tags.multi_class else 2) if tags else y)


LONE = [tb.SimilarityTree(), tb.OneColumnLeastSquares()]
WITH_DEFAULTS = [getattr(tb, name)() for name in tb.__all__ if "Boost" in name]


@pytest.mark.filterwarnings("ignore:It learnt nothing")
@pytest.mark.parametrize("estimator", [*BOOSTERS, *LONE, *WITH_DEFAULTS], ids=repr)
def test_check_estimator(estimator):
    settings, excused = estimator.get_params(), {}
    if settings.get("subsample", 1) < 1 or settings.get("resample"):
        excused["check_sample_weight_equivalence_on_dense_data"] = (
            "rows are drawn at random"
        )
    classes = estimator.__sklearn_tags__().classifier_tags
    if classes and not classes.multi_class and sklearn.__version__.startswith("1.6."):
        excused["check_sample_weight_equivalence_on_dense_data"] = (
            "this version's check gives its two fits different labels"
        )
    results = check_estimator(estimator, expected_failed_checks=excused, on_skip=None)
    assert any("sample_weight" in result["check_name"] for result in results)


def test_steps_rounds_stages_and_losses_tell_one_story(booster):
    X, y = data_for(booster)
    steps = list(booster.fit_steps(X, y))
    assert [step.round for step in steps] == list(range(1, booster.n_estimators + 1))
    np.testing.assert_array_equal(booster.scores(X, rounds=0), steps[0].before)
    for step, stage in zip(steps, booster.staged_scores(X), strict=True):
        np.testing.assert_allclose(stage, step.after, atol=1e-13)
        np.testing.assert_allclose(
            booster.scores(X, step.round), step.after, atol=1e-13
        )
        stage[:] = np.nan  # the caller may do as it likes with a stage
    np.testing.assert_allclose(
        booster.staged_loss(X, y), booster.train_loss_, atol=1e-13
    )
    assert len(booster.train_loss_) == len(booster.trees_) + 1


def test_a_model_keeps_nothing_for_each_row(booster):
    booster.set_params(max_depth=1)
    small, large = (
        len(pickle.dumps(booster.fit(*data_for(booster, n)))) for n in (200, 4000)
    )
    assert large < 1.1 * small


def test_changing_a_parameter_does_not_change_a_fitted_model(booster):
    X, y = data_for(booster)
    before = booster.fit(X, y).scores(X)
    np.testing.assert_array_equal(
        booster.set_params(learning_rate=0.01).scores(X), before
    )


def test_an_interrupted_fit_claims_only_the_rounds_that_it_has(grower):
    class Interrupted(tb.losses.SquaredError):
        calls = iter(range(100))

        def leaf_value(self, y, score):
            if next(self.calls) == 7:
                raise KeyboardInterrupt
            return super().leaf_value(y, score)

    X, y = tie_free(0)
    model = tb.GradientBoost(Interrupted(), grower=grower)
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y)
    assert (model.n_estimators_, len(model.trees_), len(model.train_loss_)) == (3, 3, 4)
    whole = tb.LSBoost(grower=grower).fit(X, y)
    np.testing.assert_array_equal(model.predict(X), whole.predict(X, rounds=3))


def test_a_stale_generator_cannot_touch_a_newer_fit():
    X, y = tie_free(0)
    model = tb.LSBoost(n_estimators=5)
    started = model.fit_steps(X, -y)
    next(started)
    unstarted = model.fit_steps(X, 2 * y)
    expected = model.fit(X, y).predict(X)
    for stale in (started, unstarted):
        assert list(stale) == []
    np.testing.assert_array_equal(model.predict(X), expected)


@pytest.mark.parametrize(
    "labels", [["no", "yes"], [False, True], [-1, 1], pd.Categorical(["b", "a"])]
)
@pytest.mark.parametrize(
    "kind", [tb.AdaBoost, tb.GradientBoostClassifier, tb.SimilarityBoostClassifier]
)
def test_labels_come_back_as_given(kind, labels):
    X = pd.DataFrame({"x": np.arange(40.0)})
    y = pd.Series(labels).repeat(20)
    assert kind(n_estimators=5).fit(X, y).predict(X).tolist() == y.tolist()


def test_pipelines_and_grid_search():
    X, y = tie_free(0)
    pipeline = make_pipeline(
        StandardScaler(), tb.LSBoost(grower="numpy", learning_rate=0.3)
    )
    search = GridSearchCV(pipeline, {"lsboost__max_depth": [1, 4]}, cv=3).fit(X, y)
    assert search.best_params_ == {"lsboost__max_depth": 4}  # y has an interaction


def test_boosted_lines_converge_to_least_squares():
    X, y = tie_free(0)
    model = tb.GradientBoost(weak_learner=tb.OneColumnLeastSquares(), learning_rate=1)
    steps = list(model.fit_steps(X, y))
    assert steps[0].rho == pytest.approx(1)
    np.testing.assert_allclose(
        model.predict(X), LinearRegression().fit(X, y).predict(X), atol=1e-7
    )


def test_subsample_grows_on_the_drawn_rows_and_updates_all(grower):
    X, y = tie_free(0, n=100)
    first, second = tb.LSBoost(n_estimators=2, subsample=0.5, grower=grower).fit_steps(
        X, y
    )
    assert len(set(first.sample)) == 50
    assert set(first.sample) != set(second.sample)
    alone = tb.LSBoost(n_estimators=1, learning_rate=1).fit(
        X[first.sample], y[first.sample]
    )
    np.testing.assert_allclose(
        first.after, y.mean() + 0.1 * (alone.predict(X) - y.mean())
    )


def test_only_a_long_fit_shows_a_bar(monkeypatch, capsys):
    from tqdm import tqdm

    monkeypatch.setattr(progress, "tqdm", lambda *a, **k: tqdm(*a, **k, disable=False))
    tb.LSBoost(n_estimators=3).fit(*tie_free(0))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    tb.LSBoost(n_estimators=3).fit(*tie_free(0))
    assert "/3" in capsys.readouterr().err


def test_the_mathematics_loads_no_drawing_library():
    code = (
        "import sys, teachboost as t; t.LSBoost().fit(*t.datasets.load_sine());"
        "print({'matplotlib', 'ipywidgets', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_scorer_can_take_either_class_for_the_positive_one():
    X, y = tb.datasets.make_nested_spheres(300, 2)
    model, first = tb.GradientBoostClassifier(n_estimators=20).fit(X, y), min(y)
    scorer = make_scorer(
        average_precision_score, response_method="decision_function", pos_label=first
    )
    expected = average_precision_score(y == first, -model.decision_function(X))
    assert scorer(model, X, y) == pytest.approx(expected)
