"""The installed lessons, and a student's own copy of them."""

import itertools
import json
from pathlib import Path
from typing import NamedTuple

from teachboost import editions
from teachboost.files import write_new

PACKAGE = Path(__file__).resolve().parent
OFFERED = ".teachboost-offered"  # the versions put beside edited lessons, one a line


def installed_lessons() -> list[Path]:
    """A wheel carries the notebooks inside the package; a checkout, beside it."""
    inside = PACKAGE / "notebooks"
    return sorted(
        (inside if inside.is_dir() else PACKAGE.parent / "notebooks").glob("*.ipynb")
    )


class Copied(NamedTuple):
    new: list[str]
    updated: list[str]
    edited: dict[str, str | None]  # with the name of any version put beside it just now


class Copy(NamedTuple):
    began_as: str | None  # the fingerprint of the release that it was copied from
    is_edited: bool


def copy_course(folder: Path) -> Copied:
    """Add missing lessons, and update unedited ones. An edited file is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = Copied([], [], {})
    for lesson in installed_lessons():
        content, target = lesson.read_bytes(), folder / lesson.name
        try:
            write_new(target, content)
            copied.new.append(lesson.name)
            continue
        except FileExistsError:
            theirs, latest = _examine(target), editions.fingerprint(json.loads(content))
        if theirs.is_edited:
            is_behind = theirs.began_as != latest
            beside = _offer(target, content, latest) if is_behind else None
            copied.edited[lesson.name] = beside
        elif theirs.began_as != latest:
            _replace(target, content)
            copied.updated.append(lesson.name)
    return copied


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def _examine(path: Path) -> Copy:
    try:
        notebook = json.loads(path.read_bytes())
        stamp = editions.stamp_of(notebook, path.name)
        is_edited = not editions.is_as_released(notebook, path.name)
        return Copy(stamp["lesson"] if stamp else None, is_edited)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return Copy(None, is_edited=True)  # whatever it is now, it is theirs


def _offer(edited: Path, content: bytes, version: str) -> str | None:
    """Put a new version beside an edited lesson, once: deleted, it stays deleted."""
    record = edited.with_name(OFFERED)
    if record.exists() and version in record.read_text("utf-8").split():
        return None
    endings = itertools.chain([".new"], (f".new-{n}" for n in itertools.count(2)))
    for ending in endings:
        beside = edited.with_name(f"{edited.stem}{ending}.ipynb")
        if not beside.exists() or not _examine(beside).is_edited:
            break
    _replace(beside, content)
    with record.open("a", encoding="utf-8") as file:
        print(version, file=file)
    return beside.name
