import numpy as np
import pandas as pd
import pytest
import xgboost
from numpy.testing import assert_allclose
from sklearn import ensemble, inspection

import teachboost as tb
from teachboost import additive_components, partial_dependence, relative_importance
from tests.engine.helpers import column, in_classes, one_round, tie_free

X, Y = tie_free(0)
X[:, 1] = (X[:, 1] + X[:, 0]).astype(np.float32)  # so that the two methods differ
X = pd.DataFrame(X, columns=list("abcd"))
DEEP = {"n_estimators": 12, "max_depth": 3}
MODELS = [
    (tb.LSBoost, Y),
    (tb.LADBoost, Y),
    (tb.GradientBoostClassifier, in_classes(Y, 2)),
    (tb.GradientBoostClassifier, in_classes(Y, 3)),
    (tb.AdaBoost, in_classes(Y, 2)),
    (tb.AdaBoost, in_classes(Y, 3)),
    (tb.SimilarityBoostRegressor, Y),
    (tb.SimilarityBoostClassifier, in_classes(Y, 2)),
]


def test_importance_by_hand(grower):
    grid = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    model = tb.LSBoost(n_estimators=2, learning_rate=1, grower=grower).fit(
        grid, grid @ [10, 1]
    )
    assert relative_importance(model).to_dict() == pytest.approx({"x0": 100, "x1": 1})
    assert_allclose(relative_importance(model, root=True), [100, 10])
    assert_allclose(relative_importance(model, "sum"), [10000 / 101, 100 / 101])
    assert_allclose(relative_importance(model, rounds=1), [100, 0])
    assert tb.predictors_used(model).tolist() == [0, 1, 2]


def test_importance_equals_the_libraries():
    y = in_classes(Y, 3)
    theirs = ensemble.GradientBoostingClassifier(n_estimators=10, max_depth=1).fit(X, y)
    ours = tb.GradientBoostClassifier(n_estimators=10).fit(X, y)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-10)

    settings = {**DEEP, "gamma": 2, "base_score": 0, "min_child_weight": 10}
    theirs = xgboost.XGBRegressor(
        tree_method="exact", importance_type="total_gain", **settings
    )
    ours = tb.SimilarityBoostRegressor(**settings).fit(X, Y)
    assert_allclose(
        ours.feature_importances_, theirs.fit(X, Y).feature_importances_, atol=1e-5
    )


def test_adaboosts_importance_is_say_times_the_fall_in_gini():
    y = in_classes(Y, 2)
    theirs = ensemble.AdaBoostClassifier(n_estimators=10).fit(X, y)
    falls = [
        tree.tree_.compute_feature_importances(False) for tree in theirs.estimators_
    ]
    expected = theirs.estimator_weights_ @ falls
    ours = tb.AdaBoost(n_estimators=10).fit(X, y)
    assert_allclose(ours.feature_importances_, expected / expected.sum(), atol=1e-10)


def test_permutation_importance_works_on_our_models():
    model = tb.LSBoost(**DEEP).fit(X, 3 * X["c"])
    result = inspection.permutation_importance(model, X, 3 * X["c"], random_state=0)
    assert result.importances_mean.argmax() == 2


@pytest.mark.parametrize("method", ["average", "tree_walk"])
def test_dependence_includes_the_start(grower, method):
    x = column(0, 0, 1, 1)
    model = one_round(x, [10, 10, 12, 12], grower=grower)
    assert partial_dependence(model, x, 0, method=method).to_dict() == {0: 10, 1: 12}


def test_the_tree_walk_is_not_the_average(grower):
    rows = np.array([(0, 0)] * 4 + [(0, 1), (1, 0)] + [(1, 1)] * 4, float)
    model = one_round(rows, [0] * 5 + [1] + [5] * 4, max_depth=2, grower=grower)
    assert_allclose(partial_dependence(model, rows, 0), [0, 3], atol=1e-12)
    assert_allclose(
        partial_dependence(model, rows, 0, method="tree_walk"), [0, 4.2], atol=1e-12
    )


def test_the_default_grid_reaches_a_rare_value():
    x = column(*[0] * 99, 1)
    assert partial_dependence(one_round(x, x[:, 0]), x, 0).index.tolist() == [0, 1]


@pytest.mark.parametrize(("kind", "y"), MODELS)
@pytest.mark.parametrize("features", [["a"], ["b", "a"]])
def test_the_average_equals_scikit_learns_brute_method(kind, y, features):
    model = kind(**DEEP).fit(X, y)
    response = "decision_function" if hasattr(model, "classes_") else "auto"
    theirs = inspection.partial_dependence(
        model, X, features, method="brute", response_method=response, grid_resolution=5
    )
    grid = theirs["grid_values"] if len(features) == 2 else theirs["grid_values"][0]
    for k, expected in enumerate(theirs["average"]):
        of_class = k if len(theirs["average"]) > 1 else None
        ours = partial_dependence(model, X, features, grid, of_class=of_class)
        assert_allclose(ours, expected, atol=1e-12)
        assert ours.index.name == features[0]


@pytest.mark.parametrize("features", [["b"], ["a", "c"]])
def test_the_tree_walk_equals_scikit_learns_recursion(grower, features):
    settings = {**DEEP, "min_samples_leaf": 15}
    booster = ensemble.GradientBoostingRegressor(**settings).fit(X, Y)
    theirs = inspection.partial_dependence(
        booster, X, features, method="recursion", grid_resolution=7
    )
    grid = theirs["grid_values"] if len(features) == 2 else theirs["grid_values"][0]
    model = tb.LSBoost(grower=grower, **settings).fit(X, Y)
    ours = partial_dependence(model, X, features, grid, "tree_walk")
    assert_allclose(ours, theirs["average"][0] + Y.mean(), atol=1e-12)


@pytest.mark.parametrize(("kind", "y"), MODELS)
def test_stump_components_sum_to_the_score_and_trace_the_dependence(kind, y):
    model = kind(n_estimators=30, max_depth=1).fit(X, y)
    of_class = 2 if len(set(y)) == 3 else None
    for rounds in (0, 20):
        additive = additive_components(model, X, rounds, of_class=of_class)
        score = model.scores(X, rounds).reshape(len(X), -1)[:, -1]
        assert_allclose(
            additive.start + additive.components.sum(axis=1), score, atol=1e-12
        )
    curve = additive.curve("a")
    for method in ("average", "tree_walk"):
        dependence = partial_dependence(
            model, X, "a", curve.index, method, rounds=20, of_class=of_class
        )
        assert np.ptp((dependence - curve).to_numpy()) < 1e-12


def test_a_lone_tree_and_other_weak_learners():
    tree = tb.SimilarityTree(max_depth=2).fit(X, Y)
    assert relative_importance(tree).index[0] == "a"
    assert partial_dependence(tree, X, "a", [1]).item() == pytest.approx(
        tree.predict(X.assign(a=1)).mean()
    )
    lines = tb.GradientBoost(
        weak_learner=tb.OneColumnLeastSquares(), n_estimators=5
    ).fit(X, Y)
    assert partial_dependence(lines, X, "a", [1]).item() == pytest.approx(
        lines.predict(X.assign(a=1)).mean()
    )
    with pytest.raises(ValueError, match="needs trees"):
        relative_importance(lines)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda m: partial_dependence(m, X, "aa"), "Names include \\['a'\\]"),
        (lambda m: partial_dependence(m, X, 4), "from 0 to 3"),
        (lambda m: partial_dependence(m, X, ("a", "a")), "different columns"),
        (lambda m: partial_dependence(m, X, "a", [np.inf]), "finite"),
        (lambda m: partial_dependence(m, X, "a", method="brute"), "method"),
        (lambda m: partial_dependence(m, X, ("a", "b")), "of_class"),
        (lambda m: relative_importance(m, "percent"), "scale"),
        (lambda m: relative_importance(m, rounds=13), "rounds"),
        (lambda m: additive_components(m, X), "max_depth=1"),
    ],
)
def test_bad_requests(call, words):
    with pytest.raises(ValueError, match=words):
        call(tb.GradientBoostClassifier(**DEEP).fit(X, in_classes(Y, 3)))


def test_a_grid_may_be_unsorted_repeat_itself_and_sit_on_a_threshold():
    model = tb.LSBoost(**DEEP).fit(X, Y)
    first = model.trees_[0]
    name = X.columns[first.feature[0]]
    grid = [2.0, first.threshold[0], -9.0, 2.0, 0.5]
    expected = [model.predict(X.assign(**{name: value})).mean() for value in grid]
    assert_allclose(partial_dependence(model, X, name, grid), expected, atol=1e-12)


def test_predictors_used_counts_every_classs_tree():
    model = tb.GradientBoostClassifier(n_estimators=30).fit(X, in_classes(Y, 3))
    expected = [
        len({t.feature[0] for trees in model.trees_[:m] for t in trees})
        for m in range(31)
    ]
    assert tb.predictors_used(model).tolist() == expected
    assert tb.predictors_used(model, rounds=0).tolist() == [0]
