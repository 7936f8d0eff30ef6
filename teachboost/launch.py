"""Starting JupyterLab on a course folder, adding to the user's settings."""

import os
import sys
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import (
    ZMQChannelsWebsocketConnection,
)
from jupyterlab.labapp import LabApp

from teachboost.connection import PromptConnection
from teachboost.course import installed_lessons

LARGEST_MESSAGE = 2**30


class CourseApp(LabApp):
    @classmethod
    def get_extension_package(cls) -> str:
        return LabApp.get_extension_package()

    @classmethod
    def initialize_server(cls, *arguments: Any, **options: Any) -> Any:
        server = LabApp.initialize_server(*arguments, **options)
        settings = server.web_app.settings
        # By default, Jupyter drops a lab's upload of over 10 MB without a word.
        settings.setdefault("websocket_max_message_size", LARGEST_MESSAGE)
        key = "kernel_websocket_connection_class"
        is_chosen = key in server.config.ServerApp or key in server.tornado_settings
        if not is_chosen and settings[key] is ZMQChannelsWebsocketConnection:
            settings[key] = PromptConnection
        return server


def start_jupyter(folder: Path, extra: list[str]) -> None:
    # Lessons must run on this Python, even if the user has another "python3" kernel.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.chdir(folder)
    ours = {
        "--ServerApp.root_dir": Path.cwd(),
        "--LabApp.default_url": f"/lab/tree/{installed_lessons()[0].name}",
    }
    theirs = {option.partition("=")[0] for option in extra}
    options = [f"{name}={value}" for name, value in ours.items() if name not in theirs]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in theirs:
        options.append("--allow-root")
    sys.stdout.flush()
    CourseApp.launch_instance([*options, *extra])
