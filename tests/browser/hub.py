"""The class hub of docs/, with stand-ins for the Unix accounts that only root could make."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.browser.driver import PATIENCE_MS, write_settings

CONFIG = Path(__file__).parents[2] / "docs" / "jupyterhub_config.py"
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
PASSWORD = "only for this test"
STAND_INS = """
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(here / "{{username}}")
c.JupyterHub.bind_url = c.JupyterHub.bind_url.replace("8000", "{0}")
c.JupyterHub.hub_port = {1}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.environment["JUPYTERLAB_SETTINGS_DIR"] = str(here / "lab" / "user-settings")
"""


def find_proxy():
    return shutil.which("configurable-http-proxy", path=PATH)


def free_ports(n):
    with ExitStack() as stack:
        held = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            for _ in range(n)
        ]
        return [each.getsockname()[1] for each in held]


@contextmanager
def hub(folder, students):
    """Yields its address and its process. Each student's home is a folder in `folder`."""
    ports, log = free_ports(3), folder / "log"
    (folder / CONFIG.name).write_text(
        CONFIG.read_text() + STAND_INS.format(*ports, password=PASSWORD)
    )
    (folder / "students.txt").write_text("\n".join(students))
    write_settings(folder)
    with log.open("w") as file:
        process = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=folder,
            env=os.environ | {"PATH": PATH},
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    try:
        address, deadline = f"http://127.0.0.1:{ports[0]}", time.monotonic() + 120
        while True:
            assert process.poll() is None and time.monotonic() < deadline, (
                log.read_text()
            )
            with suppress(OSError), urllib.request.urlopen(f"{address}/hub/health"):
                break
            time.sleep(0.2)
        yield address, process
    finally:
        process.terminate()
        process.wait(120)


def log_in(browser, address, student, password=PASSWORD):
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.set_default_timeout(3 * PATIENCE_MS)
    page.goto(address)
    page.get_by_label("Username").fill(student)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click(no_wait_after=True)
    return page
