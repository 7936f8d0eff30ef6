"""Papers as files: sheets and keys to print, a marking table, and a Moodle quiz."""

import csv
import hashlib
import io
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader

from teachboost.files import write_new
from teachboost.views.tables import number, sentence, stacked
from teachboost.worksheets.papers import Paper, make_papers
from teachboost.worksheets.problem import Part, Problem

NAMES = "questions.html", "key.html", "answers.csv", "moodle.xml"
PRECISION = "Carry four decimals through your working, and give answers to three."


def write_worksheets(
    topics: Sequence[str],
    folder: str | Path,
    variants: int = 30,
    seed: int | None = None,
) -> list[Path]:
    """Write the four files in `NAMES`, or none. Only the key records the seed."""
    paths = [Path(folder, name) for name in NAMES]
    if taken := [str(path) for path in paths if path.exists() or path.is_symlink()]:
        raise FileExistsError(
            f"Will not overwrite {', '.join(taken)}. Choose another folder."
        )
    if seed is None:
        seed = secrets.randbits(63)  # too many for a student to try them all
    papers = make_papers(topics, variants, seed)
    contents = (
        pages(papers),
        pages(papers, seed),
        answers_csv(papers),
        moodle_xml(papers, set_name(seed)),
    )
    Path(folder).mkdir(parents=True, exist_ok=True)
    written = []
    try:
        for path, content in zip(paths, contents, strict=True):
            write_new(path, content.encode())
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        raise
    return paths


def set_name(seed: int) -> str:
    """Tells sets apart. Guessing the seed is slower from this than from a paper."""
    digest = hashlib.pbkdf2_hmac("sha256", str(seed).encode(), b"teachboost", 200_000)
    return f"set {digest[:4].hex()}"


def pages(papers: list[Paper], key_seed: int | None = None) -> str:
    """The question sheets or, given the seed to print on it, the key."""
    templates = Environment(
        loader=PackageLoader("teachboost.worksheets", "."), autoescape=True
    )
    return templates.get_template("pages.html").render(
        papers=papers,
        is_key=key_seed is not None,
        seed=key_seed,
        set_name=None if key_seed is None else set_name(key_seed),
        precision=PRECISION,
        number=number,
    )


def answers_csv(papers: list[Paper]) -> str:
    file = io.StringIO()
    table = csv.writer(file)
    table.writerow(["variant", "topic", "part", "answer", "tolerance"])
    for variant, topic, letter, _, part in _parts(papers):
        table.writerow([variant, topic, letter, f"{part.answer:z.4f}", part.tolerance])
    return file.getvalue()


def moodle_xml(papers: list[Paper], set_name: str) -> str:
    """A numerical question for each part, in a category that holds all its variants."""
    quiz, category = ElementTree.Element("quiz"), None
    for variant, topic, letter, problem, part in sorted(
        _parts(papers), key=lambda p: p[1:3]
    ):
        if category != (topic, letter):
            category = topic, letter
            heading = ElementTree.SubElement(quiz, "question", type="category")
            path = f"$course$/teachboost/{set_name}/{topic}/part {letter}"
            _text(heading, "category", path)
        question = ElementTree.SubElement(quiz, "question", type="numerical")
        _text(question, "name", f"{topic}, variant {variant}, part {letter}")
        asked = [
            problem.table,
            *map(sentence, (problem.method, PRECISION, part.question)),
        ]
        html = stacked(asked).html.replace(
            'class="dataframe"', 'class="table table-bordered"'
        )
        _text(question, "questiontext", html, format="html")
        answer = _text(question, "answer", f"{part.answer:z.4f}", fraction="100")
        ElementTree.SubElement(answer, "tolerance").text = f"{part.tolerance:g}"
    ElementTree.indent(quiz)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(
        quiz, "unicode"
    )


def _text(
    parent: ElementTree.Element, tag: str, text: str, **attributes: str
) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag, attributes)
    ElementTree.SubElement(element, "text").text = text
    return element


def _parts(papers: list[Paper]) -> Iterator[tuple[int, str, str, Problem, Part]]:
    for variant, paper in enumerate(papers, start=1):
        for topic, problem in paper.items():
            for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
                yield variant, topic, letter, problem, part
