"""Rebuild the executed notebooks from their text form in notebooks/source.

python run.py notebooks          all of them
python run.py notebooks 01 02    those whose names start so
"""

import sys
import time
from pathlib import Path

import jupytext
import nbformat

from teachboost import editions
from teachboost.publish.execution import execute

HERE = Path(__file__).resolve().parent
KERNEL = {
    "display_name": "Python 3 (ipykernel)",
    "language": "python",
    "name": "python3",
}


def from_source(source: Path) -> nbformat.NotebookNode:
    """The notebook that a source describes, not yet run."""
    notebook = jupytext.read(source, fmt="py:percent")
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("tags", "alt")}
        if "hide-code" in cell.metadata.get("tags", []):
            cell.metadata["jupyter"] = {"source_hidden": True}
    notebook.metadata[editions.KEY] = editions.make_stamp(notebook)
    return notebook


def build(source: Path) -> Path:
    notebook = from_source(source)
    metadata = dict(notebook.metadata)
    execute(notebook, HERE)
    notebook.metadata = metadata
    target = HERE / f"{source.stem}.ipynb"
    nbformat.write(notebook, target)
    return target


def main(prefixes: list[str]) -> None:
    sources = sorted((HERE / "source").glob("*.py"))
    chosen = [s for s in sources if s.name.startswith(tuple(prefixes or [""]))]
    if not chosen:
        sys.exit(f"No lesson's name starts with {' or '.join(prefixes)}.")
    for source in chosen:
        began = time.perf_counter()
        size = build(source).stat().st_size
        print(f"{source.stem}: {time.perf_counter() - began:.1f} s, {size // 1000} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
