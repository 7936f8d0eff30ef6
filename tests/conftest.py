import io
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(params=["sklearn", "numpy"])
def grower(request):
    return request.param


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def outside_data():
    """Finds a file of real data that the project may not hold, or skips the test."""

    def find(name):
        path = Path(os.environ.get("TEACHBOOST_DATA", "")) / name
        if "TEACHBOOST_DATA" not in os.environ or not path.exists():
            pytest.skip(f"needs {name} in the folder that TEACHBOOST_DATA names")
        return path

    return find


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """The folder of lessons that version 0.1.0 shipped, from git's history."""
    command = ["git", "archive", "--format=zip", "5063cf0", "notebooks/*.ipynb"]
    root = Path(__file__).parents[1]
    done = shutil.which("git") and subprocess.run(
        command, cwd=root, capture_output=True
    )
    if not done or done.returncode:
        pytest.skip("needs git, and a clone with its history")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder / "notebooks"
