"""Tables and sentences for a notebook, in which a user's text stays text."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from numbers import Integral, Real
from typing import Any, ClassVar, NamedTuple

import numpy as np

MAX_ROWS = 12


class Grid(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]

    def headers_in_lines(self) -> list[tuple[str, ...]]:
        """The headers on as many lines as keep them about as narrow as their columns."""
        widths = (
            max(map(len, ["", *cells]))
            for _, *cells in zip(self.headers, *self.rows, strict=True)
        )
        wrapped = [
            textwrap.wrap(header, max(width, 8), break_long_words=False)[::-1]
            for header, width in zip(self.headers, widths, strict=True)
        ]
        return list(zip_longest(*wrapped, fillvalue=""))[::-1]


class Beside(NamedTuple):
    sides: Sequence[Sequence[Any]]


@dataclass(frozen=True, repr=False)
class View:
    """HTML for a notebook, and the same content as plain text for anywhere else.

    `blocks` has its sentences, grids and sketches, from the top down, for saving.
    """

    html: str
    text: str
    blocks: Sequence[Any] = ()
    on_projector: ClassVar[bool] = False

    def save(self, path: Any) -> Any:
        """Write it to a new .svg, .png, .pdf or .tex file."""
        from teachboost.views.saving import save

        return save(self, path)

    def _repr_html_(self) -> str:
        larger = f'<div style="zoom:1.5">{self.html}</div>'
        return larger if View.on_projector else self.html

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


def without_rounding_error(values: Any, size: float) -> Any:
    """Zero in place of what is left when numbers of this size cancel."""
    return np.where(np.abs(values) > 1e-13 * size, values, 0.0)


def told_apart(values: Sequence[float], digits: int = 4) -> list[str]:
    """As `numbers`, with more digits where two different values would look alike."""
    for more in range(digits, 10):
        if len(set(shown := numbers(values, more))) >= len(set(values)):
            return shown
    return [_with_minus(repr(float(value))) for value in values]


def _with_minus(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text


def sentence(text: str) -> View:
    return View(f"<p>{escape(text)}</p>", text, [text])


def stacked(views: Iterable[View]) -> View:
    parts = list(views)
    return View(
        "".join(v.html for v in parts),
        "\n".join(v.text for v in parts if v.text),
        [block for v in parts for block in v.blocks],
    )


def side_by_side(views: Iterable[View]) -> View:
    """Next to each other where there is room, and stacked where there is not."""
    box = '<div style="display:inline-block;vertical-align:top;max-width:100%;margin-right:1.5em">'
    sides = list(views)
    boxes = stacked(View(f"{box}{view.html}</div>", view.text) for view in sides)
    return View(
        f"<div>{boxes.html}</div>", boxes.text, [Beside([v.blocks for v in sides])]
    )


def columns_table(
    columns: Iterable[tuple[Any, Any]],
    digits: int = 4,
    max_rows: int | None = MAX_ROWS,
    exact: int = 0,
) -> View:
    """A table of (name, values) pairs. A long one shows its first and last rows.

    In the first `exact` columns, numbers that differ never look alike.
    """
    named = list(columns)
    n_rows = len(named[0][1]) if named else 0
    hidden = 0 if max_rows is None else max(n_rows - max_rows, 0)
    head = (n_rows - hidden + 1) // 2
    headers = [str(name) for name, _ in named]
    cells = [
        as_text([*values[:head], *values[head + hidden :]], digits, place < exact)
        for place, (_, values) in enumerate(named)
    ]
    rows = [list(row) for row in zip(*cells, strict=True)]
    if not hidden:
        return grid(headers, rows)
    rows.insert(head, ["⋮"] * len(headers))
    note = sentence(f"{hidden:,} of {n_rows:,} rows not shown.")
    return stacked([grid(headers, rows), note])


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
        [Grid(headers, rows)],
    )


def as_text(column: Iterable[Any], digits: int = 4, exact: bool = False) -> list[str]:
    """A column's cells, with its floats all to the same precision."""
    values = list(column)
    is_float = [isinstance(v, Real) and not isinstance(v, Integral) for v in values]
    floats = iter(
        (told_apart if exact else numbers)(
            [v for v, f in zip(values, is_float, strict=True) if f], digits
        )
    )
    return [
        next(floats) if f else str(v) for v, f in zip(values, is_float, strict=True)
    ]
