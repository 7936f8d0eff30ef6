"""What a class costs a real JupyterHub: each student logs in, and works lesson 2."""

import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks.report import duration, markdown
from teachboost.course import installed_lessons
from tests.browser.driver import TIME_A_KEY, Notebook, chromium
from tests.browser.hub import hub, log_in

STUDENTS, MOVES = 10, 10
LESSON = f"boosting-course/{installed_lessons()[2].name}"


def family(process):
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def megabytes(process):
    """Pages that processes share are shared out among them."""
    return sum(each.memory_full_info().pss for each in family(process)) / 1e6


def processor_seconds(process):
    total = 0
    for each in family(process):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def open_lesson(notebook):
    """Lesson 0, at which a student arrives, stays open."""
    notebook.page.evaluate(
        "path => { jupyterapp.commands.execute('docmanager:open', {path}) }", LESSON
    )
    notebook.wait_for(
        f"context.path === '{LESSON}' && context.kernelDisplayStatus === 'idle'"
    )


def all_press_at_once(notebooks, slider, times):
    """The median seconds from a key to its picture."""
    waits = []
    for _ in range(times):
        for notebook in notebooks:
            lab = (
                notebook.labs()
                .filter(has=notebook.page.get_by_role("slider", name=slider))
                .first
            )
            lab.scroll_into_view_if_needed()
            parts = [
                lab.get_by_role("slider", name=slider).element_handle(),
                lab.element_handle(),
            ]
            notebook.page.evaluate(
                f"parts => {{ window.press = () => ({TIME_A_KEY})(parts) }}",
                [*parts, "ArrowRight"],
            )
        moment = time.time() + 1
        for notebook in notebooks:
            notebook.page.evaluate(
                """at => { window.waited = new Promise(go => setTimeout(go, at - Date.now()))
                .then(window.press) }""",
                1000 * moment,
            )
        waits += [
            notebook.page.evaluate("window.waited") / 1000 for notebook in notebooks
        ]
    return median(waits)


def a_class_on_a_hub():
    names, rows = [f"student{n}" for n in range(STUDENTS)], []
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        hub(Path(folder), names) as (address, process),
    ):
        empty = megabytes(process)

        @contextmanager
        def stage(name, times=1):
            before = processor_seconds(process)
            yield
            spent = (processor_seconds(process) - before) / STUDENTS / times
            rows.append(
                [
                    name,
                    duration(spent),
                    f"{(megabytes(process) - empty) / STUDENTS:.0f} MB",
                ]
            )

        with stage("Logs in, and arrives at lesson 0"):
            notebooks = [Notebook.on(log_in(browser, address, name)) for name in names]
        with stage("Opens lesson 2 as well, and runs all of it"):
            for notebook in notebooks:
                open_lesson(notebook)
                notebook.run_all()
        with stage("Moves the round slider", MOVES):
            moved = all_press_at_once(notebooks, "Round", MOVES)
        with stage("Draws a new sample, which refits 500 rounds", 3):
            refitted = all_press_at_once(notebooks, "New sample", 3)
    table = markdown(
        [f"Each of {STUDENTS} students", "Processor time", "Memory in use after it"],
        rows,
    )
    return (
        f"{table}\n\nThe hub and its proxy add {empty:.0f} MB. When all {STUDENTS} press a key at "
        f"the same instant, the median wait is {duration(moved)} for the round, and "
        f"{duration(refitted)} for a refit, with their browsers on the same two cores."
    )
