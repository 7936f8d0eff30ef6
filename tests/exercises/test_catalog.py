"""What holds for every exercise. Each lesson's own answers have a file beside this."""

import ast
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from teachboost.exercises import catalog
from teachboost.exercises.kinds import ByHand, Predict, WriteFunction
from teachboost.exercises.listing import listing

SOURCES = sorted((Path(__file__).parents[2] / "notebooks" / "source").glob("*.py"))


def of_kind(kind):
    return pytest.mark.parametrize(
        "exercise",
        [e for e in catalog.values() if isinstance(e, kind)],
        ids=lambda e: e.name,
    )


def set_in(source):
    return re.findall(r'catalog\["([^"]+)"\]\.check\(', source.read_text("utf-8"))


def test_each_exercise_is_set_exactly_once():
    assert sorted(name for source in SOURCES for name in set_in(source)) == sorted(
        catalog
    )


@pytest.mark.parametrize(
    "source", [s for s in SOURCES if s.name > "01"], ids=lambda s: s.stem
)
def test_each_lesson_has_all_three_kinds(source):
    assert {type(catalog[name]) for name in set_in(source)} >= {
        ByHand,
        Predict,
        WriteFunction,
    }


@of_kind(object)
def test_unattempted_and_senseless_answers(exercise):
    assert not exercise.check(...).attempted
    for answer in (None, "nonsense", float("nan"), [], np.zeros((7, 7)), object()):
        feedback = exercise.check(answer)
        assert not feedback.correct
        assert feedback.attempted


@of_kind(object)
def test_has_hints_and_a_solution(exercise):
    assert len(exercise.hints) >= 2
    assert len(exercise.solution()) > 40
    assert not re.search(r"(?m)^ {4}", exercise.solution().partition("```")[0])


@of_kind(ByHand)
def test_by_hand(exercise):
    assert exercise.check(exercise.expected()).correct
    for constant in (0, 1):
        assert not exercise.check(
            np.full(np.shape(exercise.expected()), constant)
        ).correct
    assert exercise.mistakes
    for mistake in exercise.mistakes:
        assert mistake.message in exercise.check(mistake.wrong()).message


@of_kind(Predict)
def test_one_prediction_is_right(exercise):
    assert sum(exercise.check(letter).correct for letter in exercise.replies) == 1


@of_kind(WriteFunction)
def test_function(exercise):
    assert exercise.check(exercise.model).correct
    assert exercise.mistakes
    first_value = exercise.trials[0][1]
    assert not exercise.check(lambda *inputs: first_value).correct
    for place in range(len(exercise.trials[0][0])):
        assert not exercise.check(lambda *inputs, place=place: inputs[place]).correct
    if exercise.use is None:
        assert not exercise.check(lambda *inputs: ...).attempted
        for mistake in exercise.mistakes:
            assert mistake.message in exercise.check(mistake.wrong).message


NUDGED = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
# Where equality cannot arise, or either side of it is right.
EITHER_WAY = {
    "best-stump": "a midpoint is never a value of x, and any best stump will do",
    "boosting-loop": "a midpoint is never a value of x",
    "lad-loop": "a midpoint is never a value of x",
    "quantile-loss": "either slope is right at the kink",
}


@of_kind(WriteFunction)
def test_a_comparison_moved_across_its_boundary_is_refused(exercise):
    code = ast.parse(listing(exercise.model))
    for node in ast.walk(code):
        if isinstance(node, ast.Compare) and type(was := node.ops[0]) in NUDGED:
            node.ops[0] = NUDGED[type(was)]()
            names = dict(vars(sys.modules[exercise.model.__module__]))
            exec(ast.unparse(code), names)
            feedback = exercise.check(names[exercise.model.__name__])
            assert feedback.correct == (exercise.name in EITHER_WAY), ast.unparse(node)
            node.ops[0] = was
