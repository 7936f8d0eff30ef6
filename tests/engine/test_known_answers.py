"""Small inputs whose right answer is known, most of them faults seen in other tools."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris

import teachboost as tb
from teachboost import datasets, losses
from teachboost.views import show_step
from tests.engine.helpers import column, one_round, tie_free

XOR = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


def never_rises(curve):
    return np.isfinite(curve).all() and (np.diff(curve) <= 1e-13 * curve[:-1]).all()


def test_lad_takes_the_midpoint_median(grower):
    X = column(0, 0, 1, 1)
    model = one_round(X, [0, 1, 100, 101], tb.LADBoost, grower=grower)
    assert model.init_ == 50.5
    assert_allclose(model.predict(X), [0.5, 0.5, 100.5, 100.5])


def test_huber_by_hand(grower):
    X = column(1, 2, 3, 4, 5, 6)
    model = one_round(X, [1, 2, 4, 9, 10, 50], tb.HuberBoost, alpha=0.8, grower=grower)
    assert (model.init_, model.loss_.delta, model.trees_[0].threshold[0]) == (
        6.5,
        5.5,
        3.5,
    )
    assert_allclose(model.predict(X), [7 / 3] * 3 + [11.5] * 3)


def test_huber_learns_although_the_quantile_is_zero(grower):
    model = tb.HuberBoost(n_estimators=200, grower=grower)
    model.fit(column(*range(40)), [0] * 38 + [10, 10])
    assert model.predict([[39]]) == pytest.approx(10, abs=1e-3)


@pytest.mark.parametrize(
    "pair",
    [
        (2**24, 2**24 + 1),
        (1.0, np.nextafter(1.0, 2)),
        (np.nextafter(1.0, 0), 1.0),
        (1e308, 1.7e308),
        (-1.7e308, 1.7e308),
        (0.0, 5e-324),
    ],
)
def test_any_two_floats_can_be_separated(grower, pair):
    assert one_round(column(*pair), [0, 1], grower=grower).predict(
        column(*pair)
    ).tolist() == [0, 1]


def test_a_value_at_the_threshold_goes_right(grower):
    X = column(2, 4, 6, 8)
    model = one_round(X, [0, 1, 10, 11], max_depth=2, grower=grower)
    assert model.predict(column(3, 5, 7)).tolist() == [1, 10, 11]
    assert (model.init_ + model.trees_[0].predict(column(3, 5, 7))).tolist() == [
        1,
        10,
        11,
    ]


@pytest.mark.parametrize("size", [1e-9, 1e-90, 1e90])
def test_targets_of_any_size(grower, size):
    assert_allclose(
        one_round(column(0, 1), [0, size], grower=grower).predict(column(0, 1)),
        [0, size],
    )


def test_one_outlier_does_not_flatten_the_rest(grower):
    X, y = column(*range(5)), [0, 0, 1, 1, 1e6]
    assert_allclose(
        one_round(X, y, max_depth=2, grower=grower).predict(X), y, atol=1e-9
    )


@pytest.mark.parametrize(
    ("low", "high"), [(0, 1), (0.1, 1000.3), (1e-9, 3e-9), (0.7, 1e7 / 3)]
)
def test_depth_two_learns_xor(grower, low, high):
    y = np.where(XOR[1], high, low)
    assert_allclose(
        one_round(XOR[0], y, max_depth=2, grower=grower).predict(XOR[0]),
        y,
        atol=1e-9 * high,
    )


def test_max_leaf_nodes_alone_lifts_the_depth_limit(grower):
    assert (
        one_round(*tie_free(0), max_leaf_nodes=5, grower=grower).trees_[0].n_leaves == 5
    )


def test_a_node_of_equal_targets_is_not_split(grower):
    y = np.repeat([0.1, 0.7], 25)
    assert (
        one_round(column(*range(50)), y, max_depth=5, grower=grower).trees_[0].n_leaves
        == 2
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [tb.LSBoost, tb.LADBoost, tb.HuberBoost])
@pytest.mark.parametrize(
    ("X", "y"),
    [
        (column(1, 2, 3), [0.1] * 3),
        (np.ones((3, 2)), [0, 0.1, 0.2]),
        (column(1), [0.1]),
    ],
)
def test_nothing_to_learn(grower, kind, X, y):
    model = kind(grower=grower, n_estimators=5).fit(X, y)
    assert_allclose(model.predict(X), 0.1)
    assert not model.feature_importances_.any()
    assert not tb.relative_importance(model).any()


def test_a_newton_step_on_a_rare_class_is_damped(grower):
    X, y = column(*[0] * 9998, 1, 1), [0] * 9999 + [1]
    model = tb.GradientBoostClassifier(grower=grower)
    steps = model.fit_steps(X, y)
    assert "halved" in show_step(next(steps)).text
    for _ in steps:
        pass
    assert model.predict_proba([[1]])[0, 1] == pytest.approx(0.5, abs=0.02)
    assert never_rises(model.train_loss_)


@pytest.mark.parametrize("rate", [0.1, 1.0, 5.0])
def test_many_classes_never_raise_the_loss(grower, rate):
    rare = column(*[0] * 996, 1, 1, 1, 2), [0] * 997 + [1, 2, 2]
    for X, y in (rare, load_iris(return_X_y=True)):
        model = tb.GradientBoostClassifier(
            learning_rate=rate, max_depth=3, grower=grower
        )
        assert np.isfinite(model.fit(X, y).decision_function(X)).all()
        assert never_rises(model.train_loss_)


@pytest.mark.parametrize(
    "loss",
    [
        losses.BinomialDeviance(),
        losses.Exponential(),
        losses.MultinomialDeviance(),
        losses.MulticlassExponential(),
    ],
)
def test_extreme_scores(loss):
    y, score = np.array([0.0, 0, 1, 1]), np.array([1000.0, -1000, 1000, -1000])
    if not isinstance(loss, losses.TwoClassLoss):
        score = np.column_stack([score, -score, 0 * score])
    assert_allclose(loss.probabilities(score).sum(axis=1), 1)
    assert np.isfinite(loss.value(y, score)).all()
    assert np.isfinite(loss.pseudo_residuals(y, score)).all()


def test_adaboost_by_hand(grower):
    X, y = column(*range(1, 9)), [1, 1, 1, 1, 0, 0, 1, 0]
    step = next(tb.AdaBoost(grower=grower).fit_steps(X, y))
    assert (step.error, step.say) == pytest.approx((1 / 8, 0.9730), abs=5e-5)
    assert_allclose(step.new_weights, [1 / 14] * 6 + [1 / 2, 1 / 14])


def test_a_perfect_stump_ends_the_fit(grower):
    model = tb.AdaBoost(grower=grower).fit(column(0, 1), ["no", "yes"])
    assert model.n_estimators_ == 1
    assert np.isfinite(model.tree_weights_).all()
    assert model.predict(column(0, 1)).tolist() == ["no", "yes"]
    assert "right on every row" in model.stop_reason_


def test_no_stump_beats_guessing_on_xor(grower):
    with pytest.raises(ValueError, match="No stump beats guessing"):
        tb.AdaBoost(grower=grower).fit(*XOR)


@pytest.mark.parametrize("resample", [False, True])
def test_adaboost_at_a_wild_rate(grower, resample):
    X, y = datasets.make_nested_spheres(200, 3)
    model = tb.AdaBoost(
        learning_rate=10, n_estimators=50, resample=resample, grower=grower
    )
    for step in model.fit_steps(X, y):
        assert step.new_weights.sum() == pytest.approx(1)
    assert model.n_estimators_ == 50 or model.stop_reason_
    assert np.isfinite(model.predict_proba(X)).all()


def test_resampling_measures_the_error_on_the_original_rows(grower):
    X, y = datasets.make_nested_spheres(60, 2)
    for step in tb.AdaBoost(n_estimators=8, resample=True, grower=grower).fit_steps(
        X, y
    ):
        assert step.draws.sum() == 60
        assert step.error == pytest.approx(
            step.weights[(step.tree.predict(X) > 0) != y].sum()
        )
        assert step.error < 0.5


@pytest.mark.parametrize(
    ("reg_lambda", "root", "gains", "second", "by_gamma"),
    [
        (0, 4, [120.33, 4, 56.33], 140.17,
         {0: [-2.65, 2.6, 2.6, -1.75], 130: [-2.65, 2.6, 2.6, -1.75], 150: [0.2] * 4}),
        (1, 3.2, [62.49, 2.13, 27.99], 82.90,
         {0: [-1.075, 1.9, 1.9, -0.625], 130: [0.26] * 4, 150: [0.26] * 4}),
    ],
)  # fmt: skip
def test_dosage_table(reg_lambda, root, gains, second, by_gamma):
    X, y = datasets.load_dosage()
    tree = tb.SimilarityTree(max_depth=2, reg_lambda=reg_lambda).fit(X, y - 0.5)
    assert tree.growth_.similarity[0] == pytest.approx(root)
    assert tree.candidates()["threshold"].tolist() == [15, 22.5, 30]
    assert_allclose(tree.candidates()["gain"], gains, atol=0.005)
    assert tree.tree_.threshold[2] == 30
    assert tree.tree_.gain[2] == pytest.approx(second, abs=0.005)
    assert tree.candidates(2)["gain"].max() == pytest.approx(tree.tree_.gain[2])
    for gamma, expected in by_gamma.items():
        model = tb.SimilarityBoostRegressor(
            n_estimators=1,
            max_depth=2,
            reg_lambda=reg_lambda,
            gamma=gamma,
            base_score=0.5,
        )
        assert_allclose(model.fit(X, y).predict(X), expected)


@pytest.mark.parametrize(("gamma", "leaves"), [(2, 2), (2.001, 1)])
def test_a_gain_equal_to_gamma_stays(gamma, leaves):
    model = one_round(
        column(0, 1), [-1, 1], tb.SimilarityBoostRegressor,
        max_depth=1, reg_lambda=0, base_score=0, gamma=gamma,
    )  # fmt: skip
    assert model.trees_[0].n_leaves == leaves


def test_similarity_boosting_ignores_a_shift_in_y():
    X, y = datasets.load_sine()
    model = tb.SimilarityBoostRegressor(n_estimators=50, learning_rate=0.1)
    assert_allclose(
        model.fit(X, y + 2000).predict(X) - 2000, model.fit(X, y).predict(X), atol=1e-8
    )


def test_cover_blocks_a_split_and_says_so():
    X, y = column(1, 2, 3, 4), [0, 0, 1, 1]
    step = next(tb.SimilarityBoostClassifier(n_estimators=1).fit_steps(X, y))
    assert step.tree.n_leaves == 1
    assert "cover below min_child_weight" in step._repr_html_()
    model = tb.SimilarityBoostClassifier(n_estimators=1, min_child_weight=0).fit(X, y)
    assert_allclose(
        model.predict_proba(X)[:, 1], [0.4502, 0.4502, 0.5498, 0.5498], atol=5e-5
    )


@pytest.mark.parametrize(
    ("x", "r", "parameters", "node", "words"),
    [
        ([1, 2], [5, -5], {}, 1, "one row"),
        ([1, 2, 3], [5, -5, -4], {"max_depth": 1}, 2, "max_depth = 1"),
        ([1, 2], [5, 5], {}, 0, "same value"),
        ([1, 1], [5, -5], {}, 0, "tells its rows apart"),
        ([1, 2], [5, 6], {}, 0, "is negative"),
        ([1, 2], [5, -5], {"gamma": 26}, 0, "pruned: its gain, 25, is below γ = 26"),
        ([1, 2, 3], [5, -10, 5], {"gamma": 25}, 0, "a split beneath it survives"),
    ],
)
def test_a_similarity_tree_gives_its_reasons(x, r, parameters, node, words):
    assert words in tb.SimilarityTree(**parameters).fit(column(*x), r).why(node)


def test_steepest_descent_shrinks_residuals_geometrically():
    y = np.array([3.0, -1.0])
    *_, last = tb.steepest_descent(y, rounds=5, learning_rate=0.2, start=0)
    assert_allclose(last.after, y * (1 - 0.8**5))
    (step,) = tb.steepest_descent(
        y,
        losses.AbsoluteError(),
        rounds=1,
        learning_rate=1,
        start=[1, 1],
        line_search=True,
    )
    assert step.rho == pytest.approx(2)
