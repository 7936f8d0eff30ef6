"""Reading a user's own table: where it starts and ends, and which column is the target.

docs/your-data.md states the rules.
"""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachboost.datasets import cells
from teachboost.datasets.bulk import in_bulk
from teachboost.datasets.cells import Cell, Rows, as_text
from teachboost.datasets.column_types import (
    DECIMAL_COMMA,
    Cells,
    Column,
    Floats,
    UnclearColumn,
    is_number,
    with_gaps,
)

ROW_LABEL = "row label"  # for the unnamed first column that R and pandas write
TOTAL = re.compile(r"(?i)(grand |sub-?)?(totals?|totaal|totale|sum|summe|gesamt):?")
MEAN = re.compile(r"(?i)(mean|average|avg\.?|mittelwert):?")
SAMPLE_ROWS = 20
TOO_SHORT = "Is it a note, or is the file cut short?"
TOO_LONG = "Put quotes round a cell that holds the separator, as a decimal comma may."


class Table(NamedTuple):
    frame: pd.DataFrame  # an unclear column is here as text
    notes: list[str]  # what was skipped or decided
    unclear: dict[str, str]  # by column, why it could not be read

    def column(self, name: object) -> str:
        hints = [note for note in self.notes if "encoding=" in note]
        return find_column(name, list(self.frame), *hints[:1])


def read_table(path: str | Path, target: str | None, **options: Any) -> tuple[Any, Any]:
    """The features and the target (or None) from a CSV, TSV or Excel file.

    Each column comes back as floats, dates or text, with its gaps. What was skipped or
    decided is listed in ``X.attrs["notes"]``. What would need a guess raises a
    ValueError, which names the option that settles it: `text`, `gaps`, `decimal`,
    `encoding`, `sheet` or `header_row`. docs/your-data.md describes them.
    """
    table = parse_table(read_file(path), **options)
    X = table.frame
    y = None if target is None else X.pop(table.column(target))
    if table.unclear:
        raise UnclearColumn("\n".join(islice(table.unclear.values(), 10)))
    if X.columns.empty:
        raise ValueError("The table has only one column, and so no feature.")
    X.attrs["notes"] = table.notes
    return X, y


def read_file(path: str | Path) -> bytes:
    """A file's bytes. One that is too large is refused before it is opened."""
    cells.require_small((path := Path(path).expanduser()).stat().st_size)
    return path.read_bytes()


def parse_table(
    content: bytes, text: Any = (), gaps: Any = (), decimal: str | None = None,
    encoding: str | None = None, sheet: str | None = None, header_row: Any = "auto",
) -> Table:  # fmt: skip
    """Every column of a file's content. The options are those of `read_table`."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    notes: list[str] = []
    rows, separator = cells.read_cells(content, sheet, encoding, notes)
    gaps = [g if isinstance(g, str) else float(g) for g in pd.Series(gaps).tolist()]
    gaps += list(map(as_text, gaps))
    header, body = _header_and_body(rows, header_row, notes)
    sample = list(islice(body, SAMPLE_ROWS))
    numbers, columns = _by_row(header, iter(sample), bool(separator))
    as_labels = {folded(name) for name in ["", *np.ravel(text)]}
    may_be_numbers = [folded(as_text(name)) not in as_labels for name in header]
    whole = in_bulk(rows, numbers[0], columns, may_be_numbers, gaps, decimal)
    numbers, columns = whole or _by_row(header, chain(sample, body), bool(separator))
    places = _named_places(header, columns, notes)
    labels = {find_column(name, list(places)) for name in np.ravel(text)}
    values, unclear, marks = {}, dict[str, str](), set[str]()

    def read(name: str, likely: str | None) -> None:
        if isinstance(own := columns[places[name]], Floats):
            values[name] = with_gaps(own.values, gaps)
            marks.update(own.mark)
            notes.extend([DECIMAL_COMMA] * (own.mark == ","))
            return
        it = Column(name, own, numbers, gaps)
        try:
            values[name] = it.as_text() if name in labels else it.read(decimal, likely)
            marks.update(it.marks if not it.marks[1:] and name not in labels else ())
            unclear.pop(name, None)
        except UnclearColumn as problem:
            values[name], unclear[name] = it.as_text(), str(problem)
        notes.extend(it.notes)

    for name in places:
        read(name, None)
    # A mark that a column leaves open needs the separator and the others to agree on it.
    usual = "," if separator == ";" else "."
    for name in list(unclear):
        is_plain = separator == "," and "," not in "".join(values[name].dropna())
        if marks == {usual} or (is_plain and not marks):
            read(name, usual)
    frame = pd.DataFrame(values)
    with np.errstate(all="ignore"):  # an overflow is simply no match
        _refuse_totals(frame, numbers)
        notes += _codes_for_gaps(frame.select_dtypes("number"))
    return Table(frame, list(dict.fromkeys(notes)), unclear)


def folded(name: object) -> str:
    return unicodedata.normalize("NFC", str(name)).strip().casefold()


def find_column(name: object, names: Sequence[str], hint: str = "") -> str:
    """The column of this name, in any letter case. A miss lists the near names."""
    name, wanted = unicodedata.normalize("NFC", str(name)).strip(), folded(name)
    if name in names or len(same := [n for n in names if n.casefold() == wanted]) == 1:
        return name if name in names else same[0]
    close = get_close_matches(wanted, [n.casefold() for n in names])
    near = [n for n in names if n.casefold() in close or wanted in n.casefold()]
    listed = ", ".join(f'"{n}"' for n in (near or names)[:20])
    lead = "The nearest names are" if near else "The columns include"
    raise ValueError(f'There is no column "{name}". {lead} {listed}. {hint}'.strip())


def _header_and_body(rows: Rows, header_row: Any, notes: list[str]) -> tuple[Any, Rows]:
    top = dict(islice(rows, max(200, header_row if isinstance(header_row, int) else 0)))
    if not top:
        raise ValueError("The file is empty.")
    if header_row is None:
        width = max(map(_length, top.values()))
        return [f"column {n + 1}" for n in range(width)], chain(top.items(), rows)
    if (number := _find_header(top) if header_row == "auto" else header_row) not in top:
        raise ValueError(f"header_row is {number!r}, but there is no such row.")
    if number > min(top):
        notes.append(f"Skipped what stands above the names in row {number}.")
    return top[number], chain((row for row in top.items() if row[0] > number), rows)


def _length(row: list[Cell]) -> int:
    return max(place for place, cell in enumerate(row, start=1) if cell != "")


def _find_header(rows: dict[int, list[Cell]]) -> int:
    """The first row that is not much emptier than the table, as a title is."""
    filled = {n: len(row) - row.count("") for n, row in rows.items()}
    width = sorted(filled.values())[-2:][0]  # one overlong row does not set it
    for number, count in filled.items():
        if count + (rows[number][0] == "") >= width or count > max(2, width / 2):
            break
    numbers = [as_text(cell) for cell in rows[number] if is_number(cell)]
    are_places = len(numbers) > 2 and numbers == list(map(str, range(len(numbers))))
    if are_places or all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numbers):
        return number
    hint = " Are there decimal commas in a file that commas separate?"
    raise ValueError(
        f"Row {number} should name the columns, but it holds the number {numbers[0]}."
        f"{hint * (number > min(rows))} If the columns have no names, pass "
        f"header_row=None, and if these are their names, header_row={number}."
    )


def _by_row(header: list[Cell], body: Rows, is_text: bool) -> tuple[Any, Any]:
    """The rows' numbers, and the columns. Cells take far less memory in arrays."""
    width, numbers, blocks = len(header), list[int](), []
    named = _length(header)
    while block := dict(islice(body, 100_000 // width + 1)):
        for number, row in block.items():
            if len(row) < named or any(row[width:]):
                start = f'Row {number}, which starts "{as_text(row[0])[:40]}",'
                cause = TOO_SHORT if len(row) < named else TOO_LONG
                raise ValueError(f"{start} has {len(row)} cells, not {named}. {cause}")
            row[width:] = [""] * (width - len(row))
        numbers += block
        if len(numbers) * width > (most := cells.MAX_CELLS):
            raise ValueError(f"The table has over {most:,} cells. {cells.TOO_LARGE}")
        blocks.append(np.array([*block.values()], "T" if is_text else object))
    if not blocks:
        raise ValueError("There are no rows of data below the names.")
    columns = (np.concatenate([block[:, j] for block in blocks]) for j in range(width))
    return numbers, list(map(Cells.of, columns))


def _named_places(header: list[Cell], columns: Any, notes: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, name in enumerate(map(as_text, header)):
        if not name and not columns[place].is_blank().all():
            name = f"column {place + 1}" if places else ROW_LABEL
            notes.append(f'Column {place + 1} has no name, and is called "{name}".')
        if name and places.setdefault(name, place) != place:
            raise ValueError(f'{header.count(name)} columns are named "{name}".')
    return places


def _refuse_totals(frame: pd.DataFrame, row_numbers: Sequence[int]) -> None:
    """A row of totals would be learnt as one enormous case, and one of means as a case."""
    numbers = frame.select_dtypes("number").to_numpy(float)
    is_filled = ~np.isnan(numbers).all(axis=1)
    totals, means, filled = list[int](), list[int](), np.flatnonzero(is_filled)
    for _, column in frame.select_dtypes(object).items():
        words = column if is_filled.all() else column[is_filled]
        distinct = [word for word in words.unique() if isinstance(word, str)]
        if found := list(filter(TOTAL.fullmatch, distinct)):
            totals += words.index[words.isin(found)].tolist()
        if len(distinct) > max(4, 0.9 * len(words)):  # or "average" may be a rating
            named = words[words.isin(filter(MEAN.fullmatch, distinct))]
            means += named.drop_duplicates().index.tolist()  # each costs a pass
    for place in [*totals[:20], *means, *filled[:1], *filled[-1:]]:
        is_other = np.ones((len(numbers), 1), bool)
        is_other[[place, *totals, *means]] = False
        counts = is_other & ~np.isnan(numbers)
        row, known = numbers[place], ~np.isnan(numbers[place])
        sums = numbers.sum(axis=0, where=counts)
        adds_up = np.isclose(sums, row, 0.01 if place in totals else 1e-6, 0)[known]
        is_total = is_mean = False
        if place in totals or adds_up.all():
            most = np.fmax.reduce(numbers, axis=0, where=counts, initial=np.nan)
            # By chance, a few small whole numbers can add up, and so can centred ones.
            is_telling = (((numbers > 0) & counts).sum(axis=0) > 3) & (row / 2 > most)
            is_total = adds_up.all() and is_telling.any()
            is_total |= place in totals and (adds_up.any() or (row > most)[known].all())
        if place in means:
            is_mean = np.isclose(sums / counts.sum(axis=0), row, 0.01, 0.005)[
                known
            ].all()
        if is_total or is_mean:
            looks = f"looks like a row of {'means' if is_mean else 'totals'}"
            raise ValueError(f"Row {row_numbers[place]} {looks}. Delete it.")


def _codes_for_gaps(numbers: pd.DataFrame) -> list[str]:
    """Notes on a value that several columns often hold, far from all their others."""
    columns: dict[float, list[str]] = {}
    for name, x in zip(numbers, numbers.to_numpy(float).T, strict=True):
        for end in {np.fmin.reduce(x), np.fmax.reduce(x)} - {0, 1}:
            if np.count_nonzero(x == end) > max(1, len(x) / 100):
                rest = x[(x != end) & ~np.isnan(x)]
                is_far = len(rest) > 2 and np.abs(rest - end).min() > rest.std(ddof=1)
                if is_far and len(pd.unique(rest)) > 2:
                    columns.setdefault(end, []).append(f'"{name}"')
    note = "{0:g} stands apart in {1}. If it means a gap, pass gaps=[{0:g}]."
    return [note.format(v, ", ".join(n[:5])) for v, n in columns.items() if n[1:]]
