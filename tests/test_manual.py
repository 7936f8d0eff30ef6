"""The README and docs/, followed as a newcomer would follow them."""

import csv
import re
import shlex
from pathlib import Path

import pytest

from teachboost import cli, datasets
from teachboost.views import projector

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
QUICK_COMMAND = (
    r"(?m)^ *(?:teachboost|python run\.py) ((?:worksheet|mark|assignment) .*)"
)


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8"))


def commands(page):
    lines = re.findall(QUICK_COMMAND, "".join(blocks(page, "sh")))
    return [shlex.split(line, comments=True) for line in lines]


def name(page):
    return page.name


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sales = datasets.load_penguins().rename(columns={"body_mass_g": "price"})
    sales.to_csv("sales.csv", index=False)
    sales.drop(columns="price").head().to_csv("next_week.csv", index=False)
    names = {}
    try:
        for block in blocks(page, "python"):
            exec(block, names)
    finally:
        projector(False)
    for saved in re.findall(r'\.save\("(.+?)"', "".join(blocks(page, "python"))):
        assert Path(saved).stat().st_size > 100


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=name)
def test_the_commands_lead_to_marks(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in commands(page):
        if command[0] == "mark":
            responses = Path(command[2])
            responses.write_text(
                responses.read_text().replace("\n,1,", "\nStudent A,1,")
            )
        assert cli.main(command) == 0
        if command[0] == "mark":
            (row,) = csv.DictReader(
                Path(command[1], "marks.csv").read_text().splitlines()
            )
            assert (row["student"], row["total"]) == ("Student A", "0")


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)(.+?)\)", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ], link
