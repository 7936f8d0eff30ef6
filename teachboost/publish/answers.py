"""Taking the answers out of a lecturer's copy of a lesson, for `--no-solutions`.

No pattern can recognise an answer, so nothing here looks for one. Code goes out only if
it is as the course released it, or if the lecturer has tagged it `keep`.
"""

import copy
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import nbformat
from nbformat import NotebookNode

from teachboost import editions
from teachboost.course import installed_lessons
from teachboost.exercises import Exercise, Feedback
from teachboost.publish.lesson import exercise_in

KEEP = "keep"


def remove_answers(notebook: NotebookNode, name: str) -> list[str]:
    """Reset or drop each cell that could hold an answer. Returns a line about each."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []  # a cell that is skipped would keep them
    stamp = editions.stamp_of(notebook, name)
    notebook.metadata = {
        key: value
        for key, value in notebook.metadata.items()
        if key in ("kernelspec", "language_info", editions.KEY)
    }
    if not _can_set_exercises(notebook, stamp):
        return []
    originals = stamp["cells"] if stamp else {}
    released = {*originals.values(), *_installed_cells()}
    questions = set(_exercise_sections(notebook)) if stamp else set()

    def is_safe(place: int, cell: NotebookNode) -> bool:
        return (
            not cell.source.strip()
            or editions.cell_fingerprint(cell) in released
            or KEEP in cell.metadata.get("tags", [])
            or (cell.cell_type == "markdown" and place not in questions)
        )

    safe = [is_safe(*numbered) for numbered in enumerate(notebook.cells)]
    set_already = {
        exercise_in(cell) for cell, ok in zip(notebook.cells, safe, strict=True) if ok
    }
    kept, report = [], []
    for place, cell in enumerate(notebook.cells):
        if safe[place]:
            kept.append(cell)
            continue
        original = _installed_cells().get(originals.get(cell.get("id"), ""))
        original = original or _blank_exercises().get(exercise_in(cell))
        if original and exercise_in(original) in set_already - {""}:
            original = None
        opening = cell.source.strip().splitlines()[0][:60]
        verdict = "reset" if original else "left out"
        report.append(f"{name}, cell {place + 1}, {verdict}: {opening}")
        if original:
            set_already.add(exercise_in(original))
            kept.append(_reset(cell, original))
    notebook.cells = kept
    return report


def _can_set_exercises(notebook: NotebookNode, stamp: editions.Stamp | None) -> bool:
    """False of a notebook that neither began with exercises nor names them now."""
    blanks = {editions.cell_fingerprint(cell) for cell in _blank_exercises().values()}
    began_with_some = stamp is not None and not blanks.isdisjoint(
        stamp["cells"].values()
    )
    code = "\n".join(c.source for c in notebook.cells if c.cell_type != "markdown")
    return began_with_some or bool(re.search("exercises|catalog", code))


def _exercise_sections(notebook: NotebookNode) -> Iterator[int]:
    """The places of the cells under each ## heading that has an exercise."""
    sections: list[list[int]] = [[]]
    for place, cell in enumerate(notebook.cells):
        is_heading = cell.cell_type == "markdown" and re.search("(?m)^## ", cell.source)
        # A heading that the lecturer added among the exercises does not end them.
        if is_heading and not (_is_new(cell) and _has_exercise(notebook, sections[-1])):
            sections.append([])
        sections[-1].append(place)
    for places in sections:
        if _has_exercise(notebook, places):
            yield from places


def _has_exercise(notebook: NotebookNode, places: list[int]) -> bool:
    cells = (notebook.cells[place] for place in places)
    return any(c.cell_type == "code" and "catalog[" in c.source for c in cells)


def _is_new(cell: NotebookNode) -> bool:
    return not re.fullmatch(r"cell-\d+", cell.get("id", ""))


def _reset(cell: NotebookNode, original: NotebookNode) -> NotebookNode:
    fresh = copy.deepcopy(original)
    fresh.id = cell.get("id", fresh.id)
    if "tags" in cell.metadata:  # where the lecturer put it among the slides
        fresh.metadata.tags = cell.metadata.tags
    return fresh


@cache
def _installed_cells() -> dict[str, NotebookNode]:
    return {
        editions.cell_fingerprint(cell): cell
        for path in installed_lessons()
        for cell in nbformat.read(path, as_version=4).cells
    }


def _blank_exercises() -> dict[str, NotebookNode]:
    cells = _installed_cells().values()
    return {exercise_in(cell): cell for cell in cells if exercise_in(cell)}


def load_ipython_extension(_: Any) -> None:
    """The kernel's own guard, against an answer in a cell that was tagged `keep`."""
    check = Exercise.check

    def refuse(exercise: Exercise) -> Any:
        raise ValueError(
            f'a cell tagged "{KEEP}" would give away the answer to "{exercise.name}"'
        )

    def check_unsolved(exercise: Exercise, answer: Any) -> Feedback:
        feedback = check(exercise, answer)
        return refuse(exercise) if feedback.correct else feedback

    Exercise.check = check_unsolved  # type: ignore[method-assign,assignment]
    Exercise.solution = refuse  # type: ignore[method-assign,assignment]
