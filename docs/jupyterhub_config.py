"""A JupyterHub for a class, on one Linux machine. hub.md says how to start it.

Each student logs in to a Unix account of their own, and only those in students.txt may.
"""

import sys
from pathlib import Path

c = get_config()  # noqa: F821
here = Path(__file__).resolve().parent

c.Authenticator.allowed_users = set(
    (here / "students.txt").read_text("utf-8-sig").split()
)
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # so taking a name off the list bars it

# Passwords cross a network only under TLS. Without a certificate, no other machine is served.
if (here / "cert.pem").exists():
    c.JupyterHub.bind_url = "https://:443"
    c.JupyterHub.ssl_cert = str(here / "cert.pem")
    c.JupyterHub.ssl_key = str(here / "key.pem")
else:
    c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# This runs as the student, in their home. The umask keeps their work from the others.
START = """umask 077
"$0" -m teachboost lab --copy-only boosting-course
exec "$0" -m jupyterhub.singleuser "$@" """
c.Spawner.cmd = ["sh", "-c", START, sys.executable]
c.Spawner.default_url = "/lab/tree/boosting-course/00_start_here.ipynb"
c.Spawner.http_timeout = 300  # seconds: a whole room may log in at once
c.Spawner.disable_user_config = True
# One student's cross-validation must not take every core.
c.Spawner.environment = {"OMP_NUM_THREADS": "1", "LOKY_MAX_CPU_COUNT": "2"}
c.Spawner.args = [
    # Or any user of the machine could read a kernel's outputs from its port.
    "--MappingKernelManager.transport_encryption=required",
    # A closed lesson gives its memory back after an hour.
    "--MappingKernelManager.cull_idle_timeout=3600",
    # Larger uploads to a lab, and smoother drags.
    "--ServerApp.tornado_settings={'websocket_max_message_size': 200000000}",
    "--ServerApp.kernel_websocket_connection_class=teachboost.connection.PromptConnection",
]
