"""Telling a lesson that is as it was released from one that somebody has edited.

A released notebook carries a stamp in its metadata: a fingerprint of the whole, and one
of each cell's text. Version 0.1.0 had none, so its stamps are kept in first_stamps.json.
"""

import hashlib
import json
from functools import cache
from importlib import resources
from typing import Any

Notebook = dict[str, Any]  # as JSON, or as nbformat reads it
Stamp = dict[str, Any]  # {"lesson": fingerprint, "cells": {id: fingerprint}}

KEY = "teachboost"
# What Jupyter and its relatives write into a cell that is merely run, folded or clicked.
INCIDENTAL = {
    "collapsed",
    "deletable",
    "editable",
    "ExecuteTime",
    "execution",
    "jupyter",
    "scrolled",
    "trusted",
    "vscode",
}


def make_stamp(notebook: Notebook) -> Stamp:
    cells = {cell["id"]: cell_fingerprint(cell) for cell in notebook["cells"]}
    return {"lesson": fingerprint(notebook), "cells": cells}


def stamp_of(notebook: Notebook, name: str) -> Stamp | None:
    """The stamp of the release that the file `name` began as, if it is one of ours."""
    return notebook.get("metadata", {}).get(KEY) or _first_stamps().get(name)


def is_as_released(notebook: Notebook, name: str) -> bool:
    stamp = stamp_of(notebook, name)
    return stamp is not None and stamp["lesson"] == fingerprint(notebook)


def fingerprint(notebook: Notebook) -> str:
    """Of the text, code, tags and attachments. Outputs and blank cells do not count."""
    return _digest(
        [
            [cell_fingerprint(cell), _settings(cell), cell.get("attachments") or {}]
            for cell in notebook["cells"]
            if "".join(cell["source"]).strip() or cell.get("attachments")
        ]
    )


def cell_fingerprint(cell: dict[str, Any]) -> str:
    return _digest([cell["cell_type"], "".join(cell["source"])])


def _settings(cell: dict[str, Any]) -> dict[str, Any]:
    unset: list[Any] = [[], {}, {"slide_type": ""}]  # as the inspector leaves them
    settings = cell.get("metadata", {}).items()
    return {k: v for k, v in settings if k not in INCIDENTAL and v not in unset}


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


@cache
def _first_stamps() -> dict[str, Stamp]:
    return json.loads(resources.files(KEY).joinpath("first_stamps.json").read_bytes())
