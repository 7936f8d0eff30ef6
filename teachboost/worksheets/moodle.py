"""Papers as a Moodle question bank, in which each problem is one Cloze question."""

import html
from xml.etree import ElementTree

from teachboost.exercises.slips import CLOSE
from teachboost.views.tables import escape, sentence, stacked
from teachboost.worksheets.papers import Paper
from teachboost.worksheets.problem import NEARLY, PRECISION, Problem

TYPING = (
    "Type each answer as a plain decimal, such as -0.125: a hyphen for minus, a point "
    "and not a comma, and no fraction."
)
CLOZE_MARKS = {ord(mark): f"&#{ord(mark)};" for mark in "{}~\\"}


def question_bank(papers: list[Paper], set_name: str) -> str:
    """A category for each topic, which holds all of its variants."""
    quiz = ElementTree.Element("quiz")
    for topic in papers[0]:
        heading = ElementTree.SubElement(quiz, "question", type="category")
        _text(heading, "category", f"$course$/teachboost/{set_name}/{topic}")
        for variant, paper in enumerate(papers, start=1):
            problem = paper[topic]
            question = ElementTree.SubElement(quiz, "question", type="cloze")
            _text(question, "name", f"{topic}, variant {variant}")
            _html(question, "questiontext", _asked(problem))
            _html(question, "generalfeedback", stacked(problem.working).html)
    ElementTree.indent(quiz)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return declaration + ElementTree.tostring(quiz, "unicode")


def _asked(problem: Problem) -> str:
    words = map(sentence, [problem.method, f"{PRECISION} {TYPING}"])
    items = "".join(
        f"<li>{escape(part.question)} ({part.worth}) {_box(problem, letter)}</li>"
        for letter, part in problem.lettered.items()
    )
    return f'{stacked([problem.table, *words]).html}<ol type="a">{items}</ol>'


def _box(problem: Problem, letter: str) -> str:
    """Moodle takes the first answer that matches, so the right one leads."""
    part, answer = problem.lettered[letter], problem.answers[letter]
    wrong = [
        (value, part.tolerance, why) for value, why in problem.wrong_answers[letter]
    ]
    choices = [
        f"={answer:z.4f}:{part.tolerance:g}#Right.",
        *(
            f"%0%{value:z.4f}:{tolerance:g}#{as_feedback(why)}"
            for value, tolerance, why in [
                *wrong,
                (answer, NEARLY * part.tolerance, CLOSE),
            ]
        ),
        "%0%*#Not right. Check your working, and how you typed the number.",
    ]
    return f"{{{part.marks}:NUMERICAL:{'~'.join(choices)}}}"


def as_feedback(text: str) -> str:
    """Escaped twice, since Moodle decodes it once and then shows it as HTML."""
    return html.escape(html.escape(text, False), False).translate(CLOZE_MARKS)


def _html(question: ElementTree.Element, tag: str, text: str) -> None:
    # Moodle marks a copied − wrong, so none is shown.
    plain = text.replace("−", "-").replace('"dataframe"', '"table table-bordered"')
    _text(question, tag, plain, format="html")


def _text(parent: ElementTree.Element, tag: str, text: str, **attributes: str) -> None:
    element = ElementTree.SubElement(parent, tag, attributes)
    ElementTree.SubElement(element, "text").text = text
