"""Drives JupyterLab in Chromium, for the browser tests and the benchmarks."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
PATIENCE_MS = 120_000
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {
        "windowingMode": "none"
    },  # draw cells off screen too
}


def timed(parameters, action):
    """A script that gives the milliseconds from `action` to a new picture in `area`."""
    return (
        f"([{parameters}]) => new Promise((resolve, reject) => {{"
        """
  const old = area.querySelector('img')?.src;
  const loaded = (event) => {
    if (event.target.src === old) return;
    area.removeEventListener('load', loaded, true);
    resolve(performance.now() - start);
  };
  area.addEventListener('load', loaded, true);
  setTimeout(() => reject(new Error('the picture did not change')), 30000);
  const start = performance.now();"""
        f"{action}}})"
    )


TIME_A_KEY = timed(
    "handle, area, key",
    "handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));",
)


def find_chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


def answering_address(log):
    """Jupyter prints its address a moment before it listens there."""
    if found := re.search(r"(http://127\.0\.0\.1:(\d+)\S*)\s", log):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", int(found[2]))) == 0:
                return found[1]
    return None


def write_settings(config_folder):
    settings = config_folder / "lab" / "user-settings" / "@jupyterlab"
    for plugin, values in SETTINGS.items():
        path = settings / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))


@contextmanager
def course_server(
    folder, command=(sys.executable, "-m", "teachboost", "lab"), options=(), port=0
):
    """Run `teachboost lab` with settings of its own. Yields the address it prints."""
    home = Path(f"{folder}-jupyter")
    home.mkdir(exist_ok=True)
    private = {f"JUPYTER_{k}_DIR": str(home / k) for k in ("CONFIG", "RUNTIME")}
    write_settings(home / "CONFIG")
    # Any free port, since two servers that start together could both pick the usual one.
    options = [
        f"--port={port}",
        "--no-browser",
        "--LabApp.expose_app_in_browser=True",
        *options,
    ]
    log = home / "log"
    with log.open("w") as file:
        server = subprocess.Popen(
            [*command, str(folder), *options],
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            env={k: v for k, v in os.environ.items() if k != "TQDM_DISABLE"} | private,
        )
    try:
        deadline = time.monotonic() + 600  # the command may have to install first
        while not (address := answering_address(log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, (
                log.read_text()
            )
            time.sleep(0.1)
        yield address
    finally:
        server.terminate()
        server.wait(60)


def write_notebook(path, *sources):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, path)


class Notebook:
    """One notebook, open in a page of its own."""

    def __init__(self, browser, address, name, height=900):
        self.page = browser.new_page(viewport={"width": 1400, "height": height})
        self.page.set_default_timeout(PATIENCE_MS)
        root, token = re.match(r"(.+?)/lab.*(token=\w+)", address).groups()
        self.page.goto(
            f"{root}/lab/workspaces/{Path(name).stem}/tree/{name}?{token}&reset"
        )
        self.wait_for("context.kernelDisplayStatus === 'idle'")

    @classmethod
    def on(cls, page):
        """The notebook that a page is opening already."""
        notebook = cls.__new__(cls)
        notebook.page = page
        notebook.wait_for("context.kernelDisplayStatus === 'idle'")
        return notebook

    def wait_for(self, condition):
        self.page.wait_for_function(
            f"""() => {{ const context = window.jupyterapp?.shell.currentWidget
            ?.sessionContext; return context && {condition}; }}"""
        )

    def run_all(self):
        self.page.evaluate(
            "() => jupyterapp.commands.execute('notebook:run-all-cells')"
        )
        self.wait_for("context.kernelDisplayStatus === 'idle'")

    def errors(self):
        found = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        return found.all_inner_texts()

    def labs(self):
        return self.page.locator(".teachboost-lab")

    def press(self, handle, area, key):
        """Press a key on a slider. Returns the milliseconds until the new picture."""
        elements = [handle.element_handle(), area.element_handle()]
        return self.page.evaluate(TIME_A_KEY, [*elements, key])

    def open_direction(self, handle):
        """An arrow key that can move this slider."""
        now, most = (handle.get_attribute(f"aria-value{end}") for end in ("now", "max"))
        return "ArrowLeft" if now == most else "ArrowRight"

    def drag(self, handle, pixels, steps):
        handle.hover()
        box = handle.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(
            box["x"] + box["width"] / 2 + pixels, box["y"] + 5, steps=steps
        )
        self.page.mouse.up()

    def pixels(self, area):
        return area.locator("img").evaluate(
            """(image) => { const canvas = document.createElement('canvas');
            [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
            canvas.getContext('2d').drawImage(image, 0, 0); return canvas.toDataURL(); }"""
        )

    def close(self):
        self.page.evaluate(
            "() => jupyterapp.shell.currentWidget.sessionContext.shutdown()"
        )
        self.page.close()


def point_at(area, point):
    """Where on the screen one of a playground's points is."""
    return area.locator(".tb-canvas > svg").evaluate(
        """(svg, point) => {
        const places = svg.querySelector('[data-points]').dataset.points.split(' ');
        const [x, y] = places[point].split(',').map(Number);
        const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [at.x, at.y]; }""",
        point,
    )


def drag_point(page, area, point, across, down, steps=6):
    area.locator(".tb-canvas").scroll_into_view_if_needed()
    x, y = point_at(area, point)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=steps)
    page.mouse.up()
    settled(page)


def settled(page):
    page.wait_for_function(
        "!document.querySelector('.tb-playground[aria-busy], .exercise[aria-busy]')"
    )


def accessibility_faults(page, selector="html"):
    """What axe-core finds against WCAG 2.2, at levels A and AA."""
    from teachboost.publish.runtime import from_npm, unpacked

    axe = from_npm(
        "axe-core",
        "4.14.1",
        "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745",
    )
    page.evaluate(unpacked(axe, ["axe.min.js"])[0].decode())
    levels = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate(
        "([where, runOnly]) => axe.run(where, {runOnly, preload: false})",
        [selector, levels],
    )
    return [
        (fault["id"], fault["nodes"][0]["html"][:200]) for fault in found["violations"]
    ]
