"""Hand calculations with worked keys: a different one for every student, and its marks."""

from teachboost.worksheets.files import write_worksheets
from teachboost.worksheets.papers import TOPICS, make_papers
from teachboost.worksheets.reports import mark_worksheets

__all__ = ["TOPICS", "make_papers", "mark_worksheets", "write_worksheets"]
