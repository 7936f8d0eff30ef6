import json
import stat

from playwright.sync_api import expect

from teachboost.course import installed_lessons
from tests.browser.conftest import go_without
from tests.browser.driver import Notebook
from tests.browser.hub import find_proxy, hub, log_in

STUDENTS = ["student1", "student2"]


def test_two_students_each_get_a_private_course_and_move_a_slider(browser, tmp_path):
    if not find_proxy():
        go_without("JupyterHub's proxy: npm install --global configurable-http-proxy")
    edited = tmp_path / "student2" / "boosting-course" / installed_lessons()[1].name
    edited.parent.mkdir(parents=True)
    edited.write_text("my own work")

    with hub(tmp_path, STUDENTS) as (address, _):
        pages = [
            log_in(browser, address, student) for student in [*STUDENTS, "unlisted"]
        ]
        expect(pages[2].get_by_text("Invalid username or password")).to_be_visible()
        for student, page, key in zip(
            STUDENTS, pages, ["ArrowLeft", "ArrowRight"], strict=False
        ):
            notebook = Notebook.on(page)
            notebook.run_all()
            lab = notebook.labs().first
            lab.scroll_into_view_if_needed()
            before = notebook.pixels(lab)
            notebook.press(lab.locator(".noUi-handle").first, lab, key)
            assert notebook.pixels(lab) != before and notebook.errors() == []

            course = tmp_path / student / "boosting-course"
            assert len(list(course.glob("*.ipynb"))) >= len(installed_lessons())
            assert (
                stat.S_IMODE((course / installed_lessons()[2].name).stat().st_mode)
                == 0o600
            )
            (kernel,) = (tmp_path / student).glob(
                ".local/share/jupyter/runtime/kernel-*.json"
            )
            assert json.loads(kernel.read_text())["curve_publickey"]
        captions = {
            page.locator(".teachboost-lab [role=status]").inner_text()
            for page in pages[:2]
        }
        assert len(captions) == 2
        assert pages[0].goto(f"{address}/user/student2/lab").status in (403, 404)
        for page in pages:
            page.close()
    assert edited.read_text() == "my own work"
