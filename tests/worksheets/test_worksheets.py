import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from teachboost import cli
from teachboost.worksheets import TOPICS, files, make_papers, write_worksheets
from tests.worksheets import solver

FIRST_RELEASE = Path(__file__).parents[1] / "data" / "worksheets_0.1.0"


def sections(html):
    return BeautifulSoup(html, "html.parser").find_all("section")


def read(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


@pytest.mark.parametrize("topic", TOPICS)
def test_the_sheet_alone_gives_the_keys_answers(topic):
    papers = [make_papers([topic], 1, seed)[0] for seed in range(120)]
    wordings = set()
    for sheet, key in zip(
        sections(files.pages(papers)), sections(files.pages(papers, 0)), strict=True
    ):
        printed = solver.Sheet(sheet)
        assert 5 <= len(printed.y) <= 8
        assert all(
            abs(value) < 100
            for row in printed.rows.values()
            for value in filter(None, row)
        )
        answers = [float(b.text.replace("−", "-")) for b in key.select("li b")]
        solved = [float(value) for value in getattr(solver, topic)(printed)]
        assert answers == pytest.approx(solved, abs=6e-5)
        assert max(map(abs, answers)) < 1000  # marking takes 1,234 for a decimal
        working = key.select_one(".working").text
        assert all(b.text in working for b in key.select("li b"))

        # Apart from its data and settings, every sheet is the same text, so none can
        # hold its own answers.
        sheet.table.decompose()
        wordings.add(
            re.sub(
                r"(Variant|rate of|starts at|class|threshold|[xABCλγ] =) [\d.]*\d",
                "",
                str(sheet),
            )
        )
    assert len(wordings) == 1


@pytest.mark.parametrize("topic", TOPICS)
def test_no_two_variants_are_alike(topic):
    assert (
        len({paper[topic].table.text for paper in make_papers([topic], 300, 7)}) == 300
    )


def test_a_seed_fixes_the_papers_and_a_late_student_changes_none(tmp_path):
    for name, seed in [("first", 7), ("again", 7), ("other", 8)]:
        options = [
            "--variants",
            "3",
            "--seed",
            str(seed),
            "--out",
            str(tmp_path / name),
        ]
        assert cli.main(["worksheet", "lad", "adaboost", *options]) == 0
    assert (
        read(tmp_path / "first") == read(tmp_path / "again") != read(tmp_path / "other")
    )
    fewer, more = make_papers(["lad"], 3, 7), make_papers(["huber", "lad"], 4, 7)
    assert [p["lad"].answers for p in fewer] == [p["lad"].answers for p in more[:3]]


def test_a_drawn_seed_is_on_the_key_alone(tmp_path, capsys):
    cli.main(
        ["worksheet", "huber", "--variants", "2", "--out", str(tmp_path / "first")]
    )
    written = read(tmp_path / "first")
    seed = re.search(r"Seed (\d+)", written["key.html"])[1]
    assert [name for name, text in written.items() if seed in text] == ["key.html"]
    assert seed not in "".join(capsys.readouterr())
    write_worksheets(["huber"], tmp_path / "again", 2, int(seed))
    assert read(tmp_path / "again") == written


def test_the_marking_table_agrees_with_the_key(tmp_path):
    write_worksheets(list(TOPICS), tmp_path, 2, seed=1)
    written = read(tmp_path)
    rows = list(csv.DictReader(written["answers.csv"].splitlines()))
    on_key = [
        b.text.replace("−", "-")
        for s in sections(written["key.html"])
        for b in s.select("li b")
    ]
    assert [float(row["answer"]) for row in rows] == pytest.approx(
        list(map(float, on_key)), abs=1.1e-4
    )
    assert not re.search(
        r"src=|href=|url\(", written["questions.html"] + written["key.html"]
    )

    printed = re.findall(r"\[(\d) marks?\]", written["questions.html"])
    assert printed == [row["marks"] for row in rows]
    header, *blanks = csv.reader(written["responses.csv"].splitlines())
    parts = ["{topic} {part}".format(**row) for row in rows if row["variant"] == "1"]
    assert header == ["student", "variant", *parts]
    assert blanks == [["", variant, *[""] * len(parts)] for variant in "12"]


def test_a_seed_gives_the_papers_that_the_first_release_gave(tmp_path):
    def asked(folder):
        found = sections(read(folder)["questions.html"])
        for marks in (marks for section in found for marks in section.select(".marks")):
            marks.decompose()
        return [section.text.split() for section in found]

    old = list(csv.reader(read(FIRST_RELEASE)["answers.csv"].splitlines()))
    write_worksheets(list(dict.fromkeys(row[1] for row in old[1:])), tmp_path, 3, 2026)
    assert asked(tmp_path) == asked(FIRST_RELEASE)
    assert [
        row[:5] for row in csv.reader(read(tmp_path)["answers.csv"].splitlines())
    ] == old


def test_nothing_is_overwritten_or_half_written(tmp_path, capsys):
    (tmp_path / "answers.csv").write_text("my marks")
    assert cli.main(["worksheet", "lad", "--out", str(tmp_path)]) == 1
    assert "answers.csv" in capsys.readouterr().err
    assert read(tmp_path) == {"answers.csv": "my marks"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("xgboost", "similarity"),
        ("lad lad", "once"),
        ("lad --variants 0", "from 1 to 2,000"),
        ("lad --variants 2001", "from 1 to 2,000"),
    ],
)
def test_bad_requests(tmp_path, capsys, arguments, words):
    assert (
        cli.main(["worksheet", *arguments.split(), "--out", str(tmp_path / "out")]) == 1
    )
    assert words in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_each_set_has_moodle_categories_of_its_own(tmp_path):
    def categories(folder, seed, variants=2):
        quiz = write_worksheets(["lad"], tmp_path / folder, variants, seed)[3]
        assert str(seed) not in quiz.read_text("utf-8")
        return {
            found.text for found in ElementTree.parse(quiz).findall("*/category/text")
        }

    practice = categories("practice", 123456789)
    assert practice.isdisjoint(categories("exam", 123456790))
    assert practice == categories("late student", 123456789, variants=3)
