"""Writing files without harming any that are there."""

from collections.abc import Iterable, Mapping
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


def require_free(paths: Iterable[Path], advice: str = "Choose another folder.") -> None:
    if taken := [str(path) for path in paths if path.exists() or path.is_symlink()]:
        raise FileExistsError(f"Will not overwrite {', '.join(taken)}. {advice}")


def write_all_new(texts: Mapping[Path, str]) -> None:
    """Write files that do not exist yet, with any folders that they need: all, or none."""
    made: list[Path] = []
    try:
        for path, text in texts.items():
            for folder in reversed(path.parents):
                if not folder.exists():
                    folder.mkdir()
                    made.append(folder)
            write_new(path, text.encode())
            made.append(path)
    except BaseException:
        for path in reversed(made):
            path.rmdir() if path.is_dir() else path.unlink()
        raise
