"""The table of students' answers: blank as it goes out, and checked as it comes back."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from teachboost.worksheets.papers import Paper
from teachboost.worksheets.scheme import Scheme
from teachboost.worksheets.sheets import as_csv, folded, read_sheet, refuse

MAX_STUDENTS = 5000


class Response(NamedTuple):
    row: int
    student: str
    variant: int
    typed: list[str]  # in the order of the parts


def blank_responses(papers: list[Paper]) -> str:
    parts = [
        f"{topic} {k}" for topic, problem in papers[0].items() for k in problem.answers
    ]
    rows = (["", variant, *[""] * len(parts)] for variant in range(1, len(papers) + 1))
    return as_csv([["student", "variant", *parts], *rows])


def read_responses(
    path: Path, scheme: Scheme, **options: Any
) -> tuple[list[Response], list[str]]:
    """Each student's answers, and notes on the file. Every faulty row is refused at once."""
    columns = ["student", "variant", *map(folded, scheme.parts)]
    rows, notes = read_sheet(path, columns, **options)
    if unused := [
        f'"{name}"' for name in next(iter(rows.values())) if name not in ["", *columns]
    ]:
        notes.append(f"These columns were not used: {', '.join(unused)}.")
    responses, faults, first_rows = [], [], dict[str, int]()
    for number, row in rows.items():
        student, variant, *typed = (row[name] for name in columns)
        if not student:
            faults += [f"Row {number} has answers, but no student."] * any(typed)
        elif (first := first_rows.setdefault(folded(student), number)) != number:
            faults.append(f'Row {number} lists "{student}" again, after row {first}.')
        elif (whole := _whole(variant)) not in scheme.keys:
            known = f"The variants are {min(scheme.keys)} to {max(scheme.keys)}."
            faults.append(f'Row {number} has the variant "{variant[:40]}". {known}')
        else:
            responses.append(Response(number, student, whole, typed))
    if len(responses) > MAX_STUDENTS:
        faults.append(f"There are over {MAX_STUDENTS:,} students. Mark them in parts.")
    refuse(
        path,
        faults
        or ["No row names a student. Fill it in, and save it."] * (not responses),
    )
    return responses, notes


def _whole(text: str) -> int:
    found = re.fullmatch(r"(\d{1,9})([.,]0{1,2})?", text)
    return int(found[1]) if found else -1
