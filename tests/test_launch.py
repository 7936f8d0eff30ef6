"""`teachboost lab` adds to a user's Jupyter settings, and overrules none."""

import json
import os
import subprocess
import sys

import pytest

CHANNELS = "jupyter_server.services.kernels.connection.channels"
STOCK = f"{CHANNELS}.ZMQChannelsWebsocketConnection"
HEADERS = {"headers": {"Content-Security-Policy": "frame-ancestors 'none'"}}
# The whole start, up to the moment of serving.
REPORT = """
import json, sys
from jupyter_server.serverapp import ServerApp
from teachboost import cli

def report(server):
    settings = server.web_app.settings
    print(json.dumps([settings.get("headers"), settings["websocket_max_message_size"],
                      settings["kernel_websocket_connection_class"].__name__]))

ServerApp.start = report
cli.main(["lab", "--no-browser", *sys.argv[1:]])
"""


@pytest.mark.parametrize(
    ("in_file", "options", "expected"),
    [
        ({"tornado_settings": HEADERS}, [], [2**30, "PromptConnection"]),
        (
            {"kernel_websocket_connection_class": STOCK},
            [
                f"--ServerApp.tornado_settings={HEADERS | {'websocket_max_message_size': 9}}"
            ],
            [9, "ZMQChannelsWebsocketConnection"],
        ),
    ],
)
def test_the_users_settings_survive(tmp_path, in_file, options, expected):
    (tmp_path / "jupyter_server_config.json").write_text(
        json.dumps({"ServerApp": in_file})
    )
    own = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "RUNTIME")}
    printed = subprocess.check_output(
        [sys.executable, "-c", REPORT, *options], cwd=tmp_path, env=os.environ | own
    )
    assert json.loads(printed.splitlines()[-1]) == [HEADERS["headers"], *expected]
