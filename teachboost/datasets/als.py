"""The ALS data of Efron and Hastie, Computer Age Statistical Inference, chapter 17.

They are patient records whose terms of reuse are not established, so the package holds
none of them. `make_als_like` simulates a stand-in.
"""

import math
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

URL = "https://hastie.su.domains/CASI_files/DATA/ALS.txt"
FILE_NAME = "ALS.txt"
N_TRAIN, N_TEST, N_PREDICTORS = 1197, 625, 369
FIRST_COLUMNS = ["testset", "dFRS"]
KNOWN_PREDICTORS = ["Onset.Delta", "last.slope.weight", "alsfrs.score.slope"]

TrainTest = tuple[pd.DataFrame, pd.DataFrame, pd.Series, pd.Series]


def load_als(path: str | Path) -> TrainTest:
    """``X_train, X_test, y_train, y_test`` from the book's file, in the book's split.

    A file that is cut short or damaged raises a ValueError. Good copies differ in their
    bytes, so the checks are of shape, names and types: one digit changed into another
    would pass.
    """
    path = Path(path).expanduser()
    table = _checked(path.read_bytes(), str(path), f"Delete it, and get {URL} again.")
    is_test = table["testset"]
    X, y = table.drop(columns=FIRST_COLUMNS), table["dFRS"]
    return X[~is_test], X[is_test], y[~is_test], y[is_test]


def fetch_als(cache: str | Path | None = None, *, url: str = URL) -> TrainTest:
    """As `load_als`, downloading the file (4 MB) from the book's site the first time.

    It is kept in the folder `cache`, by default the user's cache folder for teachboost.
    A download that fails the checks is not kept.
    """
    import pooch

    def download(url: str, temporary: str, _: Any) -> None:
        try:
            pooch.HTTPDownloader()(url, temporary, None)
        except OSError as error:
            raise OSError(
                f"Could not download {url}: {error}. Try again, or save the file with "
                "a browser and pass its path to load_als. make_als_like needs no network."
            ) from error
        # pooch moves the file into the cache only if this returns.
        _checked(Path(temporary).read_bytes(), url, "It was not kept. Try again.")

    store = pooch.create(
        path=pooch.os_cache("teachboost") if cache is None else cache,
        base_url="",
        registry={FILE_NAME: None},
        urls={FILE_NAME: url},
    )
    return load_als(store.fetch(FILE_NAME, downloader=download))


def _checked(content: bytes, name: str, advice: str) -> pd.DataFrame:
    try:
        header, *rows = _words_by_line(content)
        _check_shape(header, rows)
        return _table(header, rows)
    except ValueError as fault:
        raise ValueError(
            f"{name} is not a whole copy of the ALS data: {fault}. {advice}"
        ) from None


def _words_by_line(content: bytes) -> list[list[str]]:
    if not content.strip():
        raise ValueError("it is empty")
    # Some readers skip or stop at a NUL without a word, and return a plausible table.
    if b"\0" in content:
        line = content.count(b"\n", 0, content.index(b"\0")) + 1
        raise ValueError(f"it holds NUL bytes, the first on line {line:,}")
    try:
        text = content.decode("utf-8-sig").replace('"', "")  # R may quote the names
    except UnicodeDecodeError:
        raise ValueError("it holds bytes that are not text") from None
    if text.split(maxsplit=2)[:2] != FIRST_COLUMNS:
        raise ValueError("it does not begin with the column names testset and dFRS")
    # Nothing else would show a cut that falls inside the very last number.
    if not text.endswith("\n"):
        raise ValueError("it is cut short in the middle of a line")
    return [words for line in text.splitlines() if (words := line.split())]


def _check_shape(header: list[str], rows: list[list[str]]) -> None:
    n_rows, n_columns = N_TRAIN + N_TEST, len(FIRST_COLUMNS) + N_PREDICTORS
    if len(header) != n_columns:
        raise ValueError(f"it has {len(header):,} columns, not {n_columns}")
    if len(set(header)) < n_columns:
        raise ValueError("two of its columns have the same name")
    for name in KNOWN_PREDICTORS:
        if name not in header:
            raise ValueError(f"it has no column {name}")
    if len(rows) != n_rows:
        raise ValueError(f"it has {len(rows):,} rows, not {n_rows:,}")
    for number, row in enumerate(rows, start=1):
        if len(row) != n_columns:
            raise ValueError(f"row {number:,} has {len(row):,} values, not {n_columns}")


def _table(header: list[str], rows: list[list[str]]) -> pd.DataFrame:
    flags = [row[0] for row in rows]
    if not set(flags) <= {"TRUE", "FALSE"}:
        raise ValueError("testset holds something other than TRUE and FALSE")
    if (n_test := flags.count("TRUE")) != N_TEST:
        raise ValueError(f"it marks {n_test:,} test rows, not {N_TEST}")
    values = [[_number(word) for word in row[1:]] for row in rows]
    table = pd.DataFrame(values, columns=header[1:])
    if len(gaps := np.argwhere(table.isna())):
        row, column = gaps[0]
        raise ValueError(f"row {row + 1:,} has no number for {table.columns[column]}")
    return table.assign(testset=[flag == "TRUE" for flag in flags])


def _number(word: str) -> float:
    # Not read_csv: in some versions of pandas it can be off in the last bit, which is
    # enough to merge or part two values, and so to change a split.
    try:
        value = float(word)
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan
