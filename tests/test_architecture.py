"""The layers, the reading path, and the names that lessons rely on."""

import ast
import importlib
import inspect
import io
import os
import re
import subprocess
import sys
import tokenize
from pathlib import Path

import nbformat
import pytest

from teachboost.boosting.adaboost import adaboost_round
from teachboost.boosting.gradient import gradient_round
from teachboost.boosting.similarity import similarity_round
from teachboost.course import installed_lessons
from teachboost.publish.execution import execute

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "teachboost"
# From the bottom up. A module belongs to the longest of these that begins its name.
LAYERS = [
    "__init__ lazy files arrays numerics inputs losses parameters trees boosting",
    "views.__init__ views.palette views.tables views.steps views.rows "
    "views.tree_drawing views.latex",
    "progress estimators libraries interpret selection datasets",
    "views playground labs exercises",
    "editions course stills connection launch worksheets homework topics publish cli __main__",
]
NUMPY_ONLY = 2  # layers
LAYER_OF = {name: n for n, names in enumerate(LAYERS) for name in names.split()}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in sorted(PACKAGE.rglob("*.py"))
}
# A record may ask for its own display, when it is asked for one.
DISPLAYS = {"_repr_html_", "show", "to_frame", "draw", "save"}


def layer(module):
    return LAYER_OF[max(filter(f"{module}.".startswith, LAYER_OF), key=len)]


def imports(node):
    """Each (module, name), but for those that only a display or a type checker needs."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, None) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((node.module, alias.name) for alias in node.names)
    elif getattr(node, "name", "") not in DISPLAYS and not (
        isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    ):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def home(module, name):
    """The module of ours that an import really comes from."""
    found = importlib.__import__(module, fromlist=[name or "__name__"])
    if name and hasattr(found, "__path__"):
        found = inspect.getmodule(getattr(found, name)) or found
    return found.__name__.partition(".")[2] or "__init__"


@pytest.mark.parametrize("module", MODULES)
def test_imports_run_downwards(module):
    for source, name in imports(ast.parse(MODULES[module].read_text("utf-8"))):
        package = source.partition(".")[0]
        if package == "teachboost":
            assert layer(home(source, name)) <= layer(module), (source, name)
        elif layer(module) < NUMPY_ONLY:
            assert package == "numpy" or package in sys.stdlib_module_names
        else:
            assert "._" not in f"{source}.{name}", "a library's private name"


WITH_NUMPY_ALONE = """
import sys

class OnlyNumPy:
    def find_spec(self, name, path, target=None):
        package = name.partition(".")[0]
        if package not in ("numpy", "teachboost", *sys.stdlib_module_names):
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumPy())
import teachboost
assert "numpy" not in sys.modules
from teachboost import datasets, losses, steepest_descent
from teachboost.boosting import boost

X, y = datasets.load_sine()
*_, last = boost(X, y, losses.SquaredError(), rounds=40)
print(f"{((y - last.after) ** 2).mean():.6f} {((y - last.model.scores(X)) ** 2).mean():.6f}")
for steps in [
    boost(X, y, losses.Huber()),
    boost(X, y > 0, losses.BinomialDeviance()),
    boost(X, (y > 0) * 1 + (y > 1), losses.MultinomialDeviance()),
    boost(X, y > 0, losses.Exponential(), family="adaboost"),
    boost(X, y, losses.SquaredError(), family="similarity", reg_lambda=1, gamma=1),
]:
    step = next(steps)
    assert "<table" in step._repr_html_() and "<img" in step._repr_html_()
    assert "<table" in step.candidates(of_class=0)._repr_html_()
assert "<table" in next(steepest_descent(y))._repr_html_()
assert "<img" in last.tree._repr_html_()
"""


def test_the_core_runs_with_numpy_alone():
    printed = subprocess.check_output(
        [sys.executable, "-c", WITH_NUMPY_ALONE], text=True
    )
    assert printed.split() == ["0.235807"] * 2


def lines_of_code(path):
    """Without blank lines, comments or docstrings."""
    text = path.read_text("utf-8")
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    lines = {
        t.start[0] for t in tokens if t.string.strip() and t.type != tokenize.COMMENT
    }
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            lines.discard(node.lineno)
    return len(lines)


def test_the_reading_path_is_an_evenings_work():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = re.findall(r"(?m)^\| \d \| \[.*?\]\(\.\./(.+?)\)", page)
    assert files[0] == "teachboost/boosting/loop.py" and len(files) <= 8
    files.append("teachboost/trees/questions.py")
    assert sum(lines_of_code(ROOT / file) for file in files) <= 1000
    for one_round in (gradient_round, adaboost_round, similarity_round):
        assert len(inspect.getsourcelines(one_round)[0]) <= 40  # a screen


def borrowed(lesson):
    cells = nbformat.read(lesson, as_version=4).cells
    code = ast.parse("\n".join(c.source for c in cells if c.cell_type == "code"))
    return [pair for pair in imports(code) if pair[0].startswith("teachboost")]


@pytest.mark.parametrize("lesson", installed_lessons(), ids=lambda path: path.stem)
def test_a_lesson_imports_only_documented_names(lesson):
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    listed = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", page))))
    for module, name in borrowed(lesson):
        assert name in listed, f"docs/api.md does not list {name}"
        assert module == "teachboost" or f"`{module}" in page, module


def test_the_first_releases_imports_still_work(first_release):
    pairs = {pair for lesson in first_release.iterdir() for pair in borrowed(lesson)}
    assert ("teachboost.boosting.adaboost", "amount_of_say") in pairs
    for module, name in pairs:
        exec(f"from {module} import {name}", {})


@pytest.mark.skipif(
    not os.environ.get("TEACHBOOST_OLD_LESSONS"),
    reason="takes minutes: set TEACHBOOST_OLD_LESSONS=1",
)
@pytest.mark.parametrize("number", range(13))
def test_the_first_releases_lessons_still_run(first_release, tmp_path, number):
    notebook = nbformat.read(sorted(first_release.iterdir())[number], as_version=4)
    execute(notebook, tmp_path)
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    assert not [
        o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"
    ]
