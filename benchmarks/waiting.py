"""Importing, running each lesson, and writing worksheets."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat
import pandas as pd

from benchmarks.report import Report, duration, markdown, within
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


def run_all(path):
    with tempfile.TemporaryDirectory() as folder:
        return seconds(partial(execute, nbformat.read(path, as_version=4), folder))


def every_lesson():
    rows = [[f"`{path.stem}`", duration(run_all(path))] for path in installed_lessons()]
    return markdown(["Run All, with kernel start", "time"], rows)


def marking(folder):
    """The seconds to write 150 papers, and to mark a simulated class that answers 1."""
    command = [
        "-m",
        "teachboost",
        "worksheet",
        *TOPICS,
        "--variants=150",
        "--out",
        folder,
    ]
    writing = seconds(partial(python, *command))
    responses = pd.read_csv(path := Path(folder, "responses.csv")).fillna(1)
    responses.assign(student=responses["variant"]).to_csv(path, index=False)
    return writing, seconds(partial(python, "-m", "teachboost", "mark", folder, path))


def commands():
    statements = [
        "from teachboost.boosting import boost",
        "from teachboost import LSBoost",
        "import sklearn.ensemble",
    ]
    core, ours, theirs = race(
        *(partial(python, "-c", each) for each in statements), seconds=10
    )
    with tempfile.TemporaryDirectory() as folder:
        writing, marked = marking(folder)
    rows = [
        [
            f"`{statements[1]}`",
            f"{duration(ours)}, {ours / theirs - 1:+.0%} on `sklearn.ensemble`",
        ],
        ["150 papers of all ten topics", duration(writing)],
    ]
    return Report(
        markdown(["", "time"], rows),
        [
            ["Starting Python and importing the core", within(core, 0.2), "0.2 s"],
            [
                "Lesson 11, the longest, from its kernel's start",
                within(run_all(installed_lessons()[11]), 15),
                "15 s",
            ],
            [
                "Marking 150 simulated students on all ten topics",
                within(marked, 10),
                "10 s",
            ],
        ],
    )
