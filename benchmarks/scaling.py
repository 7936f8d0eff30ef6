"""How time and memory grow."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import pandas as pd

import teachboost as tb
from benchmarks.report import Report, duration, markdown, times
from benchmarks.timing import race
from benchmarks.workloads import Workload, friedman


def ten_times(job, usual):
    """How the time and the peak memory of ``job(size)()`` grow at ten times the size."""
    runners, peaks = [job(usual), job(10 * usual)], []
    small, large = race(*runners, seconds=3)
    for runner in runners:
        tracemalloc.start()
        runner()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return small, large / small, peaks[1] / peaks[0]


def growth():
    def booster(rounds=20):
        return tb.LSBoost(n_estimators=rounds, max_depth=3, grower="numpy")

    def fit(rows=10_000, columns=10, rounds=20, digits=17):
        X, y = friedman(rows, columns)
        return partial(booster(rounds).fit, X.round(digits), y)

    model = booster(100).fit(*friedman(2000, 10))
    with tempfile.TemporaryDirectory() as folder:

        def reading(rows):
            pd.DataFrame(friedman(rows, 10)[0]).to_csv(
                path := Path(folder, str(rows)), index=False
            )
            return partial(tb.datasets.read_table, path, None)

        jobs = {
            "A fit, by rows": (fit, 10_000),
            "A fit on repeated values, by rows": (partial(fit, digits=2), 10_000),
            "A fit, by columns": (partial(fit, 10_000), 10),
            "A fit, by rounds": (partial(fit, 10_000, 10), 20),
            "The test curve, by rows": (
                lambda n: partial(model.staged_loss, *friedman(n, 10)),
                10_000,
            ),
            "Dependence, by rows": (
                lambda n: partial(tb.partial_dependence, model, friedman(n, 10)[0], 0),
                10_000,
            ),
            "Shapley values, by rows": (
                lambda n: partial(tb.shap_values, model, friedman(n, 10)[0]),
                5000,
            ),
            "`read_table`, by rows": (reading, 20_000),
        }
        found = {
            f"{name}, from {usual:,}": ten_times(job, usual)
            for name, (job, usual) in jobs.items()
        }
    rows = [
        [name, duration(first), times(time), times(memory)]
        for name, (first, time, memory) in found.items()
    ]
    _, slower, larger = map(max, zip(*found.values(), strict=True))
    headline = [
        f"The most growth of {len(jobs)} jobs, at ten times the size",
        f"{times(slower)} in time, and {times(larger)} in memory",
        "About 10×",
    ]
    return Report(
        markdown(["At ten times the size", "before", "time", "memory"], rows),
        [headline],
    )


def peak(model, X, y, n_classes):
    """A fit's peak memory, less what the model keeps, in 8 × rows × (columns + classes)."""
    tracemalloc.start()
    model.fit(X, y)
    kept, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (most - kept) / (8 * len(X) * (X.shape[1] + max(n_classes, 1)))


def memory():
    kinds = {
        "squared": (partial(tb.LSBoost, grower="numpy"), 0),
        "squared, default grower": (tb.LSBoost, 0),
        "Huber, subsampled": (partial(tb.HuberBoost, grower="numpy", subsample=0.5), 0),
        "10 classes": (partial(tb.GradientBoostClassifier, grower="numpy"), 10),
        "AdaBoost": (partial(tb.AdaBoost, grower="numpy"), 2),
        "similarity, classes": (tb.SimilarityBoostClassifier, 2),
    }
    X, y = friedman(10_000, 20)
    tables = {"1 column": X[:, :1], "20 columns": X, "20, with repeats": X.round(4)}
    rows = []
    for name, (kind, n_classes) in kinds.items():
        rows.append([name])
        for table in tables.values():
            target = Workload("", table, y, 0).target(n_classes)
            peaks = (
                peak(kind(n_estimators=m, max_depth=4), table, target, n_classes)
                for m in (3, 30)
            )
            rows[-1].append(
                " → ".join(f"{p:.1f}" if p <= 15 else f"**{p:.1f}**" for p in peaks)
            )
    return markdown(["10,000 rows, depth 4", *tables], rows)
