"""Frames a second in the playground, while a point or the round slider is dragged."""

import tempfile
from pathlib import Path

from benchmarks.report import Report, markdown
from teachboost import datasets, labs
from teachboost.publish.folder import write_site
from teachboost.publish.runtime import runtime_files
from teachboost.publish.site import pages, static_files
from tests.browser.driver import (
    Notebook,
    chromium,
    course_server,
    point_at,
    settled,
    write_notebook,
)
from tests.browser.sites import served

SECONDS = 4
# The targets are for the first two. The others were not looked at while it was tuned.
CASES = {
    "Sine, 100 points, 100 stumps": {},
    "Circles, 100 points, 100 stumps": {"preset": "circles"},
    "Spiral, 100 points, 100 AdaBoost trees of depth 3": {
        "preset": "spiral",
        "method": "adaboost",
        "max_depth": 3,
    },
    "Sine, 500 points, 300 Huber trees of depth 4": {
        **dict(
            zip("Xy", (part.tolist() for part in datasets.make_sine(500)), strict=True)
        ),
        "method": "huber",
        "max_depth": 4,
        "n_estimators": 300,
    },
}

# A hand moves once in each frame of the screen. A frame counts if it shows a new model.
DRAG = """async ([what, x, y, seconds]) => {
  const canvas = document.querySelector('.tb-canvas');
  const slider = document.querySelector('input[data-do=round]');
  const caption = document.querySelector('.tb-caption');
  let [frames, shown, began] = [0, caption.textContent, performance.now()];
  for (let n = 0; performance.now() - began < 1000 * seconds; n++) {
    const far = Math.abs((n % 160) - 80);
    if (what === 'round') {
      slider.value = 10 + far;
      slider.dispatchEvent(new Event('input', {bubbles: true}));
    } else {
      const place = {clientX: x - far, clientY: y - far / 2, pointerId: 1, bubbles: true};
      canvas.dispatchEvent(new PointerEvent('pointermove', place));
    }
    await new Promise(requestAnimationFrame);
    frames += caption.textContent !== shown;
    shown = caption.textContent;
  }
  return frames / (performance.now() - began) * 1000;
}"""


def rates(page):
    page.locator(".tb-canvas").scroll_into_view_if_needed()
    sliding = page.evaluate(DRAG, ["round", 0, 0, SECONDS])
    settled(page)
    page.locator("input[data-do=round]").fill("100")
    settled(page)
    x, y = point_at(page, 50)
    page.mouse.move(x, y)
    page.mouse.down()
    dragging = page.evaluate(DRAG, ["point", x, y, SECONDS])
    page.mouse.up()
    return [f"{dragging:.0f}", f"{sliding:.0f}"]


def frame_rates():
    rows = []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site, course = Path(folder, "site"), Path(folder, "course")
        write_site(site, static_files() | runtime_files() | pages([], has_python=True))
        with served(site) as root, course_server(course) as address:
            for number, (name, settings) in enumerate(CASES.items()):
                page = browser.new_page(viewport={"width": 1400, "height": 900})
                page.goto(labs.playground(**settings).link(root))
                page.wait_for_function(
                    "!document.querySelector('.tb-playground').inert"
                )
                rows.append([name, *rates(page)])
                page.close()
                code = f"from teachboost import labs; labs.playground(**{settings})"
                write_notebook(course / f"{number}.ipynb", code)
                notebook = Notebook(browser, address, f"{number}.ipynb")
                notebook.run_all()
                rows[-1] += rates(notebook.page)
                notebook.close()
    headers = [
        "",
        "site: a point",
        "site: the round",
        "JupyterLab: a point",
        "JupyterLab: the round",
    ]
    _, site, _, notebook, _ = zip(*rows, strict=True)
    rates_by_case = [
        f"{a} on the site, and {b} in JupyterLab"
        for a, b in zip(site, notebook, strict=True)
    ]
    headlines = [
        [
            f"Refits a second of a dragged point. {name}",
            measured,
            "30" if "stumps" in name else "",
        ]
        for name, measured in list(zip(CASES, rates_by_case, strict=True))[::2]
    ]
    return Report(markdown(headers, rows), headlines)
