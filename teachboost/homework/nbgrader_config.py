"""nbgrader's settings. It reads them when it is run in this folder.

Marking runs students' code, with all the rights of whoever runs nbgrader. Do it in an
account or a virtual machine that holds nothing else, and has no network.
"""

from typing import Any

from nbformat.v4 import new_code_cell, new_output
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.preprocessors import ClearHiddenTests, NbGraderPreprocessor

# Set this to True once nobody can hand in any more, and generate the feedback again with
# --force. It then shows the hidden tests, and the input on which each failed.
REVEAL_HIDDEN_TESTS = False


class OneOfEachCell(NbGraderPreprocessor):
    """A copied answer cell would end the whole run, and a deleted one its student's."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        about = resources["nbgrader"]
        with Gradebook(about["db_url"]) as book:
            released = book.find_notebook(about["notebook"], about["assignment"])
            unseen = {cell.name for cell in released.source_cells}
            answers = [cell.name for cell in released.solution_cells]
        for cell in reversed(nb.cells):
            if (name := cell.metadata.get("nbgrader", {}).get("grade_id")) in unseen:
                unseen.remove(name)
            else:
                cell.metadata.pop("nbgrader", None)  # it still runs, as a plain cell
        role = {"schema_version": 3, "solution": True, "grade": False, "locked": False}
        for name in filter(unseen.__contains__, answers):
            nb.cells.append(
                new_code_cell(metadata={"nbgrader": role | {"grade_id": name}})
            )
        return nb, resources


class OnlyVerdicts(NbGraderPreprocessor):
    """A traceback quotes the hidden tests, and any cell of a student's could print them."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if cell.cell_type == "code":
            errors = {output.get("ename") for output in cell.outputs}
            verdict = next(
                (VERDICTS[name] for name in VERDICTS if name in errors), None
            )
            verdict = verdict or "It stopped with an error." * bool(errors - {None})
            cell.outputs = [new_output("stream", text=verdict)] if verdict else []
        return cell, resources


VERDICTS = {
    "CellTimeoutError": "It ran for too long, and was stopped.",
    "NotImplementedError": "The function is not written.",
    "AssertionError": "The function gave a wrong answer.",
}

c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.Execute.timeout = 10  # seconds for a cell, after which it is interrupted
c.OverwriteCells.add_missing_cells = True  # or a deleted test would never be run
c.Autograde.sanitize_preprocessors = [
    OneOfEachCell,
    *Autograde.sanitize_preprocessors.default(),
]
if not REVEAL_HIDDEN_TESTS:
    usual = GenerateFeedback.preprocessors.default()
    c.GenerateFeedback.preprocessors = [ClearHiddenTests, OnlyVerdicts, *usual]
