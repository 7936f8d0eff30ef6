r"""A view as LaTeX, to \input into a Beamer frame. It needs no package of its own."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from teachboost.views.tables import Beside, Grid, View
from teachboost.views.tree_drawing import FILLS, Sketch

SYMBOLS = {
    "−": "-", "×": r"\times", "±": r"\pm", "⋮": r"\vdots", "…": r"\ldots", "²": "^2",
    "½": r"\frac12", "Σ": r"\Sigma", "γ": r"\gamma", "δ": r"\delta", "λ": r"\lambda",
    "ν": r"\nu", "ρ": r"\rho", "≤": r"\le", "α": r"\alpha",
    "<": "<", ">": ">", "|": "|",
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
\sbox0{%
BODY}%
\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
\ifdim\dimexpr\ht0+\dp0>SHARE\textheight\sbox0{\resizebox*{!}{SHARE\textheight}{\usebox0}}\fi
\centerline{\usebox0}%
\endgroup
"""
LETTER, LINE = 0.52, 1.25  # in ems: a letter's usual width, and a line's height


def escape(text: str) -> str:
    return re.sub(r"\s+", " ", text).translate(str.maketrans(ESCAPES))


def fragment(view: View) -> str:
    """Each table or tree on a slide of its own within the frame, under its sentences."""
    slides: list[tuple[list[str], Grid | Sketch]] = []
    words: list[str] = []
    for block in _in_order(view.blocks):
        if isinstance(block, str):
            words.append(block)
        else:
            slides.append((words, block))
            words = []
    slides[-1][0].extend(words)
    bodies = [_slide(*slide) for slide in slides]
    if len(bodies) == 1:
        return bodies[0]
    return "".join(
        f"\\only<{n}|handout:{n}>{{%\n{body}}}%\n" for n, body in enumerate(bodies, 1)
    )


def _in_order(blocks: Sequence[Any]) -> Iterator[Any]:
    for block in blocks:
        if isinstance(block, Beside):
            yield from _in_order([inner for side in block.sides for inner in side])
        else:
            yield block


def _slide(words: list[str], block: Grid | Sketch) -> str:
    text = " ".join(words)
    share = max(0.8 - 0.055 * math.ceil(len(text) / 75), 0.4)  # what the text leaves
    body = _grid(block) if isinstance(block, Grid) else _tree(block)
    above = f"{{\\small {escape(text)}\\par}}\\medskip\n" * bool(text)
    return above + FIT.replace("SHARE", f"{share:.2f}").replace("BODY", body)


def _grid(grid: Grid) -> str:
    headers, rows = (
        "\n".join(" & ".join(map(escape, line)) + r" \\" for line in lines)
        for lines in (grid.headers_in_lines(), grid.rows)
    )
    columns = r"@{\hspace{0.8em}}".join("r" * len(grid.headers))
    return _tabular(columns, f"{headers}\n\\hline\n{rows}")


def _tabular(columns: str, body: str) -> str:
    return f"\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n{body}\n\\end{{tabular}}"


def _tree(sketch: Sketch) -> str:
    tall = 0.6 + LINE * max(len(box.lines) for box in sketch.boxes)
    wide = 1 + LETTER * max(len(line) for box in sketch.boxes for line in box.lines)
    places = sketch.places(wide + 0.6, tall + 1.8)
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
        size, corner = _at(wide, tall), _at(x - wide / 2, y - tall / 2)
        fill = rf"\color[HTML]{{{FILLS[box.kind][1:]}}}\rule{{{wide:.2f}em}}{{{tall:.2f}em}}"
        frame = r"\dashbox{0.3}" if box.kind == "pruned" else r"\framebox"
        boxes.append(rf"\put{corner}{{{fill}}}")
        boxes.append(rf"\put{corner}{{\color{{black}}{frame}{size}{{{text}}}}}")
    whole = _at(max(x for x, _ in places) + wide / 2 + 0.3, height)
    start = rf"\setlength{{\unitlength}}{{1em}}\begin{{picture}}{whole}"
    return "\n".join([start, *links, *boxes, r"\end{picture}"])


def _at(x: float, y: float) -> str:
    return f"({x:.2f},{y:.2f})"
