"""The kinds of exercise: calculate by hand, predict, write a function, derive, debug."""

import copy
import inspect
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from teachboost.exercises import watching
from teachboost.exercises.answers import (
    Unreadable,
    as_numbers,
    brief,
    flat,
    has_a_gap,
    same,
    same_by_hand,
)
from teachboost.exercises.exercise import (
    Exercise,
    Feedback,
    Mistake,
    right,
    wrong,
)
from teachboost.exercises.listing import listing
from teachboost.exercises.slips import CLOSE, recognised


@dataclass(kw_only=True, repr=False)
class ByHand(Exercise):
    """The answer is a number or a few. `expected()` asks the engine for them.

    `ties()` lists any other right answers. `exact` is for counts, which allow no
    rounding.
    """

    expected: Callable[[], Any]
    mistakes: Sequence[Mistake] = ()
    ties: Callable[[], Iterable[Any]] = tuple
    exact: bool = False

    @cached_property
    def right_value(self) -> Any:
        return self.expected()

    @cached_property
    def verdicts(self) -> list[tuple[Any, Feedback]]:
        """Each answer that is known to be right or wrong, with what to say of it."""
        known = [(flat(value), right()) for value in (self.right_value, *self.ties())]
        return known + [
            (flat(each.wrong()), wrong(each.message)) for each in self.mistakes
        ]

    def shaped(self, numbers: Sequence[float]) -> Any:
        """A flat list, in the answer's own shape."""
        return np.reshape(numbers, np.shape(self.right_value))

    def _judge(self, answer: Any) -> Feedback:
        if has_a_gap(answer):
            return self._not_attempted()
        expected = self.right_value
        try:
            given = as_numbers(answer, expected)
        except Unreadable as problem:
            return wrong(f"The answer {problem}.")
        feedback = recognised(given, self.verdicts, self._agreement)
        if feedback is None:
            return wrong(self._what_is_off(given, flat(expected)))
        return feedback

    def _agreement(self, given: np.ndarray, value: np.ndarray) -> np.ndarray:
        return np.isclose(given, value) if self.exact else same_by_hand(given, value)

    def _what_is_off(self, given: np.ndarray, expected: np.ndarray) -> str:
        if not self.exact and np.allclose(given, expected, rtol=0.05):
            return CLOSE
        off = np.flatnonzero(~self._agreement(given, expected)) + 1
        if len(off) < len(given):
            places = ", ".join(map(str, off))
            return f"Counting from 1, check number {places}. The rest are right."
        return f"Try it step by step. For the first, {self._ask_for_a_hint()}"


@dataclass(kw_only=True, repr=False)
class Predict(Exercise):
    """The answer is a letter. `outcome()` runs the experiment to find which.

    `replies` has, for each letter, what to tell a student who chose it.
    """

    outcome: Callable[[], str]
    replies: Mapping[str, str]

    @cached_property
    def letter(self) -> str:
        return self.outcome()

    def _judge(self, answer: Any) -> Feedback:
        if isinstance(answer, str) and answer.strip() in ("...", ""):
            return self._not_attempted()
        letter = (
            re.sub(r"[\s().]", "", answer).lower() if isinstance(answer, str) else ""
        )
        if letter not in self.replies:
            letters = ", ".join(f'"{letter}"' for letter in self.replies)
            return wrong(f"The answer should be one of {letters}, in quotes.")
        return (right if letter == self.letter else wrong)(self.replies[letter])

    def _worked(self) -> str:
        return f"**({self.letter})** {super()._worked()}"


class _Failure(Exception):
    """The student's function gave nothing to compare. Carries the feedback."""


@dataclass(kw_only=True, repr=False)
class WriteFunction(Exercise):
    """The answer is a function, tried on every input in `cases()`.

    reference: gives the right value by asking the engine. Its parameters name the
        inputs in messages.
    model: the plain version that the solution shows.
    ties(*inputs): other values that are as good.
    use(answer, expected, *inputs): how to get a value from the answer, if not by calling it.
        Mistakes' functions are always called as `reference` is.
    """

    reference: Callable[..., Any]
    cases: Callable[[], Iterable[tuple[Any, ...]]]
    model: Any
    mistakes: Sequence[Mistake] = ()
    ties: Callable[..., Iterable[Any]] = lambda *inputs: ()
    use: Callable[..., Any] | None = None

    @cached_property
    def trials(self) -> list[tuple[tuple[Any, ...], Any]]:
        """Each input, smallest first, with its right value."""
        cases = sorted(self.cases(), key=lambda inputs: sum(map(_size, inputs)))
        return [(inputs, self.reference(*copy.deepcopy(inputs))) for inputs in cases]

    @cached_property
    def right_values(self) -> list[list[Any]]:
        """For each trial, every value that is accepted."""
        return [
            list(map(flat, [value, *self.ties(*inputs)]))
            for inputs, value in self.trials
        ]

    @cached_property
    def wrong_values(self) -> list[tuple[list[Any], str]]:
        """What each mistake gives on the trials, with what to say of it."""
        return [(self._values_of(each.wrong), each.message) for each in self.mistakes]

    @cached_property
    def input_names(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def _values_of(self, function: Callable[..., Any]) -> list[Any]:
        with warnings.catch_warnings(action="ignore"):
            return [flat(function(*copy.deepcopy(inputs))) for inputs, _ in self.trials]

    def _judge(self, answer: Any) -> Feedback:
        if self.use is None and not callable(answer):
            return wrong(
                "Pass the function itself: its name, with no brackets after it."
            )
        values, first_miss = [], None
        for (inputs, expected), accepted in zip(
            self.trials, self.right_values, strict=True
        ):
            try:
                value, numbers = self._run(answer, inputs, expected)
            except _Failure as failure:
                return first_miss or failure.args[0]
            values.append(numbers)
            if first_miss is None and not any(same(numbers, each) for each in accepted):
                first_miss = wrong(
                    f"The smallest input on which it fails is\n{self._listed(inputs)}\n"
                    f"Yours gives {brief(value)}, and the right value is {brief(expected)}."
                )
        if first_miss is None:
            return right(f"It agrees with teachboost on all {len(values)} inputs.")
        return self._when_wrong(values, first_miss)

    def _when_wrong(self, values: list[Any], first_miss: Feedback) -> Feedback:
        for mistaken, message in self.wrong_values:
            if all(map(same, values, mistaken)):
                return wrong(message)
        return first_miss

    def _run(
        self, answer: Any, inputs: tuple[Any, ...], expected: Any
    ) -> tuple[Any, Any]:
        copies = copy.deepcopy(inputs)  # the student's function may change its inputs
        watch = watching.Watch()
        try:
            with warnings.catch_warnings(action="ignore"), watch:
                value = (
                    self.use(answer, expected, *copies) if self.use else answer(*copies)
                )
                if not has_a_gap(value):
                    return value, as_numbers(value, expected)
            raise NotImplementedError
        except Unreadable as problem:
            reason = f"Its result {problem}."
        except (Exception, watching.OutOfTime) as error:
            function, line = watching.whereabouts(error)
            is_unwritten = isinstance(error, NotImplementedError)
            if watch.unfinished or is_unwritten or "ellipsis" in str(error):
                feedback = self._unfinished(answer, watch.unfinished or function)
                raise _Failure(feedback) from None
            reason = _what_happened(error) + f"\nat the line: {line}" * bool(line)
        raise _Failure(wrong(f"{reason}\nThe input was\n{self._listed(inputs)}"))

    def _unfinished(self, answer: Any, function: str | None) -> Feedback:
        own = getattr(answer, "__qualname__", None)
        if function is None or own in (None, function):
            return self._not_attempted()
        name = function.rpartition(".")[2]
        if function.endswith(f"{own}.{name}"):
            return self._not_attempted(f": the method {name} is unwritten")
        then = "" if self.is_on_a_page else ", run its cell"
        return wrong(
            f"It calls {name}, which is not finished. Write that first{then}, "
            "and then try this one again."
        )

    def _listed(self, inputs: tuple[Any, ...]) -> str:
        return "\n".join(
            f"    {n} = {brief(v)}"
            for n, v in zip(self.input_names, inputs, strict=False)
        )

    def _worked(self) -> str:
        return f"{super()._worked()}\n\n```python\n{listing(self.model)}```"


class Derive(WriteFunction):
    """A derivation on paper, whose resulting formula is handed in as a function."""


@dataclass(kw_only=True, repr=False)
class Debug(WriteFunction):
    """The lesson gives a function with a fault in it, and `faulty` behaves as that does.

    Until the student changes what it does, they are shown the symptom, but not the cause.
    """

    faulty: Callable[..., Any]

    @cached_property
    def faulty_values(self) -> list[Any]:
        return self._values_of(self.faulty)

    def _when_wrong(self, values: list[Any], first_miss: Feedback) -> Feedback:
        if not all(map(same, values, self.faulty_values)):
            return super()._when_wrong(values, first_miss)
        symptom = first_miss.message.removeprefix("Not yet. ")
        return Feedback(False, f"The fault is still there. {symptom}", attempted=False)


def _size(value: Any) -> int:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    return int(np.size(getattr(value, "left", value)))  # a Tree's size is its nodes


def _what_happened(error: BaseException) -> str:
    if isinstance(error, watching.OutOfTime):
        return str(error)
    return f"It raised {type(error).__name__}: {error}"
