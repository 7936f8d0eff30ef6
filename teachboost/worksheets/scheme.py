"""The marking scheme in a worksheet folder.

answers.csv decides the marks, and a lecturer may edit it. feedback.json has the words.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from teachboost.exercises.answers import Unreadable, typed_number
from teachboost.views.tables import stacked
from teachboost.worksheets.papers import Paper
from teachboost.worksheets.sheets import as_csv, read_sheet

ANSWERS, FEEDBACK = "answers.csv", "feedback.json"
COLUMNS = ["variant", "topic", "part", "answer", "tolerance"]
FORMAT = 2  # the first had no marks in answers.csv, and no feedback.json


@dataclass(frozen=True)
class Key:
    """How to mark one part of one variant."""

    topic: str
    letter: str
    answer: float
    tolerance: float
    marks: float
    question: str = ""
    wrong_answers: Sequence[tuple[float, str]] = ()

    @property
    def name(self) -> str:
        return f"{self.topic} {self.letter}"


@dataclass(frozen=True)
class Scheme:
    keys: dict[int, list[Key]]  # by variant
    problems: dict[str, dict[str, Any]]  # by "variant topic": its text, and its working

    @property
    def parts(self) -> list[str]:
        return [key.name for key in next(iter(self.keys.values()))]


def answers_csv(papers: list[Paper]) -> str:
    rows = (
        [
            variant,
            topic,
            letter,
            f"{problem.answers[letter]:z.4f}",
            part.tolerance,
            part.marks,
        ]
        for variant, topic, problem in _problems(papers)
        for letter, part in problem.lettered.items()
    )
    return as_csv([[*COLUMNS, "marks"], *rows])


def feedback_json(papers: list[Paper]) -> str:
    problems = {
        f"{variant} {topic}": {
            "title": problem.title,
            "table": problem.table.html,
            "method": problem.method,
            "working": stacked(problem.working).html,
            "parts": {
                letter: [
                    part.question,
                    problem.answers[letter],
                    problem.wrong_answers[letter],
                ]
                for letter, part in problem.lettered.items()
            },
        }
        for variant, topic, problem in _problems(papers)
    }
    return json.dumps({"format": FORMAT, "problems": problems}, ensure_ascii=False)


def _problems(papers: list[Paper]) -> Iterator[tuple[int, str, Any]]:
    for variant, paper in enumerate(papers, start=1):
        for topic, problem in paper.items():
            yield variant, topic, problem


def read_scheme(folder: Path) -> Scheme:
    if not (folder / ANSWERS).is_file():
        raise ValueError(
            f"{folder} has no {ANSWERS}. Name the folder that `teachboost worksheet` wrote."
        )
    scheme = Scheme({}, _read_problems(folder / FEEDBACK))
    for number, row in read_sheet(folder / ANSWERS, COLUMNS).rows.items():
        try:
            variant, answer, tolerance, marks = (
                typed_number(row.get(column, "1"), is_small=True)
                for column in ("variant", "answer", "tolerance", "marks")
            )
            if min(tolerance, marks) < 0:
                raise Unreadable("is negative")
        except Unreadable as problem:
            raise ValueError(
                f"In row {number} of {ANSWERS}, a cell {problem}."
            ) from None
        key = Key(row["topic"], row["part"], answer, tolerance, marks)
        if scheme.problems:
            key = _with_words(
                key, scheme.problems.get(f"{variant:g} {key.topic}"), number
            )
        scheme.keys.setdefault(int(variant), []).append(key)
    parts = scheme.parts
    for variant, keys in scheme.keys.items():
        if sorted(key.name for key in keys) != sorted(set(parts)):
            raise ValueError(
                f"In {ANSWERS}, variant {variant} must have each part once, as the others do."
            )
        keys.sort(key=lambda key: parts.index(key.name))
    return scheme


def _read_problems(path: Path) -> dict[str, dict[str, Any]]:
    if not path.exists():
        return {}
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT:
            return stored["problems"]
        cause = "is from a later teachboost"
    except (ValueError, KeyError, TypeError):
        cause = "is damaged"
    raise ValueError(f"{path} {cause}. Move it away, to mark from {ANSWERS} alone.")


def _with_words(key: Key, problem: Any, row: int) -> Key:
    words = problem and problem["parts"].get(key.letter)
    if not words or abs(words[1] - key.answer) > 0.01:
        raise ValueError(
            f"Row {row} of {ANSWERS} disagrees with {FEEDBACK}. Are they from different "
            f"sets? If you changed that answer on purpose, move {FEEDBACK} away."
        )
    return replace(key, question=words[0], wrong_answers=words[2])
