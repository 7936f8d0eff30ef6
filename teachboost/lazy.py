"""Importing a package's names only when they are first used."""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def lazy_names(
    package: str,
) -> tuple[Callable[[str], Any], Callable[[], Any], list[str]]:
    """`__getattr__`, `__dir__` and `__all__` for what a package's __init__.pyi imports."""
    stub = Path(sys.modules[package].__path__[0], "__init__.pyi").read_text("utf-8")
    homes = {
        alias.name: str(line.module)
        for line in ast.parse(stub).body
        if isinstance(line, ast.ImportFrom)
        for alias in line.names
    }

    def fetch(name: str) -> Any:
        if homes.get(name, package) != package:
            setattr(
                sys.modules[package], name, getattr(import_module(homes[name]), name)
            )
            return getattr(sys.modules[package], name)
        if name.isidentifier() and name[0] != "_" and find_spec(f"{package}.{name}"):
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return fetch, lambda: sorted(homes), sorted(homes)
