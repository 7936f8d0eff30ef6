import itertools

import numpy as np
import pytest
import xgboost
from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier

import teachboost as tb
from tests.engine.helpers import in_classes, tie_free

SHAPES = [
    {"max_depth": 1},
    {"max_depth": 3, "min_samples_leaf": 15},
    {"max_depth": None, "max_leaf_nodes": 6, "min_samples_leaf": 15},
]


def assert_stages_equal(ours, theirs, atol):
    for own, other in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(own, other.reshape(own.shape), rtol=0, atol=atol)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(3))
def test_lsboost_equals_scikit_learn(grower, shape, seed):
    X, y = tie_free(seed)
    X_new = tie_free(99)[0]
    ours = tb.LSBoost(n_estimators=25, grower=grower, **shape).fit(X, y)
    theirs = ensemble.GradientBoostingRegressor(n_estimators=25, **shape).fit(X, y)
    assert_stages_equal(ours.staged_predict(X_new), theirs.staged_predict(X_new), 1e-12)
    np.testing.assert_allclose(
        2 * ours.train_loss_[1:], theirs.train_score_, atol=1e-12
    )
    np.testing.assert_allclose(
        ours.feature_importances_, theirs.feature_importances_, atol=1e-12
    )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("loss", "their_loss", "n_classes"),
    [
        ("deviance", "log_loss", 2),
        ("exponential", "exponential", 2),
        ("deviance", "log_loss", 3),
        ("deviance", "log_loss", 5),
    ],
)
def test_classifier_equals_scikit_learn(grower, shape, loss, their_loss, n_classes):
    X, y = tie_free(1, n=600)
    y = in_classes(y**3 + X[:, 3], n_classes)
    X, y = (
        X[y + np.arange(600) % 7 > 1],
        y[y + np.arange(600) % 7 > 1],
    )  # unequal shares
    ours = tb.GradientBoostClassifier(
        loss, n_estimators=10, grower=grower, **shape
    ).fit(X, y)
    theirs = ensemble.GradientBoostingClassifier(
        loss=their_loss, n_estimators=10, random_state=0, **shape
    ).fit(X, y)
    assert_stages_equal(
        ours.staged_decision_function(X), theirs.staged_decision_function(X), 1e-8
    )
    assert_stages_equal(
        ours.staged_predict_proba(X), theirs.staged_predict_proba(X), 1e-8
    )
    assert_stages_equal(ours.staged_predict(X), theirs.staged_predict(X), 0)


@pytest.mark.parametrize("rate", [1.0, 0.5])
@pytest.mark.parametrize(
    ("grower", "n_classes"),
    [("numpy", 2), ("sklearn", 2), ("sklearn", 3), ("sklearn", 4)],
)
def test_adaboost_equals_scikit_learn(grower, n_classes, rate):
    X, y = tie_free(2)
    y = in_classes(y, n_classes)
    ours = tb.AdaBoost(
        n_estimators=20, learning_rate=rate, min_samples_leaf=20, grower=grower
    )
    errors = [step.error for step in ours.fit_steps(X, y)]
    theirs = ensemble.AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=1, min_samples_leaf=20),
        n_estimators=20,
        learning_rate=rate,
        random_state=0,
    ).fit(X, y)
    np.testing.assert_allclose(errors, theirs.estimator_errors_, rtol=0, atol=1e-8)
    np.testing.assert_allclose(
        2 * ours.tree_weights_, theirs.estimator_weights_, rtol=0, atol=1e-8
    )
    assert_stages_equal(ours.staged_predict(X), theirs.staged_predict(X), 0)


def has_a_tie(model, X, y):
    growth = next(model.fit_steps(X, y)).growth
    for node in np.flatnonzero(~growth.grown.is_leaf):
        gains = growth.candidates(node).query("allowed")["gain"]
        if (gains > gains.max() - 1e-9).sum() > 1:
            return True
    return False


@pytest.mark.parametrize(
    ("reg_lambda", "gamma", "max_depth", "min_child_weight"),
    list(itertools.product([0, 1, 10], [0, 1.5, 6], [1, 2, 4], [3, 12])),
)
@pytest.mark.parametrize("classify", [False, True])
def test_similarity_equals_xgboost(
    classify, reg_lambda, gamma, max_depth, min_child_weight
):
    shared = {
        "n_estimators": 4,
        "reg_lambda": reg_lambda,
        "gamma": gamma,
        "max_depth": max_depth,
        "min_child_weight": min_child_weight,
        "base_score": 0.43,
    }
    ours, theirs = tb.SimilarityBoostRegressor, xgboost.XGBRegressor
    if classify:
        ours, theirs = tb.SimilarityBoostClassifier, xgboost.XGBClassifier
    # Two classes give only two residuals in round 1, so even these samples can tie.
    samples = (tie_free(seed, n=500) for seed in range(20))
    samples = ((X, y > 0 if classify else y) for X, y in samples)
    X, y = next(rows for rows in samples if not has_a_tie(ours(**shared), *rows))
    theirs = theirs(tree_method="exact", n_jobs=1, **shared).fit(X, y)
    np.testing.assert_allclose(
        ours(**shared).fit(X, y).scores(X),
        theirs.predict(X, output_margin=True),
        atol=2e-6,
    )


def huber_by_the_definition(x, y, alpha, rounds, rate):
    F = np.full(len(y), np.median(y))
    for _ in range(rounds):
        r = y - F
        delta = np.quantile(abs(r), alpha)
        g = np.array([v if abs(v) <= delta else delta * np.sign(v) for v in r])
        cut = min(
            np.sort(x)[1:],
            key=lambda t: sum(len(s) * s.var() for s in (g[x < t], g[x >= t])),
        )
        for leaf in (x < cut, x >= cut):
            m = np.median(r[leaf])
            F[leaf] += rate * (
                m + np.mean([np.sign(d) * min(delta, abs(d)) for d in r[leaf] - m])
            )
    return F


@pytest.mark.parametrize("alpha", [0.5, 0.9, 1.0])
def test_huber_equals_its_definition(grower, alpha):
    random = np.random.default_rng(0)
    x = random.uniform(0, 6, 80)
    y = np.sin(x) + 0.3 * random.standard_t(2, 80)
    model = tb.HuberBoost(
        alpha=alpha, n_estimators=15, learning_rate=0.3, grower=grower
    )
    np.testing.assert_allclose(
        model.fit(x[:, None], y).predict(x[:, None]),
        huber_by_the_definition(x, y, alpha, 15, 0.3),
        rtol=0,
        atol=1e-12,
    )


def test_scikit_learn_starts_at_the_midpoint_and_takes_the_lower_median_in_leaves():
    X, y = [[0], [0], [1], [1]], [0, 1, 100, 101]
    theirs = ensemble.GradientBoostingRegressor(
        loss="absolute_error", n_estimators=1, learning_rate=1
    ).fit(X, y)
    assert theirs.init_.predict(X)[0] == tb.LADBoost().fit(X, y).init_ == 50.5
    assert theirs.predict(X).tolist() == [0, 0, 100, 100]
