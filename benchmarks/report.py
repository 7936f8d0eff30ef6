"""Results as Markdown, and their places in docs/."""

import re
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

DOCS = Path(__file__).parents[1] / "docs"


class Report(NamedTuple):
    details: str
    headlines: list[list[str]]  # each is the work, what was measured, and the target


def spread(ratios, target):
    """The geometric mean, in bold where it misses its target, and the range."""
    return f"{times(geometric_mean(ratios), target)}, from {span(ratios)}"


def span(ratios, target=0):
    return f"{times(min(ratios), target)} to {times(max(ratios))}"


def within(seconds, limit):
    return duration(seconds) if seconds <= limit else f"**{duration(seconds)}**"


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def times(ratio, target=0):
    """A ratio, in bold where it misses its target."""
    text = f"{ratio:.2f}×" if ratio < 2 else f"{ratio:.1f}×"
    return text if ratio >= target else f"**{text}**"


def markdown(headers, rows):
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def write_into_docs(name, text):
    between_marks = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in DOCS.glob("*.md"):
        old = page.read_text("utf-8")
        new = between_marks.sub(lambda found: f"{found[1]}{text}\n\n{found[2]}", old)
        if new != old:
            page.write_text(new, "utf-8")
