"""Filling in a page that needs no other file, and in which users' text stays text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from teachboost.views.tables import number

TEMPLATES = Environment(
    loader=PackageLoader("teachboost.worksheets"),
    autoescape=True,
    undefined=StrictUndefined,
)
TEMPLATES.filters["number"] = number


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)
