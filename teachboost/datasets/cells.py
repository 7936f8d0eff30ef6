"""From the bytes of a text file or a workbook to numbered rows of cells."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

MB = 1_000_000
MAX_BYTES, MAX_UNPACKED_BYTES, MAX_CELLS = 100 * MB, 400 * MB, 20_000_000
TOO_LARGE = "Take a sample of its rows, or use LightGBM, which is built for that."
SEPARATORS = "\t;|,"  # the comma last, since it may be a decimal mark
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DAMAGE = CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError

Cell = str | float  # a float only where a workbook stores a number
Rows = Iterator[tuple[int, list[Cell]]]  # by the number that an editor shows


def require_small(size: int, limit: int = MAX_BYTES, what: str = "The file") -> None:
    if size > limit:
        sizes = f"{-(-size // MB):,} MB, and the limit is {limit // MB:,} MB"
        raise ValueError(f"{what} is {sizes}. {TOO_LARGE}")


def read_cells(content: bytes, sheet: Any, encoding: Any, notes: list[str]) -> Any:
    """The rows that are not empty, and the separator, of which a workbook has none."""
    require_small(len(content))
    if content.startswith((ZIP, OLD_EXCEL)):
        return _workbook(content, sheet, notes), ""
    if sheet is not None:
        raise ValueError("This is a text file, which has no sheets. Leave sheet out.")
    given = [encoding.lower()] if encoding else []
    decoded = UnicodeDammit(content, given, user_encodings=["utf-8", "windows-1252"])
    if (used := decoded.original_encoding or "utf-8") not in given and given:
        raise ValueError(f"The file cannot be read with encoding={encoding!r}.")
    if not (given or used.startswith("utf")):
        advice = 'pass encoding="cp1251" for Cyrillic, "cp949" for Korean, and so on'
        notes.append(f"Read as {used} text. If letters look wrong, {advice}.")
    text = unicodedata.normalize("NFC", decoded.unicode_markup or "")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Row {line} holds a NUL byte: it is damaged, or no table.")
    separator = max(SEPARATORS + " ", key=lambda each: _rows_that_agree(text, each))
    return _split(text.encode(), separator), separator


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def _reader(utf8: bytes, separator: str, strict: bool) -> Any:
    file = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", newline="")
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows_that_agree(text: str, separator: str) -> float:
    """How many of the first rows this separator cuts into one same number of cells."""
    head = text[: csv.field_size_limit() - 1].encode()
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


def _workbook(content: bytes, sheet: str | None, notes: list[str]) -> Rows:
    try:
        if content.startswith(ZIP):
            _require_small_workbook(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        if sheet is not None and sheet not in names:
            raise ValueError(f"There is no sheet {sheet!r}. The sheets are {names}.")
        grids = (book.get_sheet_by_name(n) for n in ([sheet] if sheet else names))
        with warnings.catch_warnings(action="ignore"):  # of merged cells
            grid = max(grids, key=lambda grid: grid.height * grid.width)
    except DAMAGE as error:
        causes = "It may be damaged, zipped or locked by a password"
        raise ValueError(f"This cannot be opened as a workbook. {causes}.") from error
    if sheet is None and len(names) > 1:
        notes.append(f'Read "{grid.name}", the largest of {len(names)} sheets.')
    for number, values in enumerate(grid.to_python(skip_empty_area=False), start=1):
        row = list(map(_cell, values)) if values.count("") < len(values) else []
        if row.count("") < len(row):
            yield number, row


def _require_small_workbook(archive: zipfile.ZipFile) -> None:
    """A small file can unpack to more than memory holds, which would end the kernel."""
    unpacked = sum(part.file_size for part in archive.infolist())
    require_small(unpacked, MAX_UNPACKED_BYTES, "Unpacked, the workbook")
    for name in archive.namelist():
        height, width = 0, 0
        for row, column in _filled_cells(archive.read(name)):
            height, width = max(height, row), max(width, column)
        if height * width > MAX_CELLS:
            reach = f"A sheet reaches row {height:,} and column {width:,}"
            advice = "Copy the table alone, with no stray cell or space, to a new one"
            raise ValueError(f"{reach}, over {MAX_CELLS:,} cells. {advice}.")


def _filled_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """The row and column of each cell with a value, in Excel's XML or OpenDocument's."""
    for cell in re.finditer(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>', xml):
        yield int(cell[2]), sum((c - 64) * 26**n for n, c in enumerate(cell[1][::-1]))
    row = column = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell)?[ />][^<]*", xml):
        n = int([1, *re.findall(rb'-repeated="(\d+)', tag[0])][-1])
        moves = {None: (0, 0), b"-row": (row + n, 0), b"-cell": (row, column + n)}
        row, column = moves[tag[1]]
        if b"value-type" in tag[0]:
            yield row, column


def _cell(value: Any) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return unicodedata.normalize("NFC", str(value)).strip()
