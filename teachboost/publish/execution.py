"""Running a notebook from top to bottom, for readers who will have no kernel."""

import base64
import io
import os
from pathlib import Path

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from teachboost.stills import WIDGET


def execute(notebook: NotebookNode, folder: Path, *kernel_options: str) -> None:
    """Fill in the outputs, using this Python, with `folder` as the working folder."""
    # With no folders to search, the only kernel is the one in this environment.
    kernels = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels),
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=[
            "--HistoryManager.hist_file=:memory:",
            "--log-level=ERROR",
            *kernel_options,
        ],
    )
    environment = os.environ | {"TQDM_DISABLE": "1"}
    environment.pop("MPLBACKEND", None)  # the kernel must draw into the notebook
    client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            # Without its kernel, a widget would show "model not found", not a picture.
            data.pop(WIDGET, None)
            if "image/png" in data:
                picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
                data["image/png"] = small_png(picture)


def small_png(picture: Image.Image) -> str:
    """In base 64 and 256 colours, which a plot hardly misses, at a third of the size."""
    file = io.BytesIO()
    picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
    return base64.b64encode(file.getvalue()).decode()
