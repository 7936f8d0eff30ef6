"""A student who makes one slip, played by the independent solver with one line changed."""

import inspect
import math
from statistics import mean

import pytest
from bs4 import BeautifulSoup

from teachboost.worksheets import files, make_papers, scheme
from teachboost.worksheets.marking import mark_for
from tests.worksheets import solver

SOURCE = inspect.getsource(solver)
NO_RATE = 'return self.numbers_after("learning rate of")[0]', "return 1"
NO_LAMBDA = 'sheet.numbers_after("λ =")', "[0]"
SLIPS = [
    ("lsboost", "e", *NO_RATE, "learning rate"),
    ("lsboost", "ac", "mean(y)] * len(y)", "median(y)] * len(y)", "median"),
    ("lad", "d", *NO_RATE, "learning rate"),
    ("lad", "cd", "median(leaf)", "mean(leaf)", "mean was used for the median"),
    ("lad", "acd", "start = median", "start = mean", "median at the start"),
    ("lad", "b", "[Fraction((v > 0) - (v < 0)) for v in r]", "r", "their signs"),
    ("huber", "e", *NO_RATE, "learning rate"),
    ("huber", "de", " + mean(clipped(v - median(leaf) for v in leaf))", "", "only the median"),
    ("huber", "de", "clipped(v - median", "(v - median", "not clipped"),
    ("huber", "abde", "start = median", "start = mean", "median at the start"),
    ("adaboost", "bcde", "/ error) / 2", "/ error)", "½ is missing"),
    ("adaboost", "bcde", "say = log(", "say = log10(", "base 10"),
    ("adaboost", "bcde", 'sheet.rows["count"]', "[Fraction(1)] * 6", "Use the counts"),
    ("deviance", "d", *NO_RATE, "learning rate"),
    ("deviance", "cd", " / (p * (1 - p))", "", "Newton"),
    ("softmax", "d", *NO_RATE, "learning rate"),
    ("softmax", "cd", " * 2 / 3", "", "(K − 1) / K"),
    ("softmax", "cd", " / (p * (1 - p)) * 2 / 3", "", "Newton"),
    ("similarity", "de", *NO_RATE, "learning rate"),
    ("similarity", "abcde", *NO_LAMBDA, "λ was forgotten"),
    ("similarity", "a", "sum(values) ** 2", "sum(v * v for v in values)", "squares each"),
    ("importance", "bcd", *NO_RATE, "learning rate"),
    ("importance", "d", "/ max(totals)", "/ sum(totals)", "add up to 100"),
    ("gaps", "abcde", *NO_LAMBDA, "λ was forgotten"),
    ("gaps", "e", *NO_RATE, "learning rate"),
    ("gaps", "bcd", "[1 - side]) - score(r)", "[1 - side])", "parent"),
    ("shapley", "cde", 'in permutations("ABC")', 'in ["ABC"]', "one order"),
    ("shapley", "cde", "return mean(worth(known + name)", "return sum(worth(known + name)", "by 6"),
]  # fmt: skip


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    topics = list(dict.fromkeys(slip[0] for slip in SLIPS))
    files.write_worksheets(topics, folder, 25, seed=3)
    page = BeautifulSoup((folder / "questions.html").read_text("utf-8"), "html.parser")
    return page, scheme.read_scheme(folder)


@pytest.mark.parametrize(("topic", "letters", "right", "wrong", "words"), SLIPS)
def test_a_slip_is_told_by_name(sets, topic, letters, right, wrong, words):
    page, marking = sets
    assert right in SOURCE
    student = {"log10": math.log10}
    exec(SOURCE.replace(right, wrong).replace("assert ", "_ = "), student)
    reasons = []
    for variant, section in enumerate(page.select(f"[data-topic={topic}]"), start=1):
        answers = student[topic](student["Sheet"](section))
        keys = [key for key in marking.keys[variant] if key.topic == topic]
        marks = map(mark_for, (f"{float(answer):.3f}" for answer in answers), keys)
        reasons += [
            m.reason for m in marks if m.key.letter in letters and not m.is_right
        ]
    # Three slips can lead to one number, and a slip can lead to a tie.
    assert len(reasons) >= 5
    assert mean(words in reason for reason in reasons) >= 0.7, reasons


def test_no_named_mistake_takes_a_right_answers_marks(sets):
    for key in (key for keys in sets[1].keys.values() for key in keys):
        for offset in -key.tolerance, 0, key.tolerance:
            assert mark_for(f"{key.answer + offset:.4f}", key).earned == key.marks
        for value, message in key.wrong_answers:
            mark = mark_for(str(value), key)
            assert (mark.earned, mark.reason) == (0, message)


def test_every_part_has_mistakes_to_name():
    for problem in make_papers(list({slip[0] for slip in SLIPS}), 1, 5)[0].values():
        assert all(problem.wrong_answers.values()), problem.title
