"""Importance and dependence speak of the user's own columns."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

import teachboost as tb
from teachboost import views
from teachboost.datasets.preparation import make_encoder
from tests.engine.helpers import in_classes, messy_table, tie_free

X, Y = messy_table(0, 200)
X = X.rename(columns={"dose": "size_M"})  # the very name that encoding makes of "size"
BOOSTER = tb.LSBoost(n_estimators=30, max_depth=2, grower="numpy")
MODELS = {
    "as it is": BOOSTER,
    "our encoder": make_pipeline(
        make_encoder().set_params(verbose_feature_names_out=True), BOOSTER
    ),
    "nested": make_pipeline(
        make_column_transformer(
            (OneHotEncoder(drop="first", sparse_output=False), ["colour"]),
            (OrdinalEncoder(), [3]),
            (
                make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()),
                ["age"],
            ),
            remainder="passthrough",
        ),
        SelectKBest(f_regression, k=8),
        BOOSTER,
    ),
}


@pytest.fixture(params=MODELS)
def model(request):
    return clone(MODELS[request.param]).fit(X, Y)


@pytest.mark.parametrize("name", X.columns)
def test_dependence_equals_its_definition(model, name):
    curve = tb.partial_dependence(model, X, name)
    assert curve.index.name == name
    assert len(curve) == X[name].nunique() or X[name].dtype == float
    expected = [model.predict(X.assign(**{name: v})).mean() for v in curve.index]
    assert_allclose(curve, expected)
    views.plot_dependence(curve, X[name]).figure.draw_without_rendering()


def test_a_pair_of_a_label_and_a_number_with_a_gap(model):
    grid = ["S", "L"], [-1, np.nan, 1]
    table = tb.partial_dependence(model, X, ("size", "age"), grid)
    expected = [
        [model.predict(X.assign(size=s, age=a)).mean() for a in grid[1]]
        for s in grid[0]
    ]
    assert_allclose(table, expected)
    ax = views.plot_dependence_map(tb.partial_dependence(model, X, ("size", "age")))
    assert [label.get_text() for label in ax.get_xticklabels()] == ["L", "M", "S"]


@pytest.mark.parametrize("name", X.columns)
def test_importance_goes_to_the_column_that_the_target_needs(model, name):
    y = X[name].isna() if name == "age" else X[name] == X[name].dropna().iloc[0]
    y = X[name] > 0 if name == "size_M" else y
    importance = tb.relative_importance(model.fit(X, y + Y / 100), "sum")
    assert sorted(importance.index) == sorted(X.columns)
    assert importance[name] > 95
    assert tb.predictors_used(model).iloc[-1] == (importance > 0).sum()


def test_stump_components_and_the_tree_walk(model):
    model.set_params(
        **{key: 1 for key in model.get_params() if key.endswith("max_depth")}
    )
    additive = tb.additive_components(model.fit(X, Y), X)
    assert list(additive.components) == list(X)
    assert_allclose(additive.start + additive.components.sum(axis=1), model.predict(X))
    views.plot_components(additive).draw_without_rendering()
    for name in ("colour", "age"):
        walk = tb.partial_dependence(model, X, name, method="tree_walk")
        assert_allclose(walk, tb.partial_dependence(model, X, name))


def test_a_pipeline_that_mixes_columns():
    rows, y = tie_free(0)
    classifier = tb.GradientBoostClassifier(n_estimators=5)
    model = make_pipeline(PCA(2), classifier).fit(rows, in_classes(y, 3))
    curves = tb.partial_dependence(model, rows, 1, [0.5])
    expected = model.decision_function(rows * [1, 0, 1, 1] + [0, 0.5, 0, 0]).mean(
        axis=0
    )
    assert_allclose(curves.iloc[0], expected)
    with pytest.raises(ValueError, match="mixes columns"):
        tb.relative_importance(model)
