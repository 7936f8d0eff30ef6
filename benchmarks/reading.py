"""Using a fitted model, and cross-validating one."""

import time

import numpy as np
from joblib import Parallel, delayed
from sklearn import inspection
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import KFold

import teachboost as tb
from benchmarks import workloads
from benchmarks.report import Report, duration, markdown, span, times
from benchmarks.timing import race


def models(work):
    shared = {
        "n_estimators": work.rounds,
        "learning_rate": work.rate,
        **work.tree_settings(),
    }
    return tb.LSBoost(grower="numpy", **shared), GradientBoostingRegressor(**shared)


def test_curve(model, X, y):
    return [np.mean((y - stage) ** 2) for stage in model.staged_predict(X)]


def ratios(work):
    X, y = work.X, work.y
    ours, theirs = (model.fit(X, y) for model in models(work))
    feature = int(ours.feature_importances_.argmax())
    grid = np.linspace(X[:, feature].min(), X[:, feature].max(), 50)

    def their_dependence(method):
        inspection.partial_dependence(
            theirs, X, [feature], method=method, custom_values={feature: grid}
        )

    contests = [
        (lambda: ours.staged_loss(X, y), lambda: test_curve(theirs, X, y)),
        (
            lambda: tb.partial_dependence(ours, X, feature, grid, "tree_walk"),
            lambda: their_dependence("recursion"),
        ),
        (
            lambda: tb.partial_dependence(ours, X, feature, grid),
            lambda: their_dependence("brute"),
        ),
        (lambda: ours.predict(X), lambda: theirs.predict(X)),
    ]
    for own_run, peer_run in contests:
        own, peer = race(own_run, peer_run, seconds=0.4)
        yield peer / own


def reading_a_model():
    found = {work.name: list(ratios(work)) for work in workloads.drawn(8)}
    names = [
        "Test curve",
        "Dependence by the tree walk",
        "Dependence by the average",
        "`predict`",
    ]
    rows = [[name, *(times(r, 1) for r in own)] for name, own in found.items()]
    headlines = [
        [
            f"{name}, on the same shapes, against scikit-learn",
            span(own, 1),
            "Never below 1×",
        ]
        for name, own in zip(names[:3], zip(*found.values(), strict=True), strict=False)
    ]
    return Report(markdown(["", *names], rows), headlines)


def cross_validation():
    work = workloads.als()
    ours, theirs = models(work)
    folds = KFold(10, shuffle=True, random_state=0)

    def their_fold(train, test):
        return test_curve(
            theirs.fit(work.X[train], work.y[train]), work.X[test], work.y[test]
        )

    # Ours goes first, and so pays for starting the two workers.
    began = time.perf_counter()
    tb.cross_validate_rounds(ours, work.X, work.y, folds, n_jobs=2)
    own = time.perf_counter() - began
    Parallel(2)(delayed(their_fold)(*fold) for fold in folds.split(work.X))
    peer = time.perf_counter() - began - own
    row = [
        f"{work.name}, 500 rounds",
        duration(own),
        duration(peer),
        times(peer / own, 5),
    ]
    return markdown(["10 folds on two cores", "ours", "scikit-learn", "ratio"], [row])
