"""Tables and sentences for a notebook, in which a user's text stays text."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

MAX_ROWS = 12


@dataclass(frozen=True, repr=False)
class View:
    """HTML for a notebook, and the same content as plain text for anywhere else."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def escape(text: object) -> str:
    """Safe from HTML, and from MathJax, which pairs $ signs within one piece of text."""
    escaped = html.escape(str(text))
    return escaped.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def number(value: float, digits: int = 4) -> str:
    """One number, to `digits` decimals, or to as many significant digits if tiny."""
    return numbers([value], digits)[0]


def numbers(values: Sequence[float], digits: int = 4) -> list[str]:
    """Numbers with the same decimals: `digits` of them, or fewer if those are exact."""
    largest = max((abs(v) for v in values if np.isfinite(v)), default=0)
    if largest >= 1e9 or 0 < largest < 10.0 ** (1 - digits):
        shown = [f"{v:z.{max(digits, 1)}g}" for v in values]
    else:
        # Rounded twice, so that the last bit of a sum cannot tip a 5 either way.
        values = [round(float(v), digits + 6) for v in values]
        while digits and all(v == round(v, digits - 1) for v in values if v == v):
            digits -= 1
        shown = [f"{round(v, digits):z.{digits}f}" for v in values]
    return ["" if text == "nan" else _with_minus(text) for text in shown]


def _with_minus(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text


def sentence(text: str) -> View:
    return View(f"<p>{escape(text)}</p>", text)


def stacked(views: Iterable[View]) -> View:
    parts = list(views)
    return View(
        "".join(v.html for v in parts), "\n".join(v.text for v in parts if v.text)
    )


def side_by_side(views: Iterable[View]) -> View:
    """Next to each other where there is room, and stacked where there is not."""
    box = '<div style="display:inline-block;vertical-align:top;max-width:100%;margin-right:1.5em">'
    boxes = stacked(View(f"{box}{view.html}</div>", view.text) for view in views)
    return View(f"<div>{boxes.html}</div>", boxes.text)


def table(
    data: pd.DataFrame | pd.Series | dict,
    digits: int = 4,
    max_rows: int | None = MAX_ROWS,
    index: bool | None = None,
) -> View:
    """A table with a set precision. A long one shows its first and last rows.

    The index is shown unless it only counts the rows; `index` overrules that.
    """
    frame = pd.DataFrame(data)
    if index is None:
        index = frame.index.name is not None or not _counts_rows(frame.index)
    hidden = 0 if max_rows is None else max(len(frame) - max_rows, 0)
    head = (len(frame) - hidden + 1) // 2
    if hidden:
        frame = frame.iloc[np.r_[:head, head + hidden : len(frame)]]
    headers = [str(name) for name in frame.columns]
    columns = [as_text(column, digits) for _, column in frame.items()]
    if index:
        headers.insert(0, str(frame.index.name or ""))
        columns.insert(0, as_text(frame.index, digits))
    rows = [list(row) for row in zip(*columns, strict=True)]
    if not hidden:
        return grid(headers, rows)
    rows.insert(head, ["⋮"] * len(headers))
    note = sentence(f"{hidden:,} of {hidden + len(frame):,} rows not shown.")
    return stacked([grid(headers, rows), note])


def _counts_rows(index: pd.Index) -> bool:
    """Whether it is 0, 1, 2, …, perhaps sorted into another order."""
    return index.dtype.kind == "i" and np.array_equal(np.sort(index), range(len(index)))


def grid(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> View:
    """A table of cells that are already text."""

    def line(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(c)}</{tag}>" for c in cells) + "</tr>"

    body = "".join(line(row, "td") for row in rows)
    widths = [max(map(len, column)) for column in zip(headers, *rows, strict=True)]
    return View(
        '<div style="overflow-x:auto"><table class="dataframe">'
        f"<thead>{line(headers, 'th')}</thead><tbody>{body}</tbody></table></div>",
        "\n".join("  ".join(map(str.rjust, row, widths)) for row in [headers, *rows]),
    )


def as_text(column: Iterable[Any], digits: int = 4) -> list[str]:
    """A column's cells, with its floats all to the same precision."""
    values = list(column)
    is_float = [isinstance(v, Real) and not isinstance(v, Integral) for v in values]
    floats = iter(
        numbers([v for v, f in zip(values, is_float, strict=True) if f], digits)
    )
    return [
        next(floats) if f else str(v) for v, f in zip(values, is_float, strict=True)
    ]
