import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit

import teachboost as tb
from teachboost import losses, numerics
from teachboost.boosting.adaboost import gini
from tests.engine.helpers import (
    awkward_table,
    every_split,
    in_classes,
    rows_of_nodes,
    tie_free,
)

seeds = st.integers(0, 10_000)
growers = st.sampled_from(["sklearn", "numpy"])


@pytest.mark.parametrize(
    "loss",
    [
        losses.SquaredError(),
        losses.AbsoluteError(),
        losses.Huber(delta=0.7),
        losses.BinomialDeviance(),
        losses.Exponential(),
        losses.MultinomialDeviance(),
        losses.MulticlassExponential(),
    ],
)
def test_derivatives_match_finite_differences(loss):
    random = np.random.default_rng(0)
    is_multiclass = type(loss).__name__.startswith("Multi")
    y = random.integers(0, 3 if is_multiclass else 2, 200).astype(float)
    score = 2 * random.normal(size=(200, 3) if is_multiclass else 200)
    for k, nudge in enumerate(1e-6 * np.eye(3) if is_multiclass else [1e-6]):
        slope = (loss.value(y, score + nudge) - loss.value(y, score - nudge)) / 2e-6
        assert_allclose(
            loss.pseudo_residuals(y, score).reshape(200, -1)[:, k], -slope, 1e-6, 1e-8
        )
    if isinstance(loss, losses.TwoClassLoss):
        change = loss.pseudo_residuals(y, score - 1e-6) - loss.pseudo_residuals(
            y, score + 1e-6
        )
        assert_allclose(loss.curvature(y, score), change / 2e-6, 1e-6, 1e-8)


@given(seeds, growers, st.integers(1, 4), st.sampled_from([1.0, 0.7]))
def test_each_split_attains_the_best_gain(seed, grower, min_rows, subsample):
    X, y = awkward_table(seed)
    model = tb.LSBoost(
        n_estimators=3,
        max_depth=3,
        min_samples_leaf=min_rows,
        subsample=subsample,
        grower=grower,
    )
    for step in model.fit_steps(X, y):
        tree, r = step.tree, step.pseudo_residuals
        depth = {0: 0}
        for node, rows in rows_of_nodes(tree, X, step.sample).items():
            splits = list(every_split(X[rows], r[rows], min_rows=min_rows))
            assert tree.n_rows[node] == len(rows)
            assert tree.value[node] == pytest.approx(r[rows].mean())
            if tree.is_leaf[node]:
                assert depth[node] == 3 or not splits or np.ptp(r[rows]) < 1e-7
                continue
            depth[tree.left[node]] = depth[tree.right[node]] = depth[node] + 1
            best = max(splits)[0]
            assert tree.gain[node] == pytest.approx(best, abs=1e-10)
            ties = [(j, t) for gain, j, t in splits if gain > best - 1e-13]
            chosen = tree.feature[node], tree.threshold[node]
            assert chosen in (ties[:1] if grower == "numpy" else ties)


@given(seeds, st.sampled_from([0, 0.5, 4]), st.sampled_from([0, 0.6, 2]), st.booleans())
def test_similarity_search_matches_brute_force(seed, reg_lambda, min_cover, weighted):
    X, r = awkward_table(seed)
    h = np.random.default_rng(seed).uniform(0.01, 0.25, len(r)) if weighted else None
    model = tb.SimilarityTree(
        max_depth=None, reg_lambda=reg_lambda, min_child_weight=min_cover
    )
    tree = model.fit(X, r, cover=h).tree_
    for node, rows in rows_of_nodes(tree, X).items():
        cover = h[rows] if weighted else None
        splits = list(every_split(X[rows], r[rows], cover, reg_lambda, 1, min_cover))
        table = model.candidates(node).query("allowed")
        assert_allclose(table["gain"], [gain for gain, *_ in splits], atol=1e-9)
        if tree.is_leaf[node]:
            assert not splits or max(splits)[0] < 1e-9
        else:
            assert tree.gain[node] == pytest.approx(max(splits)[0], abs=1e-9)
            first = next(
                (j, t) for gain, j, t in splits if gain > max(splits)[0] - 1e-11
            )
            assert (tree.feature[node], tree.threshold[node]) == first


@given(seeds, growers)
def test_adaboosts_stump_has_the_least_weighted_gini(seed, grower):
    X, y = tie_free(seed, n=30)
    y = in_classes(y, 2)
    for step in tb.AdaBoost(n_estimators=4, grower=grower).fit_steps(X, y):

        def impurity(rows, w=step.weights):
            return w[rows].sum() * gini(np.bincount(y[rows], w[rows], 2))

        falls = [
            impurity(y >= 0) - impurity(X[:, j] < t) - impurity(X[:, j] >= t)
            for _, j, t in every_split(X, X[:, 0])
        ]
        assert step.tree.gain[0] == pytest.approx(max(falls))


@pytest.mark.parametrize("rate", [1.0, 0.3])
@pytest.mark.parametrize("seed", range(5))
def test_adaboosts_weights_are_the_exponential_loss(grower, seed, rate):
    X, y = tb.datasets.make_nested_spheres(80, 3, random_state=seed)
    for step in tb.AdaBoost(
        n_estimators=15, learning_rate=rate, grower=grower
    ).fit_steps(X, y):
        loss = np.exp(-(2 * y - 1) * step.after)
        assert_allclose(step.new_weights, loss / loss.sum())
        best = losses.Exponential().line_search(y, step.before, step.tree.predict(X))
        assert step.say == pytest.approx(best)


@pytest.mark.parametrize(
    ("model", "n_classes"),
    [
        (tb.LSBoost(max_leaf_nodes=5, min_samples_leaf=12), 0),
        (tb.HuberBoost(), 0),
        (tb.GradientBoostClassifier(), 2),
        (tb.GradientBoostClassifier(), 3),
        (tb.AdaBoost(), 2),
        (tb.SimilarityBoostRegressor(max_depth=3, min_child_weight=10), 0),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_row_order_and_column_scale_change_nothing(grower, model, n_classes, seed):
    X, y = tie_free(seed)
    y = in_classes(y, n_classes) if n_classes else y
    model.set_params(
        n_estimators=10, **{"grower": grower} if hasattr(model, "grower") else {}
    )
    expected = model.fit(X, y).scores(X)
    order = np.random.default_rng(seed).permutation(len(y))
    assert_allclose(model.fit(X[order], y[order]).scores(X), expected, atol=1e-10)
    stretched = X * [1e-12, 3, 1e15, 1] + [0, 1e3, 0, 0]
    assert_allclose(model.fit(stretched, y).scores(stretched), expected, atol=1e-10)


@pytest.mark.parametrize("scale", [1e-30, 1e-7, 1e12])
@pytest.mark.parametrize("kind", [tb.LSBoost, tb.HuberBoost])
def test_rescaling_y_only_rescales_the_fit(grower, kind, scale):
    X, y = tie_free(0)
    model = kind(n_estimators=10, max_depth=3, min_samples_leaf=10, grower=grower)
    assert_allclose(
        model.fit(X, y * scale).predict(X) / scale, model.fit(X, y).predict(X)
    )


def by_value_and_gradient_alone(loss):
    methods = {
        name: staticmethod(getattr(loss, name))
        for name in ("value", "pseudo_residuals")
    }
    return type("Plain", (tb.Loss,), methods)()


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_a_loss_with_no_formulas_gets_the_same_fit(grower, scale):
    X, y = tie_free(0)
    settings = {"n_estimators": 8, "max_depth": 2, "grower": grower}
    plain = tb.GradientBoost(
        by_value_and_gradient_alone(losses.SquaredError()), **settings
    )
    expected = tb.LSBoost(**settings).fit(X, y * scale).predict(X)
    assert_allclose(plain.fit(X, y * scale).predict(X), expected, atol=1e-10 * scale)


def test_numerical_starts():
    class Poisson(tb.Loss):
        def value(self, y, score):
            return np.exp(score) - y * score

        def pseudo_residuals(self, y, score):
            return y - np.exp(score)

    assert Poisson().start(np.array([2000.0, 4000, 9000])) == pytest.approx(
        np.log(5000)
    )
    absolute = by_value_and_gradient_alone(losses.AbsoluteError())
    assert absolute.leaf_value(np.array([1.0, 7, 100]), np.zeros(3)) == pytest.approx(7)
    deviance = by_value_and_gradient_alone(losses.BinomialDeviance())
    assert expit(deviance.start(np.array([0.0, 1, 1, 1]))) == pytest.approx(0.75)
    assert 10 < deviance.leaf_value(np.ones(3), np.zeros(3)) < 100  # no minimum exists


@given(seeds, st.sampled_from([0.01, 0.5, 0.8, 0.9, 1.0]))
def test_quantiles_equal_numpys(seed, share):
    values = awkward_table(seed)[1]
    assert numerics.quantile(values, share) == pytest.approx(
        np.quantile(values, share), abs=1e-14
    )
    assert numerics.median(values) == np.median(values)
