"""What a task is made of, and how its inputs are drawn so that the answers are clear."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from random import Random
from typing import Any

import numpy as np

from teachboost.arrays import Array, Vector

Inputs = tuple[Any, ...]


@dataclass(frozen=True, kw_only=True)
class Task:
    """`usual(size)` draws one input, and `awkward()` one of each kind in `pitfalls`."""

    title: str
    question: str
    solution: Callable[..., Any]
    details: Mapping[str, Any]
    usual: Callable[[int], Inputs]
    awkward: Callable[[], Sequence[Inputs]]
    pitfalls: str
    shows_the_rule: Callable[[Inputs], bool] = lambda inputs: True

    def answer(self, inputs: Inputs) -> Array:
        return np.array(self.solution(*inputs, **self.details), float)

    def examples(self) -> tuple[Inputs, Inputs]:
        telling = filter(self.shows_the_rule, self.usual_cases(repeat(6)))
        return next(self.usual_cases([4])), next(telling)

    def usual_cases(self, sizes: Iterable[int]) -> Iterator[Inputs]:
        for size in sizes:
            while not self._is_clear(inputs := self.usual(size)):
                pass
            yield inputs

    def awkward_cases(self) -> Sequence[Inputs]:
        while not all(map(self._is_clear, cases := self.awkward())):
            pass
        return cases

    def _is_clear(self, inputs: Inputs) -> bool:
        """False at a tie, which two right programs could settle differently."""
        try:
            answer = self.answer(inputs)
            nudged = (tuple(_nudged(v, way) for v in inputs) for way in range(1, 13))
            return all(
                np.allclose(self.answer(each), answer, 0, 2e-5) for each in nudged
            )
        except ValueError:  # no split is allowed
            return False


def _nudged(value: Any, way: int) -> Any:
    """Moved by far more than rounding error. Equal values stay equal."""
    is_float = (
        isinstance(value, np.ndarray | float) and np.asarray(value).dtype == float
    )
    return value * (1 + 1e-9 * np.sin(1e4 * way * value)) if is_float else value


class Code:
    """A function that a notebook can be given as text."""

    def __init__(self, text: str):
        self.text, self.function = text, eval(text, {"np": np})

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.function(*arguments, **options)

    def __repr__(self) -> str:
        return self.text


def tenths(random: Random, n: int, low: float, high: float) -> Vector:
    """Different numbers, with one decimal."""
    return np.array(random.sample(range(round(10 * low), round(10 * high) + 1), n)) / 10
