"""Whether a column holds numbers, dates or labels. In doubt, it says so."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachboost.arrays import Array, Indices, Mask, Vector
from teachboost.datasets.cells import Cell, as_text
from teachboost.inputs import without_case

GAPS = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"}
# These could be labels, so they are gaps only among numbers or dates.
GAPS_AMONG_NUMBERS = {"?", "-", "–", "—", ".", "..", ":", "None", "na", "#DIV/0!"}
GAPS_AMONG_NUMBERS |= {"#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
DECIMAL_COMMA = "Read numbers with a decimal comma."
FEW = 12  # so few values, each repeated, are labels even if they have numbers in them

SPACERS = " \u00a0\u202f'’"
THOUSANDS = {".": "," + SPACERS, ",": "." + SPACERS}  # by decimal mark
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, thousands in THOUSANDS.items()
}
CODE = re.compile(r"0\d+|\d{16,}")  # digits that a float would not keep
CURRENCY = r"[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|Rs\.?|kr"
DRESSED_NUMBER = re.compile(  # with a sign of some kind before it, or a unit after
    rf"[-−(<>~≈]?(?:{CURRENCY})? ?[-−]?\d+(?:[.,{SPACERS}]\d+)*(?!st$|nd$|rd$|th$)"
    r"\s?(?:[-+)%$€£°]|°?[^\W\d]\D{0,7}[23]?)?|-?[iI]nf"
)
DATE = re.compile(
    r"^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    r"|\d\d[-.]\d\d[-.]\d\d|\d\d?[ -/]MON[ -/]\d\d(?:\d\d)?|MON \d\d?,? \d{4})"
    r"((?:,? |T)\d\d?:.*|)$".replace("MON", r"[A-Za-z]{3,9}\.?")
)
ORDERS = ["%Y %m %d", "%d %m %Y", "%d %m %y", "%d %b %Y", "%d %b %y", "%b %d %Y"]
ORDERS_WITHOUT_DOTS = ["%m %d %Y", "%m %d %y", "%y %m %d"]


class UnclearColumn(ValueError):
    """A column that could only be read by guessing."""


def is_number(cell: Cell) -> bool:
    return isinstance(cell, float) or any(n.fullmatch(cell) for n in NUMBER.values())


def marks_of(typed: Sequence[str]) -> list[str]:
    """The decimal marks under which every cell is a number."""
    return [mark for mark in NUMBER if all(map(NUMBER[mark].fullmatch, typed))]


def with_gaps(numbers: Vector, gaps: Iterable[Cell]) -> pd.Series:
    if codes := [gap for gap in gaps if isinstance(gap, float)]:
        numbers = np.where(np.isin(numbers, codes), np.nan, numbers)
    return pd.Series(numbers, copy=False)


class Cells(NamedTuple):
    """A column as it was typed: its different cells as they first come, and each row's."""

    distinct: Array
    codes: Indices

    @classmethod
    def of(cls, cells: Array) -> "Cells":
        return cls(*pd.factorize(cells.astype(object, copy=False))[::-1])

    def stripped(self) -> "Cells":
        new = Cells.of(np.array(list(map(str.strip, self.distinct)), object))
        is_same = len(new.distinct) == len(self.distinct)
        return Cells(
            new.distinct, self.codes if is_same else new.codes.take(self.codes)
        )

    def is_blank(self) -> Mask:
        return (self.distinct == "").take(self.codes)

    def count(self, letter: str) -> int:
        if letter not in "".join(self.distinct):
            return 0
        return np.bincount(self.codes) @ [cell.count(letter) for cell in self.distinct]


class Floats(NamedTuple):
    """A column that is known to hold plain numbers and gaps alone."""

    values: Vector
    mark: str  # empty for whole numbers

    def is_blank(self) -> Mask:
        return np.isnan(self.values)


class Column:
    """One column's cells. Each distinct cell is examined once."""

    def __init__(self, name: str, cells: Cells, rows: Sequence[int], gaps: list[Cell]):
        self.name, self.rows, self.gaps = name, rows, {*GAPS, *gaps}
        distinct, self.codes = cells
        self.counts = dict(zip(distinct, np.bincount(self.codes).tolist(), strict=True))
        all_gaps = self.gaps | GAPS_AMONG_NUMBERS
        self.filled = [cell for cell in self.counts if cell not in all_gaps]
        self.typed = [cell for cell in self.filled if isinstance(cell, str)]
        self.marks = marks_of(self.typed)
        self.notes: list[str] = []

    def as_text(self, heed_case: bool = True) -> pd.Series:
        rarest_first = sorted(self.counts, key=self.counts.__getitem__)
        labels = {c: as_text(c) for c in rarest_first if c not in self.gaps}
        words = set(labels.values())
        commonest = {without_case(word): word for word in labels.values()}
        if commonest.keys() <= {"true", "false"}:
            labels = {cell: word.lower() for cell, word in labels.items()}
        elif "NA" in self.counts and all(re.fullmatch("[A-Z]{2}", w) for w in words):
            labels["NA"] = "NA"  # Namibia, or North America
            self._note("kept NA as a code, like the others")
        elif not heed_case and len(commonest) < len(words):
            labels = {cell: commonest[without_case(w)] for cell, w in labels.items()}
            self._note("joined labels that differ only in letter case")
        return self._spread(labels, object)

    def read(self, decimal: str | None, likely: str | None) -> pd.Series:
        """`decimal` is the user's mark; `likely` is what the rest of the file shows."""
        if self.marks:
            code = next(filter(CODE.fullmatch, self.typed), None)
            if not (code and all(as_text(cell).isdigit() for cell in self.filled)):
                return self._numbers(self._mark(decimal, likely))
            self._note(f"kept as text, since {code} looks like a code")
        elif not self._mostly([cell for cell in self.typed if DATE.match(cell)]):
            self._refuse_spoilt_numbers()
        elif (dates := self._dates()) is not None:
            return dates
        return self.as_text(heed_case=False)

    def _mark(self, decimal: str | None, likely: str | None) -> str:
        if decimal and decimal not in self.marks:
            cell = next(c for c in self.typed if not NUMBER[decimal].fullmatch(c))
            raise self._unclear(cell, f'which is not a number with decimal="{decimal}"')
        if len(self.marks) == 1:
            return self.marks[0]
        cell = next((c for c in self.typed if "." in c or "," in c), "")
        if cell and not (decimal or likely):
            problem = "where the mark could be a decimal or a thousands mark"
            raise self._unclear(cell, f'{problem}. Pass decimal="." or decimal=","')
        return decimal or likely or "."

    def _numbers(self, mark: str) -> pd.Series:
        plain = str.maketrans(mark + "−", ".-", THOUSANDS[mark])
        cells = "\n".join(self.typed).translate(plain).splitlines()
        values = dict(zip(self.typed, map(float, cells), strict=True))
        numbers = self._spread({c: values.get(c, c) for c in self.filled}, float)
        if np.isinf(numbers.to_numpy()).any():
            cell = list(self.counts)[self.codes[np.isinf(numbers).argmax()]]
            raise self._unclear(cell, "which is too large a number. Correct it")
        if mark == "," and any("," in cell or "." in cell for cell in self.typed):
            self.notes.append(DECIMAL_COMMA)
        for cell in sorted(GAPS_AMONG_NUMBERS & self.counts.keys() - self.gaps):
            self._note(f'read "{cell}" as a gap')
        return with_gaps(numbers.to_numpy(), self.gaps)

    def _dates(self) -> pd.Series | None:
        """The dates, if just one order of day, month and year reads them all."""
        cells = pd.Series(self.filled, self.filled).astype(str)
        days, times = (part for _, part in cells.str.extract(DATE).items())
        days = days.str.replace(r"(?<=[A-Za-z]{3})[A-Za-z]*\W+|\W+", " ", regex=True)
        orders = ORDERS + ORDERS_WITHOUT_DOTS * ("." not in self.typed[0][:3])
        readings = (pd.to_datetime(days, format=f, errors="coerce") for f in orders)
        whole = [reading for reading in readings if not reading.hasnans]
        if whole and all(map(whole[0].equals, whole)):
            texts = whole[0].dt.strftime("%Y-%m-%d") + times.str.lstrip(",")
            dates = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
            if not dates.hasnans:
                return self._spread(dates.dt.tz_localize(None), "datetime64[us]")
        cause = "day or month may be first" if whole[1:] else "not all can be read"
        self._note(f"kept as text. They look like dates, but {cause}. Write 2024-01-31")
        return None

    def _refuse_spoilt_numbers(self) -> None:
        """One stray word, or a unit, must not turn measurements into labels."""
        if not (odd := [cell for cell in self.typed if not is_number(cell)]):
            cell = next(c for c in self.typed if not NUMBER["."].fullmatch(c))
            raise self._unclear(cell, "but also a decimal point. Use one decimal mark")
        words = {cell for cell in odd if not DRESSED_NUMBER.fullmatch(cell)}
        if self._mostly([cell for cell in self.filled if cell not in words]):
            are_few = len(self.filled) <= min(FEW, self._rows_with(self.filled) / 2)
            if words or not are_few or self._rows_with(odd) == 1:
                advice = "Leave only plain numbers, and delete any row of units"
                raise self._unclear(odd[0], f"among what look like numbers. {advice}")
            self._note(f'read as labels, such as "{odd[0]}"')

    def _rows_with(self, cells: Sequence[Cell]) -> int:
        return sum(map(self.counts.__getitem__, cells))

    def _mostly(self, cells: Sequence[Cell]) -> bool:
        """Whether these are over half of the distinct values, or of the filled rows."""
        rows, of_rows = self._rows_with(cells), self._rows_with(self.filled)
        return 2 * len(cells) > len(self.filled) or 2 * rows > of_rows

    def _note(self, what: str) -> None:
        self.notes.append(f'"{self.name}": {what}.')

    def _spread(self, by_cell: Any, kind: type | str) -> pd.Series:
        values = pd.Series([by_cell.get(c, np.nan) for c in self.counts], dtype=kind)
        return pd.Series(values.to_numpy().take(self.codes), dtype=kind, copy=False)

    def _unclear(self, cell: Cell, problem: str) -> UnclearColumn:
        row = self.rows[int(np.argmax(self.codes == list(self.counts).index(cell)))]
        return UnclearColumn(
            f'Column "{self.name}" has "{as_text(cell)[:40]}" in row {row}, {problem}. '
            f"If the column holds labels, pass text=[{self.name!r}]."
        )
