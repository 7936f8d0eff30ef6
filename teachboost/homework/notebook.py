"""Tasks as the cells of an nbgrader source notebook, which needs NumPy alone."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from pathlib import Path
from random import Random
from textwrap import indent
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from teachboost.files import require_free, write_all_new
from teachboost.homework.task import Inputs, Task
from teachboost.homework.tasks import TASKS
from teachboost.topics import require_each_once, seed_or_secret

CONFIG = "nbgrader_config.py"
USUAL_MARKS, AWKWARD_MARKS = 3, 2
INTRODUCTION = """# Boosting in code

Write each function in place of its `raise NotImplementedError()`, with NumPy and Python's standard library. Keep its name and its
arguments. Answers must be right to four decimals.

Under each task are two examples, which earn no marks, and two cells whose comment says what will be tested. When your work is marked,
those will hold hidden tests. A task earns {usual} marks if every usual test passes, and {awkward} if every awkward test passes: {total} in all.
A cell that runs for over ten seconds is stopped.

Before you hand this in, choose *Kernel ▸ Restart Kernel and Run All Cells*, and save it under the name that it came with."""
FIXED = {"editable": False, "deletable": False}


def write_assignment(
    topics: Sequence[str],
    folder: str | Path,
    name: str = "boosting",
    seed: int | None = None,
) -> Path:
    """Write the source notebook, and nbgrader's settings if the folder has none."""
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,60}", name, re.ASCII):
        raise ValueError(f"The name must be letters, digits, - and _, not {name!r}.")
    path, config = Path(folder, "source", name, f"{name}.ipynb"), Path(folder, CONFIG)
    require_free([path.parent], "Choose another --name, or another folder.")
    seed = seed_or_secret(seed)
    texts = {path: nbformat.writes(make_notebook(topics, seed))}
    if not config.exists():
        texts[config] = (resources.files(__package__) / CONFIG).read_text("utf-8")
    write_all_new(texts)
    return path


def make_notebook(topics: Sequence[str], seed: int) -> NotebookNode:
    """More topics, or another order, change none of the tasks."""
    require_each_once(topics, TASKS)
    total = len(topics) * (USUAL_MARKS + AWKWARD_MARKS)
    introduction = INTRODUCTION.format(
        usual=USUAL_MARKS, awkward=AWKWARD_MARKS, total=total
    )
    cells = [
        new_markdown_cell(introduction, id="introduction", metadata=FIXED),
        new_code_cell(
            "import itertools\nimport math\n\nimport numpy as np", id="imports"
        ),
    ]
    for number, topic in enumerate(topics, start=1):
        cells += _cells(number, topic, TASKS[topic](Random(f"{seed} {topic}")), seed)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _cells(number: int, topic: str, task: Task, seed: int) -> Iterator[NotebookNode]:
    question = f"## {number}. {task.title}\n{task.question}"
    yield new_markdown_cell(question, id=f"{topic}-question", metadata=FIXED)
    yield _code(topic, _answer(task, seed), None)
    examples = "\n\n".join(_example(task, inputs) for inputs in task.examples())
    yield _code(
        f"{topic}-examples",
        f"# Examples. If this cell shows nothing, both are right.\n{examples}",
        0,
    )
    usual = task.usual_cases([5, 6, 7, 8, 9, 10, 12, 14])
    yield _hidden(
        f"{topic}-usual", "inputs like the examples", task, usual, USUAL_MARKS
    )
    yield _hidden(
        f"{topic}-awkward", task.pitfalls, task, task.awkward_cases(), AWKWARD_MARKS
    )


def _code(name: str, source: str, points: int | None) -> NotebookNode:
    """A cell of tests or, with no points, a student's answer."""
    is_test = points is not None
    role = {"grade": is_test, "locked": is_test, "solution": not is_test, "task": False}
    marking = {"grade_id": name, "schema_version": 3} | role
    marking |= {"points": points} if is_test else {}
    return new_code_cell(source, id=name, metadata={"nbgrader": marking})


def _answer(task: Task, seed: int) -> str:
    """The model solution, with its details inside the part that nbgrader removes."""
    source = inspect.getsource(task.solution)
    function: Any = ast.parse(source).body[0]
    names = ", ".join(argument.arg for argument in function.args.args)
    lines = [
        f'"""Return {(text := inspect.getdoc(task.solution) or "")[0].lower()}{text[1:]}"""',
        "### BEGIN SOLUTION",
        f"# Made with --seed {seed}: keep it private.",
        *(f"{name} = {value!r}" for name, value in task.details.items()),
    ]
    body = source.splitlines()[function.body[0].end_lineno :]
    head = [f"def {function.name}({names}):", indent("\n".join(lines), "    ")]
    return "\n".join([*head, *body, "    ### END SOLUTION"])


def _example(task: Task, inputs: Inputs) -> str:
    names = inspect.getfullargspec(task.solution).args
    given = "".join(
        f"    {name}={_literal(value)},\n"
        for name, value in zip(names, inputs, strict=True)
    )
    return (
        f"answer = {task.solution.__name__}(\n{given})\n"
        f"np.testing.assert_allclose(answer, {_expected(task, inputs)}, atol=1e-4)"
    )


def _hidden(
    name: str, what: str, task: Task, cases: Iterable[Inputs], marks: int
) -> NotebookNode:
    rows = "".join(
        f"        ([{', '.join(map(_literal, inputs))}], {_expected(task, inputs)}),\n"
        for inputs in cases
    )
    source = f"""# Hidden tests, for {marks} marks: {what}.
### BEGIN HIDDEN TESTS
def hidden_tests():
    import contextlib
    import io

    import numpy as np

    for inputs, expected in [
{rows}    ]:
        shown = f"on the inputs {{inputs}}"
        # nbgrader gives no marks to a cell that shows a warning.
        with contextlib.redirect_stderr(io.StringIO()):
            answer = np.array({task.solution.__name__}(*inputs), float).ravel()
        np.testing.assert_allclose(answer, np.ravel(expected), atol=1e-4, err_msg=shown, strict=True)


hidden_tests()
### END HIDDEN TESTS"""
    return _code(name, source, marks)


def _expected(task: Task, inputs: Inputs) -> str:
    return repr((task.answer(inputs).round(6) + 0.0).tolist())


def _literal(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    if value.ndim == 1:
        return f"np.array({value.tolist()})"
    return (
        "np.array(["
        + "".join(f"\n        {row}," for row in value.tolist())
        + "\n    ])"
    )
