import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from teachboost import cli, course, editions
from teachboost.course import installed_lessons

ROOT = Path(__file__).parents[1]
NAMES = [lesson.name for lesson in installed_lessons()]


@pytest.fixture
def started(monkeypatch, tmp_path):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "start_jupyter", lambda *call: calls.append(call))
    return calls


def test_copy_only(started):
    assert cli.main(["lab", "--copy-only"]) == 0
    assert sorted(path.name for path in Path("boosting-course").iterdir()) == NAMES
    assert NAMES[0] == "00_start_here.ipynb"
    assert started == []


def test_a_students_files_are_kept_and_edits_are_named(started, capsys):
    cli.main(["lab", "mine"])
    edited, only_run, broken, deleted = (Path("mine", name) for name in NAMES[:4])
    for path, change in [
        (edited, {"source": "my notes"}),
        (only_run, {"metadata": {"tags": ["slide"], "scrolled": True}}),
    ]:
        notebook = json.loads(path.read_bytes())
        notebook["cells"][0].update(change)
        path.write_text(json.dumps(notebook))
    broken.write_text("half a fi")
    deleted.unlink()
    before = {path: path.read_bytes() for path in Path("mine").iterdir()}
    capsys.readouterr()

    cli.main(["lab", "mine"])
    assert all(path.read_bytes() == content for path, content in before.items())
    assert deleted.exists()
    printed = capsys.readouterr().out
    assert [name for name in NAMES if name in printed] == [edited.name, broken.name]


@pytest.mark.parametrize(
    ("arguments", "folder", "passed"),
    [
        ("--port 9001", "boosting-course", ["--port=9001"]),
        ("--no-browser mine --ip ::1", "mine", ["--no-browser", "--ip", "::1"]),
        ("--ip=::1 mine", "mine", ["--ip=::1"]),
        ("lab", "lab", []),
    ],
)
def test_options_pass_to_jupyter(started, arguments, folder, passed):
    cli.main(["lab", *arguments.split()])
    assert started == [(Path(folder), passed)]


def test_an_options_value_is_not_taken_for_the_folder(started, capsys):
    with pytest.raises(SystemExit):
        cli.main(["lab", "--browser", "firefox"])
    assert "--browser=firefox" in capsys.readouterr().err
    assert not Path("firefox").exists()


def test_a_file_in_the_folders_place(started, capsys):
    Path("mine").write_text("notes")
    assert cli.main(["lab", "mine"]) == 1
    assert "mine" in capsys.readouterr().err
    assert Path("mine").read_text() == "notes"


def test_the_wheel_carries_a_course_that_it_can_find(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        assert "teachboost/datasets/sine.csv" in wheel.namelist()
        assert "teachboost/first_stamps.json" in wheel.namelist()
        assert any(n.endswith("config.d/teachboost.json") for n in wheel.namelist())
        assert not [name for name in wheel.namelist() if "source/" in name]
    code = "import teachboost.course as c; print(*c.installed_lessons(), sep='\\n')"
    found = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, text=True
    )
    expected = [
        tmp_path.resolve() / "teachboost" / "notebooks" / name for name in NAMES
    ]
    assert list(map(Path, found.splitlines())) == expected


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook))


def run_and_click_about(cells):
    for cell in cells:
        cell["metadata"].setdefault("tags", [])
        cell["metadata"].update(editable=True, slideshow={"slide_type": ""})
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=99)
            cell["metadata"].pop("jupyter", None)
    cells.append({"cell_type": "code", "source": [], "metadata": {}, "id": "blank"})


EDITS = {
    "text": lambda cells: cells[1]["source"].append("My note."),
    "code": lambda cells: cells[2]["source"].append("\nx = 1"),
    "tag": lambda cells: cells[1]["metadata"].update(tags=["slide"]),
    "attachment": lambda cells: cells[0].update(attachments={"a": {"image/png": "AA"}}),
    "description": lambda cells: cells[2]["metadata"].update(alt="Mine"),
    "deletion": lambda cells: cells.pop(3),
    "order": lambda cells: cells.reverse(),
}


@pytest.mark.parametrize("change", EDITS.values(), ids=EDITS)
def test_a_first_release_folder_is_updated_around_an_edit(
    started, first_release, capsys, change
):
    folder = Path(shutil.copytree(first_release, "mine"))
    edited, beside = (
        folder / NAMES[1],
        folder / NAMES[1].replace(".ipynb", ".new.ipynb"),
    )
    edit(edited, change)
    edit(folder / NAMES[2], run_and_click_about)
    mine = edited.read_bytes()

    cli.main(["lab", "mine"])
    assert edited.read_bytes() == mine
    for lesson in installed_lessons():
        copy = beside if lesson.name == edited.name else folder / lesson.name
        assert copy.read_bytes() == lesson.read_bytes()
    printed = capsys.readouterr().out
    assert f"brought up to date:\n  {NAMES[0]}\n  {NAMES[2]}" in printed
    assert f"{edited.name} (its new version is beside it: {beside.name})" in printed

    beside.unlink()
    cli.main(["lab", "mine"])
    assert not list(folder.glob("*.new*"))
    assert "up to date" not in capsys.readouterr().out


def test_later_releases_replace_only_what_is_unedited(started, monkeypatch):
    lesson = Path("release", NAMES[0])
    lesson.parent.mkdir()
    shutil.copy(installed_lessons()[0], lesson)
    monkeypatch.setattr(course, "installed_lessons", lambda: [lesson])

    def release_again():
        notebook = json.loads(lesson.read_bytes())
        notebook["cells"][0]["source"].append("A correction.")
        notebook["metadata"][editions.KEY] = editions.make_stamp(notebook)
        lesson.write_text(json.dumps(notebook))
        course.copy_course(Path("mine"))
        files = sorted(Path("mine").glob("*.ipynb"), key=lambda path: len(path.name))
        return [path.read_bytes() == lesson.read_bytes() for path in files]

    assert release_again() == release_again() == [True]
    edit(Path("mine", NAMES[0]), EDITS["text"])
    assert course.copy_course(Path("mine")).edited == {NAMES[0]: None}
    assert release_again() == release_again() == [False, True]
    edit(next(Path("mine").glob("*.new.ipynb")), EDITS["text"])
    assert release_again() == [False, False, True]
