import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.pipeline import make_pipeline

import teachboost as tb
from teachboost import cross_validate_rounds, datasets
from tests.engine.helpers import in_classes, tie_free

pytestmark = pytest.mark.filterwarnings("ignore:The best round")


def test_fold_losses_equal_scikit_learns():
    X, y = tie_free(0)
    folds = KFold(4, shuffle=True, random_state=1)
    model = tb.LSBoost(n_estimators=20)
    result = cross_validate_rounds(model, X, y, cv=folds)
    for rounds in (1, 20):
        theirs = GradientBoostingRegressor(n_estimators=rounds, max_depth=1)
        errors = -cross_val_score(
            theirs, X, y, cv=folds, scoring="neg_mean_squared_error"
        )
        assert_allclose(2 * result.losses.loc[rounds], errors)
    assert result.best_round == result.losses.mean(axis=1).argmin()
    assert not hasattr(model, "trees_")


def test_parallel_folds_give_the_same_numbers():
    model, (X, y) = tb.LSBoost(n_estimators=10, subsample=0.5), tie_free(0)
    serial, parallel = (
        cross_validate_rounds(model, X, y, 3, jobs) for jobs in (None, 2)
    )
    pd.testing.assert_frame_equal(serial.losses, parallel.losses)


@pytest.mark.parametrize("classify", [False, True])
def test_a_sorted_table_gives_about_the_same_curve(classify):
    X, y = datasets.make_sine(600)
    kind, y = (tb.GradientBoostClassifier, y > 0) if classify else (tb.LSBoost, y)
    order = np.argsort(y if classify else X[:, 0])
    model = kind(n_estimators=60, grower="numpy")
    as_drawn = cross_validate_rounds(model, X, y, 5).mean
    assert_allclose(
        cross_validate_rounds(model, X[order], y[order], 5).mean, as_drawn, rtol=0.05
    )


def test_a_pipeline_is_refitted_in_each_fold():
    X, y = tie_free(0)
    X = pd.DataFrame(X, index=np.arange(300)[::-1]).mask(X > 1)
    pipeline = make_pipeline(SimpleImputer(), tb.LSBoost(n_estimators=15))
    folds = KFold(3)
    errors = -cross_val_score(
        pipeline, X, y, cv=folds, scoring="neg_mean_squared_error"
    )
    assert_allclose(
        2 * cross_validate_rounds(pipeline, X, y, folds).losses.iloc[-1], errors
    )


def test_groups_and_fits_that_end_early():
    X, y = np.arange(20.0)[:, None] // 10, np.arange(20) // 10
    result = cross_validate_rounds(
        tb.AdaBoost(n_estimators=5), X, y, GroupKFold(2), groups=np.arange(20) % 2
    )
    assert result.losses.shape == (6, 2)
    assert result.best_round == 1


def test_another_librarys_model_is_refused():
    with pytest.raises(ValueError, match="teachboost booster"):
        cross_validate_rounds(GradientBoostingRegressor(), *tie_free(0))


@pytest.mark.parametrize("kind", [tb.LSBoost, tb.HuberBoost])
def test_early_stopping_keeps_the_best_round_at_any_scale(grower, kind):
    X, y = datasets.load_sine()
    model = kind(
        n_estimators=1000, n_iter_no_change=10, validation_fraction=0.3, grower=grower
    )
    rounds = model.fit(X, y).n_estimators_
    assert (
        0
        < rounds
        == model.validation_loss_.argmin()
        == len(model.validation_loss_) - 11
    )
    assert len(model.train_loss_) == rounds + 1
    assert f"round {rounds}" in model.stop_reason_
    assert model.fit(X, y / 100).n_estimators_ == rounds
    assert model.fit(X, y * 1e-20).n_estimators_ == rounds


def test_early_stopping_holds_out_each_class_alike():
    X, y = tie_free(0)
    y = in_classes(y, 3)
    model = tb.GradientBoostClassifier(
        n_estimators=20, n_iter_no_change=3, validation_fraction=0.2
    )
    step = list(model.fit_steps(X, y))[0]
    assert np.bincount(step.data.y.astype(int)).tolist() == [80, 80, 80]
    held = ~np.isin(X[:, 0], step.data.X[:, 0])
    curve = model.staged_loss(X[held], y[held])
    assert_allclose(model.validation_loss_[: len(curve)], curve)
