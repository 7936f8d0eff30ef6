"""From a class's responses to a table of marks, feedback for each, and a summary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from teachboost.files import require_free, write_all_new
from teachboost.worksheets.marking import BLANK, UNNAMED, Mark, Script, marked
from teachboost.worksheets.pages import render
from teachboost.worksheets.problem import OR
from teachboost.worksheets.responses import read_responses
from teachboost.worksheets.scheme import read_scheme
from teachboost.worksheets.sheets import as_csv, as_label

NAMES = "marks.csv", "summary.html", "feedback"


class Marking(NamedTuple):
    scripts: list[Script]
    notes: list[str]
    paths: list[Path]  # of `NAMES`

    @property
    def totals(self) -> str:
        """One sentence on the students whose every answer could be read."""
        totals = [script.earned for script in self.scripts if not script.unread]
        if not totals:
            return "No student has a total yet."
        return (
            f"{len(totals)} of {len(self.scripts)} students have a total. Out of "
            f"{self.scripts[0].most:g}, the mean is {mean(totals):.1f} and the median "
            f"{median(totals):g}; the lowest is {min(totals):g}, and the highest {max(totals):g}."
        )

    @property
    def unread(self) -> list[tuple[Script, Mark]]:
        return [(script, mark) for script in self.scripts for mark in script.unread]


def mark_worksheets(
    folder: str | Path, responses: str | Path, out: str | Path | None = None,
    sheet: str | None = None, encoding: str | None = None,
) -> Marking:  # fmt: skip
    """Write all of `NAMES`, or none, into `out`, which is `folder` unless it is given."""
    paths = table, summary, feedback = [Path(out or folder, name) for name in NAMES]
    scheme = read_scheme(Path(folder))
    read, notes = read_responses(
        Path(responses), scheme, sheet=sheet, encoding=encoding
    )
    require_free(paths, "To mark again, name a new folder with --out.")
    marking = Marking([marked(response, scheme) for response in read], notes, paths)
    if silent := [response.student for response in read if not any(response.typed)]:
        notes.append(
            f"These have no answers at all, and a total of 0: {', '.join(silent)}."
        )
    by_part = zip(*(script.marks for script in marking.scripts), strict=True)
    texts = {
        table: as_csv(
            [
                ["student", "variant", *scheme.parts, "total", "unread"],
                *map(_row, marking.scripts),
            ]
        ),
        summary: render(
            "summary.html", marking=marking, parts=list(map(_tally, by_part))
        ),
    }
    for script in marking.scripts:
        page = render(
            "feedback.html", script=script, problems=_problems(script, scheme.problems)
        )
        texts[feedback / _file_name(script)] = page
    write_all_new(texts)
    return marking


def _row(script: Script) -> list[Any]:
    """An unread answer leaves its mark and the total blank, so that neither is too low."""
    response, unread = script.response, [mark.key.name for mark in script.unread]
    marks = ["" if mark.earned is None else f"{mark.earned:g}" for mark in script.marks]
    total = "" if unread else f"{script.earned:g}"
    return [
        as_label(response.student),
        response.variant,
        *marks,
        total,
        " / ".join(unread),
    ]


def _tally(marks: Sequence[Mark]) -> dict[str, Any]:
    wrong = (mark for mark in marks if mark.earned is not None and not mark.is_right)
    reasons = Counter(reason for mark in wrong for reason in mark.reason.split(OR))
    return {
        "name": marks[0].key.name,
        "question": marks[0].key.question,
        "right": sum(mark.is_right for mark in marks),
        "blank": reasons.pop(BLANK, 0),
        "unnamed": reasons.pop(UNNAMED, 0),
        "mistakes": reasons.most_common(),
    }


def _problems(
    script: Script, known: dict[str, Any]
) -> Iterator[tuple[Any, list[Mark]]]:
    for topic in dict.fromkeys(mark.key.topic for mark in script.marks):
        problem = known.get(f"{script.response.variant} {topic}", {"title": topic})
        yield problem, [mark for mark in script.marks if mark.key.topic == topic]


def _file_name(script: Script) -> str:
    """The row's number keeps names apart that differ only in what is left out."""
    letters = "-".join(re.findall(r"\w+", script.response.student))[:50]
    return f"{letters or 'student'}-row-{script.response.row}.html"
