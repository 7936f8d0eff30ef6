"""Coding homework, as a source notebook that nbgrader releases and marks."""

from teachboost.homework.notebook import make_notebook, write_assignment
from teachboost.homework.tasks import TASKS

__all__ = ["TASKS", "make_notebook", "write_assignment"]
