"""A progress bar that only a long job shows."""

import io
import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

QUIET_SECONDS = 2.0


def progress(items: Iterable[Item], total: int, unit: str) -> Iterable[Item]:
    """Count `items` off. Setting TQDM_DISABLE=1 before Python starts hides the bar."""
    # A text bar, because a widget would be saved in a notebook as "model not found".
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    file = NotebookLine() if hasattr(shell, "kernel") else None
    return tqdm(
        items, total=total, unit=unit, delay=QUIET_SECONDS, leave=False, file=file
    )


class NotebookLine(io.TextIOBase):
    """An output that each write replaces. On stderr, a wiped bar leaves a pink band."""

    encoding = "utf-8"
    _output: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        shown = {"text/plain": text.strip()} if text.strip() else {"text/html": ""}
        if self._output:
            self._output.update(shown, raw=True)
        elif text.strip():
            self._output = display(shown, raw=True, display_id=True)
        return len(text)
