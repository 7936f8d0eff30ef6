"""Importing, running each lesson, and writing worksheets."""

import subprocess
import sys
import tempfile
import time
from functools import partial

import nbformat

from benchmarks.report import duration, markdown
from benchmarks.timing import race
from teachboost.course import installed_lessons
from teachboost.publish.execution import execute
from teachboost.worksheets import TOPICS


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def seconds(job):
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def commands():
    ours, theirs = race(
        partial(python, "-c", "from teachboost import LSBoost"),
        partial(python, "-c", "import sklearn.ensemble"),
        seconds=20,
    )
    rows = [
        [
            "`from teachboost import LSBoost`",
            f"{duration(ours)}, {ours / theirs - 1:+.0%} on `sklearn.ensemble`",
        ]
    ]
    with tempfile.TemporaryDirectory() as folder:
        for path in installed_lessons():
            notebook = nbformat.read(path, as_version=4)
            taken = seconds(partial(execute, notebook, folder))
            rows.append([f"Run All, with kernel start: `{path.stem}`", duration(taken)])
        command = [
            "-m",
            "teachboost",
            "worksheet",
            *TOPICS,
            "--variants=300",
            "--out",
            folder,
        ]
        rows.append(
            [
                "300 papers of all seven topics",
                duration(seconds(partial(python, *command))),
            ]
        )
    return markdown(["", "time"], rows)
