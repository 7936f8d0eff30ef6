"""The core by itself: `boost`, the record, the plain search, and the fast code beside it."""

from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.base import clone

import teachboost as tb
from teachboost import losses, numerics
from teachboost.boosting import boost
from teachboost.trees import Grower, Rules
from teachboost.trees.fast.packed import PackedTrees
from teachboost.trees.fast.split_search import FastGrower
from teachboost.trees.tree import NO_SPLIT, Split
from tests.engine.helpers import (
    awkward_table,
    every_split,
    in_classes,
    rows_of_nodes,
    tie_free,
)

seeds = st.integers(0, 10_000)
rules = st.builds(
    Rules,
    max_depth=st.sampled_from([1, 3, None]),
    max_leaf_nodes=st.sampled_from([None, 2, 5]),
    min_samples_leaf=st.integers(1, 3),
    min_child_weight=st.sampled_from([0, 0.3, 2]),
    reg_lambda=st.sampled_from([0, 0.5, 4]),
)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("sampled", [False, True])
@given(seeds, rules)
def test_the_fast_search_grows_the_plain_searchs_tree(weighted, sampled, seed, rules):
    X, r = awkward_table(seed)
    random = np.random.default_rng(seed)
    cover = random.uniform(0.01, 0.25, len(r)) if weighted else None
    rows = np.sort(random.permutation(len(r))[: len(r) // 2 + 1]) if sampled else None
    plain, fast = (
        kind(X, range(X.shape[1]), rules).by_similarity(r, cover, rows)
        for kind in (Grower, FastGrower)
    )
    assert fast.left == plain.left
    assert fast.splits == plain.splits
    assert_allclose(fast.gain, plain.gain, atol=1e-10)
    for leaf, members in plain.members.items():
        assert sorted(fast.members[leaf]) == sorted(members)


@given(seeds)
def test_packed_trees_route_as_single_trees_do(seed):
    X, y = awkward_table(seed)
    trees = [s.tree for s in boost(X, y, losses.SquaredError(), 4, 0.5, max_depth=3)]
    thresholds = np.concatenate([tree.threshold[~tree.is_leaf] for tree in trees])
    on_thresholds = np.random.default_rng(seed).choice([0, *thresholds], X.shape)
    rows = np.vstack([X, on_thresholds])
    packed = PackedTrees(trees)
    leaves = packed.leaves(np.ascontiguousarray(rows.T)) - packed.roots[:, None]
    for tree, found in zip(trees, leaves, strict=True):
        assert_array_equal(found, tree.apply(rows))
        for node, members in rows_of_nodes(tree, rows).items():
            assert (found[members] == node).all() or not tree.is_leaf[node]


FAMILIES = [
    (tb.LSBoost(), losses.SquaredError(), 0, {}),
    (tb.LADBoost(), losses.AbsoluteError(), 0, {}),
    (tb.HuberBoost(), losses.Huber(), 0, {}),
    (tb.GradientBoostClassifier(), losses.BinomialDeviance(), 2, {}),
    (tb.GradientBoostClassifier(), losses.MultinomialDeviance(), 3, {}),
    (tb.AdaBoost(), losses.Exponential(), 2, {"family": "adaboost"}),
    (
        tb.SimilarityBoostClassifier(gamma=1, min_child_weight=0),
        losses.BinomialDeviance(),
        2,
        {"family": "similarity", "reg_lambda": 1, "gamma": 1},
    ),
]


@pytest.mark.parametrize(("model", "loss", "n_classes", "settings"), FAMILIES)
def test_boost_and_the_estimators_agree(model, loss, n_classes, settings):
    X, y = tie_free(0, n=80)
    y = in_classes(y, n_classes) if n_classes else y
    model.set_params(n_estimators=6, learning_rate=0.3, max_depth=2)
    if hasattr(model, "grower"):
        model.set_params(grower="numpy")
    *_, last = boost(X, y, loss, 6, 0.3, 2, **settings)
    assert_allclose(last.after, model.fit(X, y).scores(X), atol=1e-12)
    assert_allclose(last.model.scores(X + 0.1, 4), model.scores(X + 0.1, 4), atol=1e-12)
    assert_allclose(tb.relative_importance(last.model), tb.relative_importance(model))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"X": [1.0, 2, 3]}, "must be a table"),
        ({"X": [[1.0], [np.inf], [3]]}, "infinity"),
        ({"y": [1, 2]}, "3 rows, and y has 2"),
        ({"y": [1, np.nan, 2]}, "y contains NaN"),
        ({"loss": "squared"}, "'loss' must be a Loss"),
        ({"loss": losses.BinomialDeviance()}, "each class from 0 to 1"),
        ({"learning_rate": 0}, "'learning_rate'"),
        ({"max_depth": 0}, "'max_depth'"),
        ({"family": "forest"}, "'family' must be"),
        ({"family": "adaboost"}, "must be a Exponential"),
    ],
)
def test_boost_refuses_a_bad_request_at_once(change, words):
    request = {"X": [[1.0], [2], [3]], "y": [1, 2, 4], "loss": losses.SquaredError()}
    with pytest.raises(ValueError, match=words):
        boost(**request | change)


def test_a_record_filled_by_hand_can_be_read():
    def stump(feature, values):
        return tb.Tree(
            splits=[Split(feature, 5.0), NO_SPLIT, NO_SPLIT],
            left=np.array([1, -1, -1]),
            value=np.array([0.0, *values]),
            n_rows=np.array([4, 2, 2]),
            cover=np.array([4.0, 2, 2]),
            gain=np.array([4.0 * values[1] ** 2, 0, 0]),
            depth=1,
            feature_names=["a", "b"],
        )

    model = tb.Ensemble(
        start=10.0,
        trees=[(stump(0, [-2, 2]),), (stump(1, [-1, 1]),)],
        weights=[0.5, 2.0],
        feature_names=["a", "b"],
        loss=losses.SquaredError(),
    )
    X = pd.DataFrame({"a": [0, 0, 5, 9], "b": [0, 9, 0, 9]})
    assert model.scores(X).tolist() == [7, 11, 9, 13]
    assert tb.relative_importance(model).to_dict() == {"a": 100, "b": 25}
    assert tb.predictors_used(model).tolist() == [0, 1, 2]
    for method in ("average", "tree_walk"):
        assert tb.partial_dependence(model, X, "b", method=method).tolist() == [8, 12]
    assert tb.additive_components(model, X).curve("a").tolist() == [-1, 1, 1]
    assert "a < 5?" in repr(tb.views.sketch(model.trees[0][0]))


@pytest.mark.parametrize(("model", "loss", "n_classes", "settings"), FAMILIES)
def test_every_step_lists_its_candidates_and_took_the_best(
    grower, model, loss, n_classes, settings
):
    X, y = tie_free(1, n=40)
    y = in_classes(y, n_classes) if n_classes else y
    model = clone(model).set_params(n_estimators=3, max_depth=2)
    if isinstance(model, tb.LSBoost):
        model.set_params(subsample=0.5)
    model.set_params(**{"grower": grower} if hasattr(model, "grower") else {"gamma": 0})
    for step in model.fit_steps(X, y):
        tree, own = (
            (step.tree[1], {"of_class": 1}) if n_classes == 3 else (step.tree, {})
        )
        for node in np.flatnonzero(~tree.is_leaf):
            found = step.candidates(node, **own).to_frame()
            assert len(found) == 4 * (tree.n_rows[node] - 1)
            assert found["gain"].max() == pytest.approx(tree.gain[node])
            chosen = found["threshold"] == tree.threshold[node]
            assert found["gain"][chosen].item() == pytest.approx(tree.gain[node])


def test_candidates_equal_the_definition_and_show_the_best():
    X, y = tie_free(0, n=30)
    step = next(boost(X, y, losses.AbsoluteError()))
    gains, _, thresholds = zip(*every_split(X, step.pseudo_residuals), strict=True)
    assert_allclose(step.candidates()["gain"], gains, atol=1e-12)
    assert_allclose(step.candidates()["threshold"], thresholds)
    assert "The best 12 of 116 candidates" in step.candidates()._repr_html_()
    samme = next(tb.AdaBoost().fit_steps(X, in_classes(y, 3)))
    assert samme.candidates()["gain"].max() == pytest.approx(samme.tree.gain[0])
    with pytest.raises(ValueError, match="grew no tree"):
        next(tb.steepest_descent(y)).candidates()


def test_a_splits_value_and_cover_are_in_its_leaves_terms(grower):
    X, y = tie_free(0, n=60)
    lad = next(tb.LADBoost(max_depth=2, grower=grower).fit_steps(X, 100 * y))
    ada = next(tb.AdaBoost(max_depth=2, grower=grower).fit_steps(X, y > 0))
    xgb = next(tb.SimilarityBoostClassifier(max_depth=2).fit_steps(X, y > 0))
    for step, cover in (lad, np.ones(60)), (ada, ada.weights), (xgb, xgb.cover):
        for node, rows in rows_of_nodes(step.tree, X).items():
            assert step.tree.cover[node] == pytest.approx(cover[rows].sum())
    for node, rows in rows_of_nodes(lad.tree, X).items():
        assert lad.tree.value[node] == pytest.approx(lad.tree.predict(X[rows]).mean())


@pytest.mark.parametrize(
    "name", [n for n in tb.__all__ if "Boost" in n] + ["SimilarityTree"]
)
def test_help_lists_every_parameter(name):
    kind = getattr(tb, name)
    for parameter, default in kind().get_params().items():
        assert f"\n{parameter} : " in kind.__doc__
        assert f"default {default!r}\n" in kind.__doc__
    assert {each.name for each in fields(kind)} == kind().get_params().keys()


@given(st.floats(-1e6, 1e6), st.sampled_from([np.tanh, np.sign, np.cbrt, np.arcsinh]))
def test_the_root_finder_equals_scipys(root, shape):
    def slope(x):
        return float(shape(x - root))

    expected = brentq(slope, -2e6, 2e6, xtol=1e-12, maxiter=1000)
    assert numerics.downhill_to_zero_slope(slope) == pytest.approx(
        expected, 1e-12, 1e-9
    )


def test_the_sigmoid_equals_scipys():
    score = np.linspace(-700, 800, 3001)
    assert_allclose(numerics.sigmoid(score), expit(score), rtol=1e-15)
