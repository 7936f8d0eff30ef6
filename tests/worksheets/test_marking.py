import csv
import datetime
import random
import shutil
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup

from teachboost import cli, files
from teachboost.worksheets import write_worksheets
from teachboost.worksheets.marking import mark_for
from teachboost.worksheets.scheme import Key
from tests.worksheets import solver

FIRST_RELEASE = Path(__file__).parents[1] / "data" / "worksheets_0.1.0"


def table(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def save(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def mark(folder, responses, *options):
    return cli.main(["mark", str(folder), str(responses), *map(str, options)])


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    write_worksheets(["lad"], folder := tmp_path_factory.mktemp("made"), 3, seed=7)
    return folder


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made, tmp_path / "week3")


@pytest.fixture
def rows(made):
    """Three simulated students, whose every answer is right."""
    header = list(table(made / "responses.csv")[0])
    keys = table(made / "answers.csv")
    return [header] + [
        [name, str(n), *(key["answer"] for key in keys if key["variant"] == str(n))]
        for n, name in enumerate(["Zoë", "007", "Student C"], start=1)
    ]


def test_a_simulated_class_gets_the_marks_of_an_independent_calculation(tmp_path):
    topics = ["lad", "adaboost", "similarity", "softmax"]
    write_worksheets(topics, tmp_path, 150, seed=11)
    chance = random.Random(0)
    ways = [
        "{:.3f}".format,
        lambda v: f"{v:.3f}".replace(".", ","),
        lambda v: f"{v:.4f}".replace("-", "−"),
        lambda v: str(Fraction(v).limit_denominator(5000)),
    ]
    responses, expected = table(tmp_path / "responses.csv"), {}
    for place, sheet in enumerate(page(tmp_path / "questions.html").select("section")):
        row, topic = responses[place // len(topics)], sheet["data-topic"]
        row["student"] = f"Student {row['variant']}"
        worth = [int(marks.text[1]) for marks in sheet.select("li .marks")]
        answers = getattr(solver, topic)(solver.Sheet(sheet))
        for letter, answer, marks in zip("abcde", answers, worth, strict=False):
            error = chance.choice([0, 0, 0, None, 0.07, -1.3])
            typed = "" if error is None else chance.choice(ways)(float(answer) + error)
            row[f"{topic} {letter}"] = typed
            expected.setdefault(row["student"], {})[f"{topic} {letter}"] = marks * (
                error == 0
            )
    chance.shuffle(responses)
    filled = save(tmp_path / "filled.csv", [responses[0], *map(dict.values, responses)])

    assert mark(tmp_path, filled) == 0
    marks = table(tmp_path / "marks.csv")
    assert [row["student"] for row in marks] == [row["student"] for row in responses]
    for row in marks:
        own = expected[row["student"]]
        assert {part: int(row[part]) for part in own} == own
        assert (int(row["total"]), row["unread"]) == (sum(own.values()), "")
    pages = list((tmp_path / "feedback").iterdir())
    assert len(pages) == 150
    for feedback in map(page, pages[:10]):
        total = sum(expected[feedback.bdi.text].values())
        assert feedback.h1.text == f"{total} out of 40" and "Seed" not in feedback.text
    for line in page(tmp_path / "summary.html").select("#parts tr")[1:]:
        right = sum(bool(own[line.b.text]) for own in expected.values())
        assert line.select("td")[1].text.startswith(f"{right} (")


@pytest.mark.parametrize(
    ("ways", "answer", "earned"),
    [
        (["0,133", "2/15", ".133", "+0.13", "=2 / 15", "1,33e-1"], 0.1333, 2),
        (["−1", "–1", "- 1", "-1.", "-2/2", "-1,000", "-1.02"], -1, 2),
        (["12,375"], 12.375, 2),
        (["", "-", "0.021", "133"], 0, 0),
        (["15-Feb", "46433", "133", "1/0", "nan", "inf", "1_0", "1e999"], 0.1333, None),
        (["2 1/2", "x < 2.5", "2.5 or 3", "2,5,0", "?2.5", "2500"], 2.5, None),
    ],
)
def test_answers_as_people_type_them(ways, answer, earned):
    for typed in ways:
        assert mark_for(typed, Key("lad", "a", answer, 0.02, 2)).earned == earned, typed


def as_workbook(path, rows):
    book = openpyxl.Workbook()
    book.active.append(["Week 3"])
    for row in rows:
        book.active.append(row if row is rows[0] else [row[0], *map(float, row[1:])])
    book.create_sheet("notes").append(["nothing"])
    book.save(path)
    return path


SAVINGS = {
    "semicolons": lambda path, rows: save(
        path,
        [[c.replace(".", ",") for c in row] for row in rows],
        "cp1252",
        delimiter=";",
    ),
    "unicode text": lambda path, rows: save(path, rows, "utf-16", delimiter="\t"),
    "title": lambda path, rows: save(
        path, [["Week 3"], [], *rows[:2], [""] * 7, *rows[2:]], "utf-8-sig"
    ),
    "columns moved": lambda path, rows: save(
        path,
        [
            ["email", *map(str.upper, rows[0][::-1])],
            *(["x", *row[::-1]] for row in rows[1:]),
        ],
    ),
    "workbook": as_workbook,
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_as_people_save_it(folder, rows, saving):
    assert mark(folder, SAVINGS[saving](folder / "back.xlsx", rows)) == 0
    marks = [(row["student"], row["total"]) for row in table(folder / "marks.csv")]
    assert marks == [("Zoë", "10"), ("007", "10"), ("Student C", "10")]


def test_what_cannot_be_read_is_listed_and_not_marked_wrong(folder, rows, capsys):
    book = openpyxl.load_workbook(as_workbook(folder / "back.xlsx", rows))
    book.active["E3"], book.active["C4"] = datetime.date(2027, 2, 15), "<b>about 9"
    book.save(folder / "back.xlsx")
    assert mark(folder, folder / "back.xlsx") == 0
    first, second, third = table(folder / "marks.csv")
    assert (first["lad c"], first["total"], first["unread"]) == ("", "", "lad c")
    assert (second["lad a"], second["lad b"], second["total"], third["total"]) == (
        "",
        "3",
        "",
        "10",
    )
    assert "Row 4, '007', lad a: '<b>about 9'" in capsys.readouterr().out
    listed = page(folder / "summary.html").select_one("#unread").text
    assert "2027-02-15" in listed and "<b>about 9" in listed
    assert (
        "1 to be marked by hand" in page(folder / "feedback" / "007-row-4.html").h1.text
    )


def test_the_mean_for_the_median_is_told_to_the_student_and_the_lecturer(folder, rows):
    for row in rows[1:3]:
        row[4] = row[6]  # part e asks for the mean
    rows.append(["Absent", "1", "", "", "", "", ""])
    assert mark(folder, save(folder / "back.csv", rows)) == 0
    told = page(folder / "feedback" / "Zoë-row-2.html")
    assert "mean was used for the median" in told.select("li.wrong")[0].text
    assert len(told.select("li.right")) == 4 and told.select(".working table")
    summary = page(folder / "summary.html")
    assert "2 The mean was used for the median" in summary.select("#parts tr")[1].text
    assert "no answers at all, and a total of 0: Absent" in summary.text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {(2, 1): "4", (3, 1): "two"},
            ['Row 3 has the variant "4"', "Row 4", "1 to 3"],
        ),
        ({(2, 1): ""}, ['Row 3 has the variant ""']),
        ({(3, 0): " zoË "}, ["Row 4", "again, after row 2"]),
        ({(1, 0): ""}, ["Row 2 has answers, but no student"]),
        ({(0, 4): "huber c"}, ['No column is named "lad c"']),
        ({(0, 0): "name"}, ['No column is named "student"']),
        ({(0, 7): "lad a"}, ['Two columns are named "lad a"']),
        ({(2, 7): ""}, ["Row 3 has 8 cells, not 7", "quotes"]),
    ],
)
def test_a_faulty_table_is_refused_by_row(folder, rows, capsys, change, words):
    for (row, column), cell in change.items():
        rows[row][column : column + 1] = [cell]
    responses, before = save(folder / "back.csv", rows), everything_in(folder)
    assert mark(folder, responses) == 1
    message = capsys.readouterr().err
    assert all(word in message for word in words), message
    assert everything_in(folder) == before


def test_the_wrong_file_or_folder_is_named(folder, rows, tmp_path, capsys):
    assert mark(folder, folder / "responses.csv") == 1
    assert "No row names a student" in capsys.readouterr().err
    responses = save(tmp_path / "back.csv", rows)
    assert mark(tmp_path, responses) == 1
    assert "has no answers.csv" in capsys.readouterr().err
    write_worksheets(["lad"], tmp_path / "other", 3, seed=8)
    shutil.copy(tmp_path / "other" / "feedback.json", folder)
    assert mark(folder, responses) == 1
    assert "different sets" in capsys.readouterr().err


def test_names_stay_text(folder, rows):
    names = [
        "=1+2",
        "<script>alert(1)</script>",
        "../../up",
        "..//up",
        '@a, "b"',
        "王" * 300,
    ]
    rows[1:] = [[name, *rows[1][1:]] for name in names]
    assert mark(folder, save(folder / "back.csv", rows)) == 0
    written = [row["student"] for row in table(folder / "marks.csv")]
    assert written == ["'=1+2", *names[1:4], "'" + names[4], names[5]]
    pages = list(map(page, (folder / "feedback").iterdir()))
    assert sorted(each.bdi.text for each in pages) == sorted(names)
    assert not any(each.script for each in pages)


def test_marking_again_overwrites_nothing(folder, rows, capsys):
    responses = save(folder / "back.csv", rows)
    assert mark(folder, responses) == 0
    before = everything_in(folder)
    assert mark(folder, responses) == 1
    assert "--out" in capsys.readouterr().err and everything_in(folder) == before
    assert mark(folder, responses, "--out", folder / "again") == 0
    assert table(folder / "again" / "marks.csv") == table(folder / "marks.csv")


def test_a_full_disk_leaves_no_half_of_the_marks(folder, rows, monkeypatch):
    def write_new(path, content):
        if path.name.startswith("007"):
            raise OSError("No space left on device")
        path.write_bytes(content)

    responses, before = save(folder / "back.csv", rows), set(folder.iterdir())
    monkeypatch.setattr(files, "write_new", write_new)
    assert mark(folder, responses) == 1
    assert set(folder.iterdir()) == before


def test_a_lecturer_can_change_marks_and_tolerances_in_a_spreadsheet(folder, rows):
    keys = table(folder / "answers.csv")
    for key in keys:
        key |= {"marks": "0.5", "tolerance": "1"}
    edited = [
        keys[0],
        *([cell.replace(".", ",") for cell in key.values()] for key in keys),
    ]
    save(folder / "answers.csv", edited, delimiter=";")
    rows[1][2] = str(float(rows[1][2]) + 0.9)
    assert mark(folder, save(folder / "back.csv", rows)) == 0
    assert {row["total"] for row in table(folder / "marks.csv")} == {"2.5"}


def test_a_folder_of_the_first_release_is_marked_from_its_answers(tmp_path):
    folder = shutil.copytree(FIRST_RELEASE, tmp_path / "old")
    own = {
        "{topic} {part}".format(**key): key["answer"]
        for key in table(folder / "answers.csv")
        if key["variant"] == "2"
    }
    own["lad a"] = "-99"
    rows = [["student", "variant", *own], ["Student A", 2, *own.values()]]
    assert mark(folder, save(folder / "back.csv", rows)) == 0
    (row,) = table(folder / "marks.csv")
    assert (row["lad a"], row["lad b"], row["total"]) == ("0", "1", str(len(own) - 1))
    (wrong,) = page(folder / "feedback" / "Student-A-row-2.html").select("li.wrong")
    assert "lad a" in wrong.text and "The answer is" in wrong.text
