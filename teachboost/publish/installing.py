"""`publish --url`: the package as a wheel on the site, and a cell that installs it."""

import re
import tempfile
from importlib import metadata, resources
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from wheel.wheelfile import WheelFile

from teachboost.course import installed_lessons
from teachboost.exercises import catalog
from teachboost.exercises.freezing import frozen

# No character that a shell or IPython would act on, since this goes into a command.
ADDRESS = re.compile(
    r"https?://[A-Za-z0-9.-]+(:\d+)?(/([\w.~+-]|%[0-9A-F]{2})*)*", re.ASCII
)
CELL = """# This installs the course's package if it is not there yet, as on Colab.
import importlib.util

if not importlib.util.find_spec("teachboost"):
    %pip install --quiet {address}
    importlib.invalidate_caches()"""
TAGS = "Wheel-Version: 1.0\nGenerator: teachboost\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
FROZEN = '''"""Every lesson's exercises, without their solutions."""

from teachboost.exercises.freezing import thawed

EXERCISES = list(map(thawed, {texts!r}))
'''


def wheel_name() -> str:
    return f"teachboost-{metadata.version('teachboost')}-py3-none-any.whl"


def installing_cell(url: str) -> NotebookNode:
    if not ADDRESS.fullmatch(url) or url.endswith(".html"):
        raise ValueError(
            f"--url must be the address of the site's folder, "
            f"such as https://example.org/boosting, not {url!r}."
        )
    return new_code_cell(
        CELL.format(address=f"{url.rstrip('/')}/{wheel_name()}"), id="install"
    )


def wheel(with_solutions: bool) -> bytes:
    """Made from the installed package, since a lecturer need not have its source."""
    package, about = (
        Path(str(resources.files("teachboost"))),
        metadata.distribution("teachboost"),
    )
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file()
        and "__pycache__" not in path.parts
        and package / "homework"
        not in path.parents  # it holds solutions to marked work
    }
    files |= {
        f"teachboost/notebooks/{path.name}": path.read_bytes()
        for path in installed_lessons()
    }
    if not with_solutions:
        files = {
            name: file
            for name, file in files.items()
            if "/exercises/lesson_" not in name
        }
        texts = list(map(frozen, catalog.values()))
        files["teachboost/exercises/lesson_all.py"] = FROZEN.format(
            texts=texts
        ).encode()
    stem = f"teachboost-{about.version}"
    # Whoever installs this is in a notebook already, and need not wait for JupyterLab.
    needs = re.sub(
        r"Requires-Dist: jupyterlab.*\n", "", about.read_text("METADATA") or ""
    )
    files[f"{stem}.dist-info/METADATA"] = needs.encode()
    files[f"{stem}.dist-info/WHEEL"] = TAGS.encode()
    for file in about.files or []:
        if file.parent.name == "jupyter_server_config.d":
            files[f"{stem}.data/data/etc/jupyter/{file.parent.name}/{file.name}"] = (
                file.read_binary()
            )
    with tempfile.TemporaryDirectory() as folder:
        with WheelFile(path := Path(folder, wheel_name()), "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return path.read_bytes()
