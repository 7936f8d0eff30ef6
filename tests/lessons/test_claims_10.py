"""What lesson 10 says of its lab, and of other samples from the greenhouse."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.inspection import permutation_importance

from teachboost import LSBoost, labs, partial_dependence, relative_importance
from teachboost.datasets.greenhouse import (
    make_greenhouse,
    true_crop,
    true_dependence,
)
from teachboost.labs import greenhouse_lab
from teachboost.labs.greenhouse_lab import GRID
from tests.lessons.published import as_published

SAMPLES = range(20)
METHODS = "average", "tree_walk"
fitted = cache(greenhouse_lab.fitted)


def importances(correlation):
    return pd.DataFrame(relative_importance(fitted(correlation, s)[1]) for s in SAMPLES)


def gaps_to_truth(correlation, sample):
    X, model = fitted(correlation, sample)
    curves = [partial_dependence(model, X, "light", GRID, how) for how in METHODS]
    return np.abs(np.array(curves) - true_dependence(X, "light", GRID)).mean(axis=1)


def reading(**values):
    lab = as_published(labs.greenhouse(), **values)
    return lab.result(lab.values["round"])


def rise_in_mse(model, X, y, name):
    random = np.random.default_rng(0)
    shuffles = [X.assign(**{name: random.permutation(X[name])}) for _ in range(5)]
    errors = [np.mean((y - model.predict(rows)) ** 2) for rows in (X, *shuffles)]
    return np.mean(errors[1:]) - errors[0]


@pytest.mark.parametrize("correlation", [0, 0.5, 0.95, 1])
def test_the_greenhouse_is_as_described(correlation):
    X, y = make_greenhouse(correlation, n_samples=40_000)
    sunny = X.columns.isin(["light", "warmth", "tan"])
    expected = np.maximum(correlation * np.outer(sunny, sunny), np.eye(6))
    assert X.corr().to_numpy() == pytest.approx(expected, abs=0.02)
    assert set(X["feed"]) == {0, 1}
    assert np.allclose(X.drop(columns="feed").quantile(GRID).T, GRID, atol=0.01)
    formula = 10 * X.light * X.warmth + 2 * np.sin(np.pi * X.water) + 0.4 * X.feed
    assert np.mean((y - formula) ** 2) == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize("bad", [{"correlation": -0.1}, {"n_samples": 0}])
def test_an_impossible_greenhouse_is_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        make_greenhouse(**bad)


def test_the_ticket_beats_the_feed_in_19_samples():
    found = importances(0.0)
    assert (found["ticket"] > found["feed"]).sum() == 19


def test_permutation_puts_feed_above_both_impostors_in_every_sample():
    X, y = make_greenhouse(n_samples=2000, random_state=100)
    for sample in SAMPLES:
        model = fitted(0.0, sample)[1]
        feed, *impostors = (
            rise_in_mse(model, X, y, name) for name in ("feed", "tan", "ticket")
        )
        assert feed > max(impostors)


def test_permutation_often_puts_a_stand_in_above_water():
    X, y = make_greenhouse(0.99, n_samples=2000, random_state=100)
    models = [fitted(0.99, sample)[1] for sample in SAMPLES]
    wins = [rise_in_mse(m, X, y, "tan") > rise_in_mse(m, X, y, "water") for m in models]
    assert wins[0] and 7 <= sum(wins) <= 10


def test_single_rows_fan_out_for_light_and_not_for_water():
    X, model = fitted(0.0, 0)

    def change(name, low, high):
        before, after = (model.predict(X.assign(**{name: u})) for u in (low, high))
        return after - before

    light, water = change("light", 0, 1), change("water", 0, 0.5)
    assert light.mean() == pytest.approx(5, abs=0.6)
    assert np.corrcoef(light, X["warmth"])[0, 1] > 0.9
    assert light.std() > 4 * water.std()


def test_scikit_learn_finds_the_same_rises():
    X, y = make_greenhouse(n_samples=2000, random_state=100)
    found = permutation_importance(
        fitted(0.0, 0)[1], X, y, scoring="neg_mean_squared_error", random_state=0
    )
    printed = [5.60, 5.39, 0.59, 0.09, 0, -0.01]
    assert found.importances_mean == pytest.approx(printed, rel=0.08, abs=0.02)


def test_the_curves_agree_then_part_then_both_fail():
    apart = reading(correlation=0.0)
    assert np.abs(apart.walk - apart.average).max() < 0.1
    assert np.abs(apart.average - apart.truth).mean() < 0.2

    linked, bright = reading(correlation=0.8), GRID > 0.7
    assert np.all((linked.walk - linked.average)[bright] > 0.5)
    assert np.all((linked.walk - linked.truth)[bright] > 0.3)

    tight = reading(correlation=0.95)
    for curve in (tight.average, tight.walk):
        assert curve[0] / tight.truth[0] == pytest.approx(2, abs=0.35)


def test_another_sample_is_published():
    assert not np.allclose(reading(sample=1).average, reading().average)


def test_both_curves_are_worse_under_correlation_in_every_sample():
    for sample in SAMPLES:
        assert np.all(gaps_to_truth(0.95, sample) > gaps_to_truth(0.0, sample))


def test_tan_stands_in_for_the_weather():
    tan = reading(correlation=0.99, feature="tan")
    assert tan.importance["tan"] == pytest.approx(42.6, abs=0.05)
    assert tan.importance["tan"] > 3 * tan.importance["water"]
    assert np.ptp(tan.truth) == 0
    assert tan.average[-1] - tan.average[0] > 1
    found = importances(0.99)
    assert (round(found["tan"].min()), round(found["tan"].max())) == (5, 100)


def test_the_ticket_earns_its_importance_late():
    early, late = (
        reading(correlation=0.0, feature="ticket", round=m) for m in (20, 100)
    )
    assert early.importance["ticket"] == 0 and late.importance["ticket"] > 4


def test_tan_explains_part_of_the_shortfall_at_the_bright_end():
    X, model = fitted(0.95, 0)
    bright = X.assign(light=0.9, warmth=0.9)
    unmoved, moved = (model.predict(t).mean() for t in (bright, bright.assign(tan=0.9)))
    assert unmoved + 0.25 < moved < true_crop(bright).mean()


def test_stumps_walk_as_they_average_whatever_the_correlation():
    X, y = make_greenhouse(0.95)
    stumps = LSBoost(grower="numpy").fit(X, y)
    average, walk = (
        partial_dependence(stumps, X, "light", GRID, how) for how in METHODS
    )
    assert np.allclose(walk, average, rtol=0, atol=1e-12)


@pytest.mark.parametrize("sample", range(5))
def test_under_correlation_stumps_predict_better_with_wrong_curves(sample):
    X, y = make_greenhouse(0.95, random_state=sample)
    stumps = LSBoost(n_estimators=500, min_samples_leaf=5, grower="numpy").fit(X, y)
    test = make_greenhouse(0.95, n_samples=2000, random_state=100)
    assert stumps.score(*test) > fitted(0.95, sample)[1].score(*test)
    for name in ("light", "warmth"):
        curve = partial_dependence(stumps, X, name, GRID).to_numpy()
        assert np.abs(curve - true_dependence(X, name, GRID)).mean() > 0.5
        assert curve[40] - curve[20] > curve[20] - curve[0]  # it bends upwards
