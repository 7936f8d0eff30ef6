"""Writing a view to a file, for somebody's own slides."""

from pathlib import Path

from teachboost.files import write_new
from teachboost.views.tables import View


def kind_of(path: Path, *kinds: str) -> str:
    """A file's ending, if it is one of these and the file does not exist yet."""
    if (kind := path.suffix.lower().removeprefix(".")) not in kinds:
        endings = ", ".join(f".{each}" for each in kinds[:-1])
        raise ValueError(
            f"path must end in {endings} or .{kinds[-1]}, not {path.name!r}."
        )
    if path.exists():
        raise FileExistsError(f"{path} exists, and will not be overwritten.")
    return kind


def save(view: View, path: str | Path) -> Path:
    path = Path(path).expanduser()
    if not view.blocks:
        raise ValueError("Only steps, tables and trees can be saved.")
    if (kind := kind_of(path, "svg", "png", "pdf", "tex")) == "tex":
        from teachboost.views.latex import fragment

        write_new(path, fragment(view).encode())
    else:
        from teachboost.views.picture import picture

        write_new(path, picture(view, kind))
    return path
