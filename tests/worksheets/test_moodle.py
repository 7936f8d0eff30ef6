"""The question bank, read by a strict reader of the Cloze forms that Moodle accepts."""

import html
import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from teachboost.worksheets import TOPICS, moodle, scheme, write_worksheets
from teachboost.worksheets.marking import mark_for

BOX = re.compile(r"\{([1-9]):NUMERICAL:([^{}]+)\}")
CHOICE = re.compile(r"(=|%0%)(?:(-?\d+\.\d+):(\d+(?:\.\d+)?)|\*)#(.*[^\\])")


def answered(choices, given):
    """The first match wins, and a tolerance is absolute."""
    for choice in choices.split("~"):
        credit, value, tolerance, feedback = CHOICE.fullmatch(choice).groups()
        if value is None or abs(given - float(value)) <= float(tolerance) + 1e-9:
            return credit == "=", BeautifulSoup(
                f"<p>{html.unescape(feedback)}", "html.parser"
            ).text
    raise AssertionError("no choice catches every other answer")


def test_each_problem_is_one_question_that_marks_as_we_do(tmp_path):
    write_worksheets(list(TOPICS), tmp_path, 4, seed=1)
    own_set = re.search(
        r"In Moodle: (set \w+)", (tmp_path / "key.html").read_text("utf-8")
    )[1]
    marking, names = scheme.read_scheme(tmp_path), []
    for question in ElementTree.parse(tmp_path / "moodle.xml").getroot():
        if question.get("type") == "category":
            category = question.findtext("category/text")
            continue
        names.append(question.findtext("name/text"))
        topic, variant = names[-1].split(", variant ")
        assert (question.get("type"), category) == (
            "cloze",
            f"$course$/teachboost/{own_set}/{topic}",
        )
        text, working = (
            question.findtext(f"{tag}[@format='html']/text")
            for tag in ("questiontext", "generalfeedback")
        )
        shown = BOX.sub("", text)
        assert "−" not in text + working and not re.search("[{}~]|NUMERICAL", shown)
        assert (
            "<table" in shown and "a hyphen for minus" in shown and "<table" in working
        )
        keys = [key for key in marking.keys[int(variant)] if key.topic == topic]
        for key, (weight, choices) in zip(keys, BOX.findall(text), strict=True):
            assert int(weight) == key.marks
            near = [key.answer + key.tolerance * step for step in (-1, 0, 1)]
            for given in [*near, *(value for value, _ in key.wrong_answers)]:
                mark = mark_for(f"{given:.4f}", key)
                assert answered(choices, given) == (
                    mark.is_right,
                    mark.reason.replace("−", "-"),
                )
            assert not answered(choices, key.answer + 1.1 * key.tolerance)[0]
            assert "how you typed" in answered(choices, 1e6)[1]
    assert len(set(names)) == 4 * len(TOPICS)


@pytest.mark.parametrize("text", ["a} ~ {b", "x <b & y", "ends in \\", "#1 &#125;"])
def test_any_words_survive_as_feedback(text):
    box = BOX.fullmatch(f"{{1:NUMERICAL:%0%*#{moodle.as_feedback(text)}}}")
    assert answered(box[2], 0) == (False, text)
