"""Ordinary use that must not go wrong in silence."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold, cross_val_score, train_test_split

import teachboost as tb
from teachboost import datasets, views
from tests.engine.helpers import column, in_classes, one_round, tie_free

pytestmark = pytest.mark.filterwarnings("ignore:The best round")
BY_EXPONENTIAL_LOSS = [
    tb.AdaBoost(grower="numpy"),
    tb.GradientBoostClassifier("exponential", learning_rate=1, grower="numpy"),
]


@pytest.mark.parametrize("model", BY_EXPONENTIAL_LOSS, ids=["AdaBoost", "gradient"])
def test_the_cross_validated_round_gives_a_good_classifier(model):
    X, y = load_breast_cancer(return_X_y=True)
    regrets = []
    for seed in range(8):
        X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
        chosen = tb.cross_validate_rounds(model, X_train, y_train, 5).best_round
        fitted = clone(model).fit(X_train, y_train)
        errors = [np.mean(fitted.predict(X_test, m) != y_test) for m in (chosen, None)]
        regrets.append(errors[0] - errors[1])
    assert np.mean(regrets) < 0.005


def test_adaboost_is_cross_validated_by_its_error_rate():
    X, y = tie_free(0)
    for labels in (y > 0, in_classes(y, 3)):
        model, folds = tb.AdaBoost(n_estimators=20), KFold(3)
        result = tb.cross_validate_rounds(model, X, labels, folds)
        theirs = 1 - cross_val_score(model, X, labels, cv=folds)
        assert_allclose(result.losses.iloc[-1], theirs)
        assert result.measure == "error rate"
        assert result.mean[result.best_round] == pytest.approx(result.mean.min())


@pytest.mark.parametrize("model", BY_EXPONENTIAL_LOSS, ids=["AdaBoost", "gradient"])
def test_early_stopping_gives_a_good_classifier(model):
    X_test, y_test = datasets.make_nested_spheres(2000, random_state=99)
    regrets = []
    for seed in range(12):
        X, y = datasets.make_nested_spheres(600, random_state=seed)
        stopped = clone(model).set_params(n_iter_no_change=10).fit(X, y)
        assert stopped.n_estimators_ > 0
        whole = clone(model).fit(X, y)
        regrets.append(whole.score(X_test, y_test) - stopped.score(X_test, y_test))
    assert np.mean(regrets) < 0.04


@pytest.mark.parametrize("names", [[1, 2], [1, 0], [0, 1], [2.5, 7.0], ["x0", "x1"]])
def test_columns_go_by_their_names_whatever_they_are(names):
    D = pd.DataFrame(zip([0, 0, 1, 1], [0, 1, 0, 1], strict=True), columns=names)
    model = one_round(D, 10 * D[names[0]])
    assert tb.partial_dependence(model, D, names[0]).tolist() == [0, 10]
    assert tb.relative_importance(model).to_dict() == {names[0]: 100, names[1]: 0}
    lines = tb.OneColumnLeastSquares().fit(D, D[names[0]])
    for use in (
        model.predict,
        model.trees_[0].predict,
        lines.predict,
        tb.SimilarityTree().fit(D, D[names[0]]).predict,
        lambda X: model.staged_loss(X, [0] * 4),
        lambda X: tb.partial_dependence(model, X, names[0]),
        lambda X: tb.additive_components(model, X),
    ):
        use(D)
        with pytest.raises(ValueError, match="feature names"):
            use(D[names[::-1]])


def test_a_position_is_refused_where_names_are_numbers():
    D = pd.DataFrame({1: [0, 1], 2: [0, 1]})
    with pytest.raises(ValueError, match="not a column's name"):
        tb.partial_dependence(one_round(D, [0, 1]), D, 0)


@pytest.mark.parametrize("others", [[10_000], [-1e6, 1e6], [0] * 5000 + [10_000]])
def test_far_points_hide_nothing_from_a_dependence_curve(others):
    X = column(*range(60), *others)
    model = one_round(X, 10.0 * ((X[:, 0] >= 20) & (X[:, 0] < 40)), max_depth=None)
    curve = tb.partial_dependence(model, X, 0)
    assert curve.loc[21:38].round(9).unique().tolist() == [10]
    assert (curve.index.min(), curve.index.max()) == (X.min(), X.max())
    stumps = tb.LSBoost(n_estimators=5).fit(X, model.predict(X))
    for ax in (
        views.plot_dependence(curve, rug=X),
        views.plot_components(tb.additive_components(stumps, X)).axes[0],
    ):
        ax.figure.draw_without_rendering()
        assert ax.get_xlim() == pytest.approx((0, 59), abs=5)
        assert f"{max(others):,.0f})" in ax.get_xlabel()


@pytest.mark.parametrize("kind", [tb.LSBoost, tb.AdaBoost, tb.SimilarityBoostRegressor])
def test_a_steps_arrays_cannot_corrupt_the_fit(kind):
    X, y = tie_free(0, n=60)
    y = in_classes(y, 2)
    model = kind(n_estimators=4)
    for step in model.fit_steps(X, y):
        with pytest.raises(ValueError, match="read-only"):
            step.after -= 1
        names = [name for name in dir(step) if name[0] != "_"]
        for array in [step.data.X, step.data.y, *(getattr(step, n) for n in names)]:
            if isinstance(array, np.ndarray) and array.flags.writeable:
                array[...] = 0
    assert_array_equal(model.scores(X), kind(n_estimators=4).fit(X, y).scores(X))


def test_steps_that_are_never_taken_change_nothing():
    X, y = tie_free(0)
    model = tb.LSBoost(n_estimators=5)
    model.fit_steps(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)
    before = model.fit(X, y).predict(X)
    model.fit_steps(X[:, :2], -y)
    assert_array_equal(model.predict(X), before)


def test_a_refit_forgets_the_last_one():
    X, y = tie_free(0)
    model = tb.LSBoost(n_iter_no_change=2).fit(pd.DataFrame(X, columns=list("abcd")), y)
    model.set_params(n_iter_no_change=None).fit(X, y)
    assert not {"validation_loss_", "feature_names_in_"} & vars(model).keys()


def test_no_cv_means_shuffled_folds():
    X, y = datasets.load_sine()
    order, model = X[:, 0].argsort(), tb.LSBoost(grower="numpy")
    default, five = (
        tb.cross_validate_rounds(model, X[order], y[order], cv) for cv in (None, 5)
    )
    pd.testing.assert_frame_equal(default.losses, five.losses)


@pytest.mark.filterwarnings("error")
def test_a_best_round_at_the_end_is_remarked_on():
    X, y = datasets.load_sine()
    with pytest.warns(UserWarning, match="10, is the last one tried"):
        short = tb.cross_validate_rounds(tb.LSBoost(n_estimators=10), X, y, 3)
    assert "best_round=10 (the last tried)" in repr(short)
    long = tb.cross_validate_rounds(tb.LSBoost(learning_rate=1), X, y, 3)
    assert "last" not in repr(long)


DAYS = pd.Series(pd.date_range("2020-01-01", periods=4))


@pytest.mark.parametrize(
    "kind", [tb.LSBoost, tb.SimilarityTree, tb.OneColumnLeastSquares]
)
@pytest.mark.parametrize(
    "y",
    [DAYS, DAYS.to_numpy(), DAYS - DAYS[0], DAYS.dt.tz_localize("UTC"), DAYS.dt.date],
)
def test_a_target_of_dates_is_refused(kind, y):
    with pytest.raises(ValueError, match="dates or durations"):
        kind().fit(column(1, 2, 3, 4), y)


@pytest.mark.parametrize("rate", [100, 1e6])
@pytest.mark.parametrize("y", [[0, 0, 1, 1, 1], [0, 1, 0, 1, 1], [0, 1, 2, 1, 2]])
def test_adaboosts_weights_survive_any_rate(rate, y):
    model = tb.AdaBoost(learning_rate=rate)
    for step in model.fit_steps(column(1, 2, 3, 4, 5), y):
        assert step.new_weights.sum() == pytest.approx(1)
    assert np.isfinite(model.predict_proba([[1]])).all()


def test_a_fit_that_min_child_weight_blocks_says_so():
    X, y = column(*range(1, 7)), [0, 0, 0, 1, 1, 1]
    with pytest.warns(UserWarning, match="learnt nothing.*min_child_weight = 1"):
        model = tb.SimilarityBoostClassifier().fit(X, y)
    assert "min_child_weight" in model.stop_reason_
    assert model.set_params(min_child_weight=0).fit(X, y).stop_reason_ is None
    stalled = tb.SimilarityBoostClassifier().fit(column(*range(8)), [0] * 4 + [1] * 4)
    assert "min_child_weight" in stalled.stop_reason_
