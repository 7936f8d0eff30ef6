"""Papers as a folder: sheets and keys to print, tables for marking, and a Moodle quiz."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from teachboost.files import require_free, write_all_new
from teachboost.topics import seed_or_secret
from teachboost.worksheets import moodle, scheme
from teachboost.worksheets.pages import render
from teachboost.worksheets.papers import Paper, make_papers
from teachboost.worksheets.problem import PRECISION
from teachboost.worksheets.responses import blank_responses

NAMES = (
    "questions.html", "key.html", scheme.ANSWERS, "moodle.xml", "responses.csv", scheme.FEEDBACK,
)  # fmt: skip


def write_worksheets(
    topics: Sequence[str],
    folder: str | Path,
    variants: int = 30,
    seed: int | None = None,
) -> list[Path]:
    """Write the files in `NAMES`, or none. Only the key records the seed."""
    paths = [Path(folder, name) for name in NAMES]
    require_free(paths)
    seed = seed_or_secret(seed)
    papers = make_papers(topics, variants, seed)
    contents = (
        pages(papers),
        pages(papers, seed),
        scheme.answers_csv(papers),
        moodle.question_bank(papers, set_name(seed)),
        blank_responses(papers),
        scheme.feedback_json(papers),
    )
    write_all_new(dict(zip(paths, contents, strict=True)))
    return paths


def set_name(seed: int) -> str:
    """Tells sets apart. Guessing the seed is slower from this than from a paper."""
    digest = hashlib.pbkdf2_hmac("sha256", str(seed).encode(), b"teachboost", 200_000)
    return f"set {digest[:4].hex()}"


def pages(papers: list[Paper], key_seed: int | None = None) -> str:
    """The question sheets or, given the seed to print on it, the key."""
    return render(
        "papers.html",
        papers=papers,
        is_key=key_seed is not None,
        seed=key_seed,
        set_name=None if key_seed is None else set_name(key_seed),
        precision=PRECISION,
    )
