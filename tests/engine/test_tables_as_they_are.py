"""Labels, gaps, weights and bins, against the libraries and against their definitions."""

import tracemalloc

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit
from sklearn.neighbors import KNeighborsRegressor

import teachboost as tb
from teachboost import inputs, losses, numerics, views
from teachboost.boosting import boost
from teachboost.trees import Grower, Rules
from teachboost.trees.fast.packed import PackedTrees
from teachboost.trees.fast.split_search import FastGrower
from teachboost.trees.tree import Split
from tests.engine.helpers import column, in_classes, messy_table, one_round, tie_free

seeds = st.integers(0, 10_000)
ROUNDS = {"n_estimators": 8, "learning_rate": 0.3}


def with_gaps(seed, n=400):
    """Gaps that say something about y, in numbers that float32 holds exactly."""
    X, y = tie_free(seed, n)
    is_gap = np.random.default_rng(seed).random(X.shape) < [0.1, 0.3, 0, 0.2]
    return np.where(is_gap, np.nan, X), y + is_gap[:, 1]


@pytest.mark.parametrize("seed", range(3))
def test_gaps_equal_lightgbm_and_scikit_learn(grower, seed):
    X, y = with_gaps(seed, n=240)  # so that each value has a bin of its own
    shape = {"max_leaf_nodes": 5, "min_samples_leaf": 12}
    ours = tb.LSBoost(**ROUNDS, **shape, grower=grower).fit(X, y)
    hist = HistGradientBoostingRegressor(max_iter=8, learning_rate=0.3, **shape)
    light = lightgbm.LGBMRegressor(
        **ROUNDS, num_leaves=5, min_child_samples=12, min_data_in_bin=1, verbose=-1
    )
    for theirs in (hist, light):
        assert_allclose(ours.predict(X), theirs.fit(X, y).predict(X), atol=1e-6)
    # Column 2 had no gaps, and scikit-learn too then follows the larger side.
    X[:, 2] = np.nan
    stumps = tb.LSBoost(n_estimators=60, grower=grower).fit(*with_gaps(seed, 240))
    hist.set_params(
        max_iter=60, learning_rate=0.1, max_leaf_nodes=2, min_samples_leaf=1
    )
    assert_allclose(
        stumps.predict(X), hist.fit(*with_gaps(seed, 240)).predict(X), atol=1e-6
    )


@pytest.mark.parametrize("method", ["exact", "hist"])
@pytest.mark.parametrize("classify", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_gaps_and_weights_equal_xgboost(method, classify, seed):
    X, y = with_gaps(seed)
    weights = np.random.default_rng(seed).uniform(0.5, 2, len(y)).astype(np.float32)
    shared = {**ROUNDS, "max_depth": 3, "min_child_weight": 5, "base_score": 0.4}
    ours, theirs = tb.SimilarityBoostRegressor, xgboost.XGBRegressor
    if classify:
        ours, theirs, y = tb.SimilarityBoostClassifier, xgboost.XGBClassifier, y > 0.5
    theirs = theirs(tree_method=method, max_bin=4096, n_jobs=1, **shared)
    expected = theirs.fit(X, y, sample_weight=weights).predict(X, output_margin=True)
    assert_allclose(ours(**shared).fit(X, y, weights).scores(X), expected, atol=3e-6)


@pytest.mark.parametrize("seed", range(3))
def test_labels_equal_xgboost(grower, seed):
    X, y = messy_table(seed, 400)
    X = X.drop(columns="paid").astype({"colour": "category", "size": "category"})
    shared = {**ROUNDS, "max_depth": 3}
    theirs = xgboost.XGBRegressor(
        **shared, enable_categorical=True, max_cat_to_onehot=1000, max_bin=4096,
        reg_lambda=0, min_child_weight=10, base_score=y.mean(), n_jobs=1,
    )  # fmt: skip
    ours = tb.LSBoost(**shared, min_samples_leaf=10, grower=grower).fit(X, y)
    assert_allclose(ours.predict(X), theirs.fit(X, y).predict(X), atol=3e-6)


@given(seeds, st.sampled_from([None, 2, 5]), st.booleans(), st.sampled_from([0, 2]))
def test_the_fast_code_agrees_with_the_plain_on_messy_tables(
    seed, bins, weighted, penalty
):
    frame, r = messy_table(seed, 5 + seed % 90, n_colours=2 + seed % 50)
    names = inputs.features_of(
        frame[["age", "size", "paid"]] if len(frame) < 60 else frame
    )
    X = inputs.as_matrix(frame[list(names)], names)
    weights = np.random.default_rng(seed).uniform(0.1, 3, len(r)) if weighted else None
    rules = Rules(max_depth=3, max_bins=bins, reg_lambda=penalty)
    growers = [kind(X, names, rules, weights) for kind in (Grower, FastGrower)]
    plain, fast = (grower.by_least_squares(r, None) for grower in growers)
    assert fast.splits == plain.splits

    tree = plain.tree_with_leaves(dict.fromkeys(plain.members, 0.0))
    grown_in = growers[0].leaf_of_each_row(plain, tree)
    strange = np.where(np.random.default_rng(seed).random(X.shape) < 0.3, np.nan, X)
    for rows in (X, strange, np.full_like(X, inputs.UNSEEN)):
        leaves = np.empty(len(X), int)
        for node, reached in tree.route(rows):
            leaves[reached] = node
        assert_array_equal(PackedTrees([tree]).leaves(rows.T.copy())[0], leaves)
        assert rows is not X or (leaves == grown_in).all()


@given(seeds, st.sampled_from([None, 4]), st.sampled_from([3, 40, 150]))
def test_scikit_learns_splits_attain_the_best_gain(seed, max_bins, n_colours):
    X, y = messy_table(seed, 300, n_colours)
    model = tb.LSBoost(max_depth=2, max_bins=max_bins, subsample=0.5 + seed % 2 / 2)
    step = next(model.fit_steps(X, y, np.random.default_rng(seed).uniform(1, 2, 300)))
    assert_array_equal(step.leaves, step.tree.apply(X))
    assert step.tree.gain[2] == pytest.approx(step.candidates(2)["gain"].max())


SIX = pd.DataFrame(
    {
        "height": [1.6, 1.6, 1.5, 1.8, np.nan, 1.4],
        "colour": ["blue", "green", "blue", "red", "green", "blue"],
        "sporty": ["yes", "no", "no", "yes", "yes", "no"],
    }
)


def test_a_split_asks_about_a_label_and_an_unseen_one_answers_no(grower):
    model = one_round(SIX, 10.0 * (SIX["colour"] == "blue"), grower=grower)
    assert "colour is blue?" in repr(views.sketch(model.trees_[0]))
    new = SIX[:3].assign(colour=["blue", "red", "mauve"])
    assert model.predict(new).tolist() == [10, 0, 0]
    assert model.predict([[1.0, "blue", "no"]]).tolist() == [10]
    assert tb.relative_importance(model).to_dict() == {
        "colour": 100,
        "height": 0,
        "sporty": 0,
    }
    dependence = tb.partial_dependence(model, SIX, "colour")
    assert dependence.to_dict() == {"blue": 10, "green": 0, "red": 0}


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_any_kind_of_label_column_in_training_or_later(dtype):
    y = [5, 1, 4, 9, 0, 3]
    expected = tb.LSBoost(grower="numpy").fit(SIX, y).predict(SIX)
    other = SIX.astype({"colour": dtype, "sporty": dtype, "height": "Float64"})
    assert_array_equal(tb.LSBoost(grower="numpy").fit(other, y).predict(SIX), expected)
    assert_array_equal(
        tb.LSBoost(grower="numpy").fit(SIX, y).predict(other[::-1]), expected[::-1]
    )


def test_booleans_and_categories_of_numbers_are_labels():
    X = pd.DataFrame({"paid": [True, False] * 3, "code": pd.Categorical([1, 2, 3] * 2)})
    for y, asked in (X["paid"], "paid is True?"), (X["code"] == 2, "code is 2?"):
        model = one_round(X, y * 1.0)
        assert asked in repr(views.sketch(model.trees_[0]))
        assert_allclose(model.predict(X.astype(float)), y, atol=1e-15)


def test_a_column_of_the_wrong_kind_is_named():
    model = tb.LSBoost(n_estimators=1).fit(SIX, range(6))
    with pytest.raises(ValueError, match="'colour' has 0, unlike its labels"):
        model.predict(SIX.assign(colour=range(6)))
    with pytest.raises(ValueError, match="'height' must hold numbers"):
        model.predict(SIX.assign(height="tall"))
    for needs_numbers in (
        tb.OneColumnLeastSquares(),
        tb.GradientBoost(weak_learner=LinearRegression()),
    ):
        with pytest.raises(ValueError, match="'colour', 'sporty'.*make_encoder"):
            needs_numbers.fit(SIX, range(6))


def test_a_tree_can_hold_a_set_of_labels():
    tree = one_round(SIX, 10.0 * (SIX["colour"] == "blue")).trees_[0]
    tree.splits[0] = Split(1, np.nan, labels=frozenset([0, 2]))
    model = tb.Ensemble(
        0.0, [(tree,)], [1.0], tree.feature_names, losses.SquaredError()
    )
    assert "colour is blue or red?" in repr(views.sketch(tree))
    assert (
        model.scores(SIX).tolist() == tree.predict(SIX).tolist() == [5, -5, 5, 5, -5, 5]
    )


@pytest.mark.parametrize(
    ("y", "drawn"),
    [
        ([0, 0, 9, 9, 0], "x < 2.5?, gaps go left"),
        ([0, 0, 9, 9, 9], "x < 2.5?, gaps go right"),
        ([0, 0, 0, 0, 9], "x is a gap?, 5 rows\n"),
    ],
)
def test_a_split_learns_where_gaps_go_and_says_so(y, drawn):
    X = column(1, 2, 3, 4, np.nan)
    model = one_round(X, y, grower="numpy")
    assert_allclose(model.predict(X), y, atol=1e-14)
    assert drawn in repr(views.sketch(model.trees_[0]))


@pytest.mark.parametrize(
    ("weights", "expected"), [([2, 1], 0), ([1, 2], 9), ([1, 1], 9)]
)
def test_a_gap_that_a_node_never_saw_goes_with_the_heavier_side(
    grower, weights, expected
):
    model = tb.LSBoost(n_estimators=1, learning_rate=1, grower=grower)
    model.fit(column(1, 2), [0, 9], weights)
    assert model.predict([[np.nan]]) == pytest.approx(expected)


def test_an_identifier_is_refused_by_name():
    X = pd.DataFrame({"x": range(30), "name": [f"case {n}" for n in range(30)]})
    with pytest.raises(ValueError, match="'name' has 30 labels.*identifier"):
        tb.LSBoost().fit(X, X["x"])


def test_a_thousand_labels_take_little_memory(grower):
    n, random = 20_000, np.random.default_rng(0)
    codes = random.integers(0, 1000, n)
    X = pd.DataFrame(
        {"town": pd.Series(codes).astype(str).mask(random.random(n) < 0.2)}
    )
    model = tb.LSBoost(n_estimators=2, max_depth=2, subsample=0.9, grower=grower)
    tracemalloc.start()
    model.fit(X, 100.0 * (X["town"] == "777")).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 * 8 * n
    assert "town is 777?" in repr(views.sketch(model.trees_[0]))


class Poisson(tb.Loss):
    def value(self, y, score):
        return np.exp(score) - y * score

    def pseudo_residuals(self, y, score):
        return y - np.exp(score)


class PoissonWithFormulas(Poisson):
    def start(self, y):
        return np.log(y.mean())

    def leaf_value(self, y, score):
        return np.log(y.sum() / np.exp(score).sum())


@pytest.mark.parametrize(
    ("model", "n_classes"),
    [
        (tb.LSBoost(max_depth=2), 0),
        (tb.LSBoost(max_depth=2, max_bins=6), 0),
        (tb.LADBoost(), 0),
        (tb.HuberBoost(), 0),
        (tb.GradientBoost(Poisson()), 0),
        (tb.GradientBoost(PoissonWithFormulas()), 0),
        (tb.GradientBoostClassifier(), 2),
        (tb.GradientBoostClassifier("exponential"), 2),
        (tb.GradientBoostClassifier(), 3),
        (tb.AdaBoost(), 2),
        (tb.SimilarityBoostRegressor(max_depth=3, reg_lambda=0, gamma=1), 0),
        (tb.SimilarityBoostClassifier(max_depth=3), 2),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_weight_repeats_a_row_and_zero_drops_it(grower, model, n_classes, seed):
    X, y = messy_table(seed, 80)
    y = in_classes(y, n_classes) if n_classes else np.exp(y / 3)
    weights = np.random.default_rng(seed).integers(0, 4, len(y))
    repeated = np.arange(len(y)).repeat(weights)
    model = clone(model).set_params(n_estimators=6)
    model.set_params(**{"grower": grower} if hasattr(model, "grower") else {})
    ours, theirs = (
        model.fit(X, y, weights),
        clone(model).fit(X.iloc[repeated], y[repeated]),
    )
    for read in (
        lambda m: m.scores(X),
        lambda m: m.train_loss_,
        lambda m: m.feature_importances_,
        lambda m: tb.partial_dependence(m, X, "age", method="tree_walk"),
    ):
        assert_allclose(read(ours), read(theirs), atol=1e-9)


@given(seeds, st.sampled_from([0.1, 0.5, 0.9, 1.0]))
def test_weighted_quantiles_equal_numpys_of_the_repeated_values(seed, share):
    random = np.random.default_rng(seed)
    values, copies = random.normal(size=7).round(seed % 2), random.integers(1, 4, 7)
    expected = np.quantile(values.repeat(copies), [share, 0.5])
    assert numerics.quantile(values, share, 1.0 * copies) == pytest.approx(expected[0])
    assert numerics.median(values, copies / 7) == pytest.approx(expected[1])


def test_weights_reach_weak_learners_the_core_and_cross_validation():
    X, y = tie_free(0, 60)
    weights, folds = np.random.default_rng(0).integers(0, 4, 60), np.arange(60) % 3
    rows = np.arange(60).repeat(weights)
    lines = tb.GradientBoost(weak_learner=tb.OneColumnLeastSquares(), learning_rate=1)
    expected = LinearRegression().fit(X, y, weights).predict(X)
    assert_allclose(lines.fit(X, y, weights).predict(X), expected, atol=1e-6)
    with pytest.raises(ValueError, match="does not take sample_weight"):
        tb.GradientBoost(weak_learner=KNeighborsRegressor()).fit(X, y, weights)

    model = tb.LSBoost(n_estimators=40, learning_rate=1, grower="numpy")
    *_, last = boost(X, y, losses.SquaredError(), 40, 1, sample_weight=weights)
    assert_allclose(last.model.scores(X), model.fit(X[rows], y[rows]).predict(X))
    ours = tb.cross_validate_rounds(
        model, X, y, PredefinedSplit(folds), sample_weight=weights
    )
    theirs = tb.cross_validate_rounds(
        model, X[rows], y[rows], PredefinedSplit(folds[rows])
    )
    assert_allclose(ours.losses, theirs.losses)
    kept = weights > 0
    ours = tb.cross_validate_rounds(model, X, y, 3, sample_weight=kept)
    assert_allclose(
        ours.losses, tb.cross_validate_rounds(model, X[kept], y[kept], 3).losses
    )


@pytest.mark.parametrize("weights", [[1, -1, 1], [1, np.nan, 1], [1, 1], [0, 0, 0]])
def test_bad_weights_are_named(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        tb.LSBoost().fit(column(1, 2, 3), [1, 2, 3], weights)


def test_bins_keep_thresholds_at_their_quantile_edges(grower):
    X, y = tie_free(0, 200)
    model = tb.LSBoost(max_depth=3, max_bins=4, grower=grower).fit(X, y)
    edges = np.quantile(X, [0.25, 0.5, 0.75], axis=0, method="midpoint")
    for tree in model.trees_:
        for node in np.flatnonzero(~tree.is_leaf):
            assert np.isclose(tree.threshold[node], edges[:, tree.feature[node]]).any()
    theirs = HistGradientBoostingRegressor(max_bins=4, max_depth=3, min_samples_leaf=1)
    assert_allclose(model.predict(X), theirs.fit(X, y).predict(X), atol=1e-6)
    every, enough = (
        tb.LSBoost(max_bins=n, grower=grower).fit(X, y) for n in (None, 200)
    )
    assert_allclose(every.predict(X + 0.01), enough.predict(X + 0.01))


def test_similarity_boosters_subsample_and_stop_early():
    X, y = tie_free(0)
    step = next(tb.SimilarityBoostRegressor(subsample=0.5, max_depth=2).fit_steps(X, y))
    alone = tb.SimilarityTree(max_depth=2).fit(
        X[step.sample], (y - y.mean())[step.sample]
    )
    assert len(step.sample) == 150
    assert_allclose(step.after, y.mean() + 0.3 * alone.predict(X))
    assert step.growth.candidates()["gain"].max() == pytest.approx(step.tree.gain[0])
    model = tb.SimilarityBoostClassifier(n_iter_no_change=5).fit(X, y > 0)
    assert 0 < model.n_estimators_ == model.validation_loss_.argmin() < 95
