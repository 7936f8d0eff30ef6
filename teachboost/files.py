"""Writing a file without harming one that is there."""

from pathlib import Path


def write_new(path: Path, content: bytes) -> None:
    """Write a file that does not exist yet, wholly or not at all."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
