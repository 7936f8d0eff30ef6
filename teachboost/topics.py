"""What worksheets and homework are both made from: some topics, and a seed."""

import secrets
from collections.abc import Collection, Sequence


def require_each_once(topics: Sequence[str], known: Collection[str]) -> None:
    if not topics or not set(topics) <= set(known) or len(set(topics)) < len(topics):
        raise ValueError(
            f"Name each topic once, from: {', '.join(known)}. Not: {' '.join(topics)}."
        )


def seed_or_secret(seed: int | None) -> int:
    """A drawn seed is one of too many for a student to try them all."""
    return secrets.randbits(63) if seed is None else seed
