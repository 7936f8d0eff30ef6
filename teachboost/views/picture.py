"""A view's sentences, tables and trees, laid out as one picture. Sizes are in points."""

import io
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch
from matplotlib.textpath import text_to_path

from teachboost.views import style
from teachboost.views.tables import Beside, Grid, View
from teachboost.views.tree_drawing import EDGES, FILLS, Sketch

TYPE, LINE, GAP = 16, 23, 20
NARROWEST = 700  # for sentences, which wrap to the width of the rest
MOST_PIXELS = 8000  # along a PNG's side


class Piece(NamedTuple):
    width: float
    height: float
    draw: Callable[[Axes, float, float], None]  # given its top left corner


def picture(view: View, kind: str) -> bytes:
    with mpl.rc_context(style.current() | {"pdf.fonttype": 42}):
        whole = _stack(view.blocks)
        width, height = whole.width + 2 * GAP, whole.height + 2 * GAP
        figure = Figure(figsize=(width / 72, height / 72))
        figure.set_layout_engine("none")
        ax = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        ax.set_axis_off()
        whole.draw(ax, GAP, GAP)
        dpi = min(150, 72 * MOST_PIXELS / max(width, height))
        figure.savefig(file := io.BytesIO(), format=kind, dpi=dpi)
    return file.getvalue()


def _stack(blocks: Sequence[Any]) -> Piece:
    pieces = [None if isinstance(block, str) else _piece(block) for block in blocks]
    width = max((piece.width for piece in pieces if piece), default=0)
    filled = [
        piece or _sentence(block, max(width, NARROWEST))
        for piece, block in zip(pieces, blocks, strict=True)
    ]

    def draw(ax: Axes, x: float, y: float) -> None:
        for piece in filled:
            piece.draw(ax, x, y)
            y += piece.height + GAP

    height = sum(piece.height + GAP for piece in filled) - GAP
    return Piece(max(piece.width for piece in filled), height, draw)


def _piece(block: Beside | Grid | Sketch) -> Piece:
    if isinstance(block, Beside):
        return _beside([_stack(side) for side in block.sides])
    return _grid(block) if isinstance(block, Grid) else _tree(block)


def _beside(pieces: list[Piece]) -> Piece:
    def draw(ax: Axes, x: float, y: float) -> None:
        for piece in pieces:
            piece.draw(ax, x, y)
            x += piece.width + 2 * GAP

    width = sum(piece.width + 2 * GAP for piece in pieces) - 2 * GAP
    return Piece(width, max(piece.height for piece in pieces), draw)


def _sentence(text: str, width: float) -> Piece:
    lines = textwrap.wrap(text, int(0.95 * len(text) * width / _width(text)))

    def draw(ax: Axes, x: float, y: float) -> None:
        for n, line in enumerate(lines):
            _write(ax, x, y + (n + 0.5) * LINE, line)

    return Piece(max(map(_width, lines)), len(lines) * LINE, draw)


def _grid(grid: Grid) -> Piece:
    headers = grid.headers_in_lines()
    columns = zip(*headers, *grid.rows, strict=True)
    widths = [max(_width(cell, "bold") for cell in column) + GAP for column in columns]
    lines, width = [*headers, *grid.rows], sum(widths) - GAP

    def draw(ax: Axes, x: float, y: float) -> None:
        for n, line in enumerate(lines):
            weight, right = "bold" if n < len(headers) else "normal", x - GAP
            for cell, own in zip(line, widths, strict=True):
                right += own
                _write(ax, right, y + (n + 0.5) * LINE, cell, ha="right", weight=weight)
        ax.plot([x, x + width], [y + len(headers) * LINE] * 2, c=style.MARK, lw=1)

    return Piece(width, len(lines) * LINE, draw)


def _tree(sketch: Sketch) -> Piece:
    wide = GAP + max(_width(line) for box in sketch.boxes for line in box.lines)
    tall = 8 + LINE * max(len(box.lines) for box in sketch.boxes)
    places = sketch.places(wide + 12, tall + 2 * GAP)

    def draw(ax: Axes, left: float, top: float) -> None:
        write = partial(_write, ax, ha="center")
        for box, (x, y) in zip(sketch.boxes, places, strict=True):
            if box.parent is not None:
                from_x, from_y = places[box.parent]
                ends = [left + from_x, left + x], [top + from_y + tall, top + y]
                ax.plot(*ends, c=EDGES["pruned"], lw=1.3)
                answer, nudge = ("yes", -30) if x < from_x else ("no", 26)
                write(left + (x + from_x) / 2 + nudge, top + y - 1.3 * GAP, answer)
            look = {"fc": FILLS[box.kind], "ec": EDGES[box.kind]}
            look["ls"] = "--" if box.kind == "pruned" else "-"
            corner = left + x - wide / 2, top + y
            shape = "round,pad=0,rounding_size=6"
            ax.add_patch(FancyBboxPatch(corner, wide, tall, shape, **look))  # type: ignore[arg-type]
            first = top + y + (tall - LINE * (len(box.lines) - 1)) / 2
            for n, line in enumerate(box.lines):
                write(left + x, first + n * LINE, line)

    across, down = map(max, zip(*places, strict=True))
    return Piece(across + wide / 2, down + tall, draw)


def _write(ax: Axes, x: float, middle: float, text: str, **look: Any) -> None:
    text = " ".join(text.split())
    ax.text(x, middle + 0.35 * TYPE, text, size=TYPE, parse_math=False, **look)


def _width(text: str, weight: str = "normal") -> float:
    font = FontProperties(size=TYPE, weight=weight)
    text = " ".join(text.split())
    return (
        text_to_path.get_text_width_height_descent(text, font, False)[0] if text else 0
    )
