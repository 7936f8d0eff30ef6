"""Each control's move, to its new picture, in JupyterLab under Chromium."""

import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import nbformat

from benchmarks.report import Report, markdown, spread, times
from teachboost import labs
from tests.browser.driver import Notebook, chromium, course_server, timed

MOVES = 10
ROOT = Path(__file__).parents[1]

# Moves a control one stop, or back again.
MOVE = """
  const find = (what) => control.querySelector(what);
  const choose = (place) => {
    find('select').selectedIndex = place;
    find('select').dispatchEvent(new Event('change', {bubbles: true}));
  };
  const way = (isLast) => isBack ? -control.way : (control.way = isLast ? -1 : 1);
  const handle = find('.noUi-handle'), menu = find('select');
  const now = menu?.selectedIndex;
  if (handle) {
    const key = way(handle.ariaValueNow === handle.ariaValueMax) > 0 ? 'ArrowRight' : 'ArrowLeft';
    handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
  } else if (!menu) find('input[type=checkbox]').click();
  else if (!find('button')) choose(now + way(now + 1 === menu.length));
  else if (isBack) choose([...menu.options].findIndex((each) => each.value === control.tag));
  else {
    const last = [...control.querySelectorAll('button')].at(-1);
    control.tag = last.textContent.slice(0, -2);
    last.click();
  }
"""
TIME_A_MOVE = timed("control, area, isBack", MOVE)


class Timing(NamedTuple):
    lab: str
    control: str
    refits: bool
    taken: float  # milliseconds
    usual: float
    empty: float

    @property
    def ratio(self):
        return self.usual / self.taken

    @property
    def is_met(self):
        return self.ratio >= (3 if self.refits else 5) or self.taken <= self.empty + 5

    def __str__(self):
        return f"{self.control} {self.taken:.0f} ms, {times(self.ratio, 0 if self.is_met else 5)}"


def write_notebook(path, name):
    # With room for one result, every move of a refitting control really refits.
    setup = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from benchmarks.usual_pattern import EmptyLab, labs, usual\n"
        "labs.lab.CACHED_RESULTS = 1\n"
        f"lab = labs.{name}()\n"
        "inner = getattr(sys.modules[lab.__module__], 'fitted', None)\n"
        "if inner: lab.listeners.append(inner.cache_clear)"
    )
    cells = [
        nbformat.v4.new_code_cell(code)
        for code in (setup, "lab", "EmptyLab()", f"usual({name!r})")
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def time_controls(notebook, pairs):
    """The median milliseconds for each control, taking turns there and back."""
    handles = [
        [control.element_handle(), area.element_handle()] for control, area in pairs
    ]
    found = [[] for _ in pairs]
    for turn in range(MOVES // 2):
        for pair, own in zip(handles, found, strict=True):
            for is_back in False, True:
                taken = notebook.page.evaluate(TIME_A_MOVE, [*pair, is_back])
                own += [taken] if turn else []  # the first pair warms up
                notebook.page.wait_for_timeout(100)
    return [median(own) for own in found]


def time_lab(notebook, name):
    """An upload has no next stop, and nor has a menu with one entry."""
    lab, (area, blank) = getattr(labs, name)(), notebook.labs().all()
    peer = notebook.page.locator(".widget-interact")
    peer.locator("img").wait_for()
    rows = zip(lab.controls, area.locator(".teachboost-control").all(), strict=True)
    movable = {control.name: row for control, row in rows if len(control.options) > 1}
    pairs = [(peer, peer), (blank, blank), *((row, area) for row in movable.values())]
    usual, empty, *own = time_controls(notebook, pairs)
    for control, taken in zip(movable, own, strict=True):
        yield Timing(
            name, control, control in lab._parameters(lab.compute), taken, usual, empty
        )


def every_lab():
    rows, timings = [], []
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder, "course")
        with course_server(course) as address, chromium() as browser:
            for name in labs.names():
                write_notebook(course / f"{name}.ipynb", name)
                notebook = Notebook(browser, address, f"{name}.ipynb", height=2200)
                notebook.run_all()
                timings += (own := list(time_lab(notebook, name)))
                by_kind = (
                    "; ".join(str(t) for t in own if t.refits == kind)
                    for kind in (False, True)
                )
                rows.append(
                    [
                        f"`{name}`",
                        f"{own[0].usual:.0f} ms",
                        f"{own[0].empty:.0f} ms",
                        *by_kind,
                    ]
                )
                notebook.close()
    headlines = []
    for refits, kind, target in (False, "need no refit", 5), (True, "refit", 3):
        own = [timing for timing in timings if timing.refits == refits]
        missed = sum(not timing.is_met for timing in own)
        measured = f"{spread([t.ratio for t in own], target)}; " + (
            f"**{missed} miss**" if missed else "none misses"
        )
        headlines.append(
            [
                f"The {len(own)} controls that {kind}, against the usual pattern",
                measured,
                f"{target}× each",
            ]
        )
    return Report(
        markdown(["lab", "usual pattern", "empty lab", "no refit", "refit"], rows),
        headlines,
    )
