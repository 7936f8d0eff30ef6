"""A regular text table's columns, through pandas' parser: many times as quick as by row.

pandas forgives what we refuse, such as a short row. So its columns are used only where
counts show that every line was one whole row. Any other file is read by row.
"""

import io
import re
import warnings
from contextlib import suppress

import numpy as np
import pandas as pd

from teachboost.arrays import Array
from teachboost.datasets import cells
from teachboost.datasets.column_types import GAPS, Cells, Floats, marks_of
from teachboost.datasets.text_rows import Cell, Rows, TextRows

Columns = list[Cells | Floats]

WHOLE = ""  # in place of a decimal mark, for a column that has none
# Before 3.1, pandas' usual converter can miss the last bit.
IS_EXACT = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
EXACT = {} if IS_EXACT else {"float_precision": "round_trip"}


def in_bulk(
    rows: Rows, first_row: int, samples: list[Cells], may_be_numbers: list[bool],
    gaps: list[Cell], decimal: str | None,
) -> tuple[range, Columns] | None:  # fmt: skip
    """The rows' numbers and the columns, of which `samples` has the first cells."""
    if not isinstance(rows, TextRows) or _would_mislead(rows):
        return None
    utf8, separator, width = rows.utf8, rows.separator, len(samples)
    file = io.BytesIO(utf8)
    start = sum(len(file.readline()) for _ in range(first_row - 1))
    end = len(utf8) - len(tail := utf8[-99:]) + len(tail.rstrip(b"\r\n"))
    body = np.frombuffer(utf8, np.uint8)[start:end]
    between, breaks = (np.count_nonzero(body == ord(c)) for c in (separator, "\n"))
    if max((breaks + 1) * width, between) > cells.MAX_CELLS:
        return None

    words = {*GAPS, *(gap for gap in gaps if isinstance(gap, str))}
    found = [
        _only_mark(sample, words) if may else None
        for sample, may in zip(samples, may_be_numbers, strict=True)
    ]
    mark = decimal or max(".,", key=found.count)
    trusted = [mark] + [WHOLE] * (WHOLE in found and not _has_leading_zero(body))
    for quick in (trusted[:n] for n in range(len(trusted), -1, -1)):
        marks = [own if own in quick else None for own in found]
        with suppress(ValueError):
            file.seek(start)
            columns = _parsed(file, separator, marks, mark, words)
            break
    else:
        return None

    between -= sum(c.count(separator) for c in columns if isinstance(c, Cells))
    is_empty = np.logical_and.reduce([column.is_blank() for column in columns])
    n = len(is_empty)
    is_whole = (len(columns), n, between) == (width, breaks + 1, n * (width - 1))
    return (
        (range(first_row, first_row + n), columns)
        if is_whole and not is_empty.any()
        else None
    )


def _would_mislead(rows: TextRows) -> bool:
    """pandas reads past a quote within a cell, and loses its place at a lone return."""
    inner_quote = f'"(?<=[^{rows.separator}\n"]")[^{rows.separator}\r\n"]'
    traps = {b'"': inner_quote.encode(), b"\r": b"\r(?!\n)"}
    return rows.separator == " " or any(
        sign in rows.utf8 and re.search(trap, rows.utf8) for sign, trap in traps.items()
    )


def _only_mark(sample: Cells, gaps: set[str]) -> str | None:
    """The decimal mark, if a cell settles it. Then the column is no code, either."""
    if all(map(str.isdigit, sample.distinct)):
        return WHOLE
    typed = [cell for cell in sample.distinct if cell not in gaps]
    marks = marks_of(typed)
    return marks[0] if len(marks) == 1 and marks[0] in "".join(typed) else None


def _has_leading_zero(body: Array) -> bool:
    """Whether any cell may be a code such as 007, which must stay text."""
    is_digit = body - ord("0") < 10
    could_begin = (body[:-1] == ord("0")) & is_digit[1:]
    could_begin[1:] &= (
        ~is_digit[:-2] & (body[:-2] != ord(".")) & (body[:-2] != ord("-"))
    )
    return bool(could_begin.any())


def _parsed(
    file: io.BytesIO, separator: str, marks: list[str | None], mark: str, gaps: set[str]
) -> Columns:
    """Raises a ValueError if a column with a mark holds anything but plain numbers."""
    kinds = {j: float if own else object for j, own in enumerate(marks) if own != WHOLE}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = pd.read_csv(
            file, sep=separator, header=None, skipinitialspace=True, decimal=mark,
            dtype=kinds, keep_default_na=False,
            na_values={j: gaps for j, own in enumerate(marks) if own}, **EXACT,
        )  # fmt: skip
    columns: Columns = []
    for own, (_, column) in zip(marks, frame.items(), strict=True):
        values = column.to_numpy()
        if own is None:
            columns.append(Cells.of(values).stripped())
        elif (
            np.isinf(values).any()
            if own
            else values.dtype != np.int64 or values.max() >= 1e15
        ):
            raise ValueError("This takes a closer look.")
        else:
            columns.append(Floats(values.astype(float, copy=False), own))
    return columns
