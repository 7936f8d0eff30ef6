import contextlib
import inspect
import io
import re
import zipfile

import nbformat
import pytest

from teachboost import cli
from teachboost.homework import TASKS, make_notebook
from teachboost.publish.installing import wheel
from tests.homework import answers

SEEDS = range(12)


def passed(topic, seed, change=None):
    """Which cells of tests the independent answer passes, perhaps with a slip in it."""
    *_, question, _, examples, usual, awkward = make_notebook([topic], seed).cells
    source, student = inspect.getsource(getattr(answers, topic)), dict(vars(answers))
    assert change is None or change[0] in source
    exec(source.replace(*change) if change else source, student)
    function = student[topic](question.source)
    student[function.__name__], verdicts = function, []
    for cell in examples, usual, awkward:
        with contextlib.suppress(AssertionError, ValueError):
            exec(cell.source, student)
            verdicts.append(cell.id.removeprefix(f"{topic}-"))
    return verdicts


@pytest.mark.parametrize("topic", TASKS)
def test_an_answer_from_the_wording_passes_every_test(topic):
    for seed in SEEDS:
        assert passed(topic, seed) == ["examples", "usual", "awkward"], seed


@pytest.mark.parametrize(
    ("topic", "right", "wrong"),
    [
        ("lopsided", "r > 0", "r < 0"),
        ("lopsided", "tol=1e-12", "bounds=(-50, 50)"),
        ("stump", "=share", "=0.0"),
        ("stump", "min_weight_fraction_leaf", "min_samples_leaf"),
        ("stump", ", sample_weight=w", ""),
        ("stopping", "stdev", "pstdev"),
        ("stopping", "return min(", "return max("),
        ("adaboost", "max(error, least)", "max(error, 1e-10)"),
        ("adaboost", "error < 0.5", "error < 1 or (error := 0.9)"),
        ("adaboost", "rate * math", "math"),
        ("newton", "max_delta_step", "gamma"),
        ("newton", "scale_pos_weight", "gamma"),
        (
            "newton",
            "in set(leaves)",
            "in range(leaves.min(), leaves.min() + len(set(leaves)))",
        ),
        ("pruning", "-way[1]", "way[1]"),
        ("pruning", "depth + 1", "depth"),
        ("monotone", "(value(left) <= value(right)) == rises", "True"),
        ("monotone", "(gap + low, high), ", "(low, high + gap), "),
        ("shapley", "p * math.comb(p - 1, sum(known) - known[j])", "2 ** (p - 1)"),
        ("shapley", "row, usual)", "row, usual).astype(row.dtype)"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_likely_slip_loses_marks_under_every_seed(topic, right, wrong):
    for seed in SEEDS[:6]:
        assert not {"usual", "awkward"} <= set(passed(topic, seed, (right, wrong))), (
            seed
        )


@pytest.mark.parametrize("topic", TASKS)
def test_the_seed_draws_the_details(topic):
    assert len({make_notebook([topic], seed).cells[2].source for seed in SEEDS}) >= 3


def test_a_drawn_seed_makes_the_tasks_again_and_nothing_is_overwritten(
    tmp_path, capsys
):
    def write(*arguments):
        return cli.main(["assignment", *arguments, "--out", str(tmp_path)])

    def cells(name):
        return nbformat.read(tmp_path / "source" / name / f"{name}.ipynb", 4).cells

    assert write("stump") == 0
    first = cells("boosting")
    seed = re.search(r"--seed (\d+)", first[3].source)[1]
    assert seed not in capsys.readouterr().out
    (tmp_path / "nbgrader_config.py").write_text("# mine")
    assert write("stump", "pruning", "--seed", seed, "--name", "week-2") == 0
    assert cells("week-2")[1 : len(first)] == first[1:]
    assert (tmp_path / "nbgrader_config.py").read_text() == "# mine"
    for arguments, words in [
        (["newton"], "Will not overwrite"),
        (["newton", "--name", "../up"], "letters, digits"),
        (["lad", "--name", "other"], "Name each topic once"),
    ]:
        assert write(*arguments) == 1 and words in capsys.readouterr().err
    assert cells("boosting") == first and len(list(tmp_path.glob("**/*.ipynb"))) == 2


def test_a_sites_wheel_holds_no_solution_to_marked_work():
    names = zipfile.ZipFile(io.BytesIO(wheel(with_solutions=True))).namelist()
    assert "teachboost/losses.py" in names and not any(
        "homework" in name for name in names
    )
