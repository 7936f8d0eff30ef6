"""Tables that pass through a lecturer's spreadsheet. Every cell stays as it was typed."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from teachboost.datasets import cells

MAX_BYTES = 20 * cells.MB  # ten times the answers to the largest set
MOST_FAULTS_LISTED = 20
UNEVEN = (
    'Keep the separators of blank cells, and put quotes round a cell such as "0,133".'
)


class Sheet(NamedTuple):
    rows: dict[int, dict[str, str]]  # by the number that a spreadsheet shows
    notes: list[str]


def as_csv(rows: Iterable[Sequence[Any]]) -> str:
    csv.writer(file := io.StringIO()).writerows(rows)
    text = file.getvalue()
    return text if text.isascii() else "\ufeff" + text  # or Excel garbles it


def as_label(text: str) -> str:
    """A user's text, which a spreadsheet will not take for a formula."""
    return "'" + text if text.startswith(tuple("=+-@\t\r\n")) else text


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def refuse(path: Path, faults: Sequence[str]) -> None:
    if faults:
        more = len(faults) - MOST_FAULTS_LISTED
        listed = [*faults[:MOST_FAULTS_LISTED], *[f"And {more} more."] * (more > 0)]
        raise ValueError("\n  ".join([f"Nothing was marked. In {path.name}:", *listed]))


def read_sheet(
    path: Path,
    columns: Sequence[str],
    sheet: str | None = None,
    encoding: str | None = None,
) -> Sheet:
    """The rows below the one that names `columns`, with their cells by folded name."""
    if path.stat().st_size > MAX_BYTES:
        refuse(path, [f"It is over {MAX_BYTES // cells.MB} MB, which no class needs."])
    notes: list[str] = []
    found, separator = cells.read_cells(path.read_bytes(), sheet, encoding, notes)
    rows = ((number, list(map(cells.as_text, row))) for number, row in found)
    wanted = list(map(folded, columns))
    names = next(
        (names for _, row in rows if wanted[0] in (names := list(map(folded, row)))),
        wanted[1:],  # without the first, no row can be told for the one with the names
    )
    if missing := [f'"{name}"' for name in wanted if name not in names]:
        refuse(
            path, [" ".join([f"No column is named {', '.join(missing[:8])}.", *notes])]
        )
    refuse(
        path, [f'Two columns are named "{n}".' for n in wanted if names.count(n) > 1]
    )
    read, faults = {}, []
    for number, row in rows:
        stray = [
            cell for name, cell in zip(names, row, strict=False) if cell and not name
        ]
        if separator and len(row) != len(names):
            faults.append(
                f"Row {number} has {len(row)} cells, not {len(names)}. {UNEVEN}"
            )
        elif stray:
            faults.append(f'Row {number} has "{stray[0][:40]}" under no heading.')
        read[number] = dict(zip(names, row, strict=False))
    refuse(path, faults or ["There are no rows below the names."] * (not read))
    return Sheet(read, notes)
