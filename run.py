"""Set up a private environment in .venv, then open the course or run the tests.

python run.py [DIR] [options]     open the course (see `teachboost lab --help`)
python run.py worksheet TOPIC     write exam problems (`teachboost worksheet`)
python run.py mark DIR RESPONSES  mark the answers to them (`teachboost mark`)
python run.py assignment TOPIC    write coding homework (`teachboost assignment`)
python run.py publish OUT         build the site and slides (`teachboost publish`)
python run.py test [options]      run every test, the notebooks included
python run.py notebooks [01 ...]  rebuild notebooks from notebooks/source
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
READY = VENV / "teachboost-ready"  # written last, so it marks a finished install
EXTRAS = ["[libraries]", "[publish]", "[test]"]  # each includes those before it


def set_up(extras: str) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    finished = READY.read_text() if READY.exists() and PYTHON.exists() else ""
    if finished in [wanted + enough for enough in EXTRAS[EXTRAS.index(extras) :]]:
        return
    if not finished:  # an interrupted install can leave half a package, so start anew
        print("Setting up .venv. The first time, this takes a few minutes.", flush=True)
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    READY.write_text("")
    install = [str(PYTHON), "-m", "pip", "install", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT):
        READY.write_text(finished)  # pip gave up cleanly, so what worked still works
        sys.exit("The installation failed. Check the network, and run this again.")
    READY.write_text(wanted + extras)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("teachboost needs Python 3.11 or later: see python.org/downloads.")
    task = arguments[0] if arguments else ""
    if task in ("test", "notebooks"):
        set_up("[test]")
        program = ["-m", "pytest"] if task == "test" else ["notebooks/build.py"]
        command, folder = [*program, *arguments[1:]], ROOT
    else:
        set_up("[publish]" if task == "publish" else "[libraries]")
        named = (
            []
            if task in ("lab", "worksheet", "mark", "assignment", "publish")
            else ["lab"]
        )
        command, folder = ["-m", "teachboost", *named, *arguments], Path.cwd()
    child = subprocess.Popen([str(PYTHON), *command], cwd=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the child to answer
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command to start again.")
