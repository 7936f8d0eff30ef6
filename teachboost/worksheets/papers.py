"""Drawing a set of papers from a seed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random

from sklearn import config_context

from teachboost.progress import progress
from teachboost.topics import require_each_once
from teachboost.worksheets import (
    classification,
    gaps,
    importance,
    regression,
    shapley,
    similarity,
    softmax,
)
from teachboost.worksheets.problem import Problem, Unsuitable

TOPICS: dict[str, Callable[[Random], Problem]] = {
    "lsboost": regression.lsboost,
    "lad": regression.lad,
    "huber": regression.huber,
    "adaboost": classification.adaboost,
    "deviance": classification.deviance,
    "softmax": softmax.softmax,
    "similarity": similarity.similarity,
    "importance": importance.importance,
    "gaps": gaps.gaps,
    "shapley": shapley.shapley,
}
MAX_VARIANTS = 2000

Paper = dict[str, Problem]


def make_papers(topics: Sequence[str], variants: int, seed: int) -> list[Paper]:
    """One problem a topic on each paper. More variants or topics change none of them."""
    require_each_once(topics, TOPICS)
    if not 1 <= variants <= MAX_VARIANTS:
        raise ValueError(
            f"variants must be from 1 to {MAX_VARIANTS:,}, not {variants}."
        )
    streams = {topic: _problems(topic, seed) for topic in topics}
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return [
            {topic: next(stream) for topic, stream in streams.items()}
            for _ in progress(range(variants), variants, "paper")
        ]


def _problems(topic: str, seed: int) -> Iterator[Problem]:
    """Problems without end, no two on the same rows."""
    random, seen = Random(f"{seed} {topic}"), set()
    while True:
        with suppress(Unsuitable):
            problem = TOPICS[topic](random)
            rows = frozenset(zip(*problem.rows.values(), strict=True))
            if rows not in seen:
                seen.add(rows)
                yield problem
