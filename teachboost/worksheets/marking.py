"""Giving each answer its marks, and the reason for them."""

from dataclasses import dataclass

from teachboost.exercises.answers import Unreadable, typed_number
from teachboost.exercises.slips import CLOSE, recognised
from teachboost.worksheets.problem import NEARLY
from teachboost.worksheets.responses import Response
from teachboost.worksheets.scheme import Key, Scheme

RIGHT, BLANK, UNNAMED = "Right.", "Left blank.", "Not right."
BEYOND_ANY_ANSWER = 2000


@dataclass(frozen=True)
class Mark:
    key: Key
    typed: str
    earned: float | None  # None if the answer could not be read
    reason: str

    @property
    def is_right(self) -> bool:
        return self.reason == RIGHT


@dataclass(frozen=True)
class Script:
    """One student's marked answers."""

    response: Response
    marks: list[Mark]

    @property
    def unread(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.earned is None]

    @property
    def earned(self) -> float:
        return sum(mark.earned or 0 for mark in self.marks)

    @property
    def most(self) -> float:
        return sum(mark.key.marks for mark in self.marks)


def marked(response: Response, scheme: Scheme) -> Script:
    return Script(
        response, list(map(mark_for, response.typed, scheme.keys[response.variant]))
    )


def mark_for(typed: str, key: Key) -> Mark:
    def agree(given: float, known: float, tolerances: float = 1) -> bool:
        return abs(given - known) <= tolerances * key.tolerance + 1e-9

    if typed in ("", "-", "–", "—"):
        return Mark(key, typed, 0, BLANK)
    try:
        given = typed_number(typed, is_small=True)
    except Unreadable:
        return Mark(key, typed, None, "It is not one number, such as -0.25 or 2/15.")
    if agree(given, key.answer):
        return Mark(key, typed, key.marks, RIGHT)
    named = recognised(given, key.wrong_answers, agree)
    if not named and _is_mangled(given, key):
        cause = (
            "A spreadsheet may have taken it for a date, or dropped its decimal mark."
        )
        return Mark(key, typed, None, cause)
    return Mark(
        key, typed, 0, named or (CLOSE if agree(given, key.answer, NEARLY) else UNNAMED)
    )


def _is_mangled(given: float, key: Key) -> bool:
    """Spreadsheets turn 2/15 into a day's number, and 1.375 or 0,133 into a whole one."""
    lost_its_mark = (
        abs(given) >= 100 and abs(given / 1000 - key.answer) <= key.tolerance
    )
    return given.is_integer() and (lost_its_mark or abs(given) >= BEYOND_ANY_ANSWER)
