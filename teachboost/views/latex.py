r"""A view as LaTeX, to \input into a Beamer frame. It needs no package of its own."""

import re
from collections.abc import Sequence
from typing import Any

from teachboost.views.tables import Beside, Grid, View
from teachboost.views.tree_drawing import EDGES, FILLS, Sketch

SYMBOLS = {
    "−": "-", "×": r"\times", "±": r"\pm", "⋮": r"\vdots", "…": r"\ldots", "²": "^2",
    "½": r"\frac12", "Σ": r"\Sigma", "γ": r"\gamma", "δ": r"\delta", "λ": r"\lambda",
    "ν": r"\nu", "ρ": r"\rho", "<": "<", ">": ">", "|": "|",
}  # fmt: skip
ESCAPES = {
    **{char: f"\\{char}" for char in "_%&#${}"},
    **{char: rf"\ensuremath{{{tex}}}" for char, tex in SYMBOLS.items()},
    # In braces, these join no neighbour into a dash or a quotation mark.
    **{char: f"{{{char}}}" for char in "-`'[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"{\ttfamily\char34}",
}
# Box 0 is TeX's own scratch box. What is too large for the frame is scaled to fit it.
FIT = r"""\begingroup
\sbox0{\begin{tabular}{@{}l@{}}
BODY
\end{tabular}}%
\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
\ifdim\dimexpr\ht0+\dp0>0.8\textheight\sbox0{\resizebox*{!}{0.8\textheight}{\usebox0}}\fi
\noindent\usebox0\par
\endgroup
"""
LETTER, LINE = 0.52, 1.25  # in ems: a letter's usual width, and a line's height


def escape(text: str) -> str:
    return re.sub(r"\s+", " ", text).translate(str.maketrans(ESCAPES))


def fragment(view: View) -> str:
    return FIT.replace("BODY", _stack(view.blocks))


def _stack(blocks: Sequence[Any]) -> str:
    width = max(30, *map(_width, blocks))
    return "\\\\\\noalign{\\medskip}\n".join(_block(block, width) for block in blocks)


def _width(block: Any) -> float:
    """Roughly, in ems. A sentence wraps to the width of the rest."""
    if isinstance(block, Beside):
        return sum(max(map(_width, side)) + 1 for side in block.sides)
    if isinstance(block, Grid):
        columns = zip(*block.headers_in_lines(), *block.rows, strict=True)
        return sum(0.9 * LETTER * max(map(len, column)) + 0.7 for column in columns)
    if isinstance(block, Sketch):
        return (max(box.x for box in block.boxes) + 0.5) * (_box_width(block) + 0.6)
    return 0


def _block(block: Any, width: float) -> str:
    if isinstance(block, Beside):
        sides = (_tabular("l", _stack(side)) for side in block.sides)
        return "\\quad\n".join(sides)
    if isinstance(block, Grid):
        headers, rows = (
            "\n".join(" & ".join(map(escape, line)) + r" \\" for line in lines)
            for lines in (block.headers_in_lines(), block.rows)
        )
        columns = r"@{\hspace{0.7em}}".join("r" * len(block.headers))
        return _tabular(columns, f"{headers}\n\\hline\n{rows}")
    if isinstance(block, Sketch):
        return _tree(block)
    return rf"\parbox[t]{{{width:.1f}em}}{{\raggedright {escape(block)}}}"


def _tabular(columns: str, body: str) -> str:
    return f"\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n{body}\n\\end{{tabular}}"


def _box_width(sketch: Sketch) -> float:
    return 1 + LETTER * max(len(line) for box in sketch.boxes for line in box.lines)


def _tree(sketch: Sketch) -> str:
    tall = 0.6 + LINE * max(len(box.lines) for box in sketch.boxes)
    places = sketch.places(_box_width(sketch) + 0.6, tall + 1.8)
    height = max(y for _, y in places) + tall
    places = [(x, height - y - tall / 2) for x, y in places]  # centres, with y upwards
    links, boxes = [], []
    for box, (x, y) in zip(sketch.boxes, places, strict=True):
        if box.parent is not None:
            x0, y0 = places[box.parent]
            start, end = _at(x0, y0 - tall / 2), _at(x, y + tall / 2)
            across, up = (x0 + x) / 2, (y0 + y) / 2
            answer, nudge = ("yes", -1.6) if x < x0 else ("no", 1.4)
            links.append(rf"\qbezier{start}{_at(across, up)}{end}")
            links.append(
                rf"\put{_at(across + nudge, up + 0.2)}{{\makebox(0,0){{{answer}}}}}"
            )
        text = _tabular("c", r" \\ ".join(map(escape, box.lines))).replace("\n", "")
        inside = (
            rf"\parbox[c][{tall - 0.6:.2f}em][c]{{{_box_width(sketch) - 0.6:.2f}em}}"
        )
        colours = f"{{{EDGES[box.kind][1:]}}}{{{FILLS[box.kind][1:]}}}"
        words = rf"\color{{black}}\makebox[\linewidth]{{{text}}}"
        framed = rf"\fcolorbox[HTML]{colours}{{{inside}{{{words}}}}}"
        boxes.append(rf"\put{_at(x, y)}{{\makebox(0,0){{{framed}}}}}")
    drawing = "\n".join(links + boxes)
    return (
        rf"{{\setlength{{\unitlength}}{{1em}}\begin{{tabular}}{{@{{}}l@{{}}}}"
        f"\\begin{{picture}}{_at(_width(sketch), height)}\n{drawing}\n"
        r"\end{picture}\end{tabular}}"
    )


def _at(x: float, y: float) -> str:
    return f"({x:.2f},{y:.2f})"
