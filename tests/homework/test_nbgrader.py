"""Real nbgrader releases an assignment, and marks simulated submissions."""

import copy
import csv
import os
import re
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup

from teachboost.homework import TASKS, write_assignment

SEED = 8675309123
ENDLESS = "def weighted_stump(x, r, w):\n    while True:\n        pass"


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    # As in an activated environment: nbgrader looks for alembic there.
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=500,
    )
    assert done.returncode == 0, done.stderr


def cell(notebook, name):
    return next(each for each in notebook.cells if each.id == name)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    source = nbformat.read(write_assignment(list(TASKS), folder, seed=SEED), 4)
    nbgrader(folder, "generate_assignment", "boosting")
    (released,) = (folder / "release").rglob("*.*")
    return folder, source, nbformat.read(released, 4)


def test_the_release_holds_no_solution_hidden_test_or_seed(course):
    _, source, released = course
    assert str(SEED) in nbformat.writes(source) and str(SEED) not in nbformat.writes(
        released
    )
    for topic in TASKS:
        *_, docstring, comment, stub = lines = cell(released, topic).source.splitlines()
        assert len(lines) == 4 and stub.strip() == "raise NotImplementedError()"
        for hidden in "usual", "awkward":
            assert re.fullmatch(
                "# Hidden tests.*", cell(released, f"{topic}-{hidden}").source
            )


def test_right_wrong_endless_and_untidy_submissions(course):
    folder, source, released = course
    work = {
        name: copy.deepcopy(released)
        for name in ["right", "wrong", "endless", "untidy"]
    }
    for notebook in work.values():
        for topic in TASKS:
            answer = re.sub(".*(SOLUTION|--seed).*\n?", "", cell(source, topic).source)
            cell(notebook, topic).source = answer

    def change(student, name, old, new):
        changed = cell(work[student], name)
        assert old in changed.source
        changed.source = changed.source.replace(old, new)

    # A right answer may overflow harmlessly, and NumPy then warns.
    change(
        "right", "newton", "(1 + np.tanh(score / 2)) / 2", "1 / (1 + np.exp(-score))"
    )
    change("wrong", "stopping", "ddof=1", "ddof=0")  # loses 5
    change(
        "wrong", "adaboost", "max(errors.min(), least_error)", "max(errors.min(), 1e-9)"
    )  # 2
    change("wrong", "monotone", "return best", "return expected")  # 5
    work["wrong"].cells.remove(cell(work["wrong"], "stopping-usual"))
    cell(work["wrong"], "stopping-awkward").source = "pass"
    work["wrong"].cells.append(nbformat.v4.new_code_cell("print(In)"))
    cell(work["endless"], "stump").source = ENDLESS
    untidy = work["untidy"]
    untidy.cells.insert(3, copy.deepcopy(cell(released, "stump")))
    untidy.cells[3].id = "copy"
    cell(untidy, "pruning").metadata.clear()
    untidy.cells = [c for c in untidy.cells if not c.id.startswith("pruning-")]
    for student, notebook in work.items():
        (own := folder / "submitted" / student / "boosting").mkdir(parents=True)
        nbformat.write(notebook, own / "boosting.ipynb")

    nbgrader(folder, "autograde", "boosting", "--Execute.timeout=4")
    nbgrader(folder, "export")
    rows = csv.DictReader((folder / "grades.csv").read_text().splitlines())
    scores = {row["student_id"]: (row["score"], row["max_score"]) for row in rows}
    expected = {"right": 40, "wrong": 28, "endless": 35, "untidy": 40}
    assert scores == {name: (f"{score}.0", "40.0") for name, score in expected.items()}

    def feedback(student):
        nbgrader(
            folder, "generate_feedback", "boosting", "--force", f"--student={student}"
        )
        page = folder / "feedback" / student / "boosting" / "boosting.html"
        return BeautifulSoup(page.read_text("utf-8"), "html.parser").text

    told = feedback("wrong")
    assert "Score: 28.0 / 40.0" in told and "gave a wrong answer" in told
    assert "hidden_tests" not in told and "on the inputs" not in told
    config = folder / "nbgrader_config.py"
    config.write_text(config.read_text().replace("TESTS = False", "TESTS = True"))
    assert "on the inputs [array" in feedback("wrong")
