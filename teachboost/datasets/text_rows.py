"""From text to numbered rows of cells, with the standard library alone."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

SEPARATORS = "\t;|,"  # the comma last, since it may be a decimal mark

Cell = str | float  # a float only where a workbook stores a number
Rows = Iterator[tuple[int, list[Cell]]]  # by the number that an editor shows


def split_text(text: str) -> tuple[Rows, str]:
    """The rows that are not empty, and the separator that parts their cells."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Row {line} holds a NUL byte: it is damaged, or no table.")
    separator = max(SEPARATORS + " ", key=lambda each: _rows_that_agree(text, each))
    return TextRows(text.encode(), separator), separator


class TextRows(Iterator[tuple[int, list[Cell]]]):
    """Rows that keep their text, for a reader that can take the rest all at once."""

    def __init__(self, utf8: bytes, separator: str) -> None:
        self.utf8, self.separator = utf8, separator
        self._rows = _split(utf8, separator)

    def __next__(self) -> tuple[int, list[Cell]]:
        return next(self._rows)


def _reader(utf8: bytes, separator: str, strict: bool) -> Any:
    file = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", newline="")
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows_that_agree(text: str, separator: str) -> float:
    """How many of the first rows this separator cuts into one same number of cells."""
    head = text[: csv.field_size_limit() - 1].encode()
    if separator.encode() not in head:
        return 0
    widths = Counter(len(row) for row in _reader(head, separator, strict=False))
    count = max((count for width, count in widths.items() if width > 1), default=0)
    return count / 4 if separator == " " else count  # words have spaces too


def _split(utf8: bytes, separator: str) -> Rows:
    reader, number = _reader(utf8, separator, strict=True), 1
    # A lone mark, as for "ditto", swallows all that lies before the next one.
    has_swallowed = re.compile(rf"(?=[{separator}\r\n]).*[{separator}]", re.S).match
    try:
        for row in reader:
            if reader.line_num > number and any(map(has_swallowed, row)):
                raise csv.Error("a lone one, perhaps a ditto mark")
            if any(row := list(map(str.strip, row))):
                yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        problem = "a quotation mark that is not closed at the end of its cell"
        raise ValueError(f"Row {number} has {problem} ({error}). Correct it.") from None
