"""Reading a student's answer generously, and comparing it fairly."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from teachboost.arrays import Array

NUMBER = r"(?:[-+]\s?)?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"


class Unreadable(Exception):
    """The answer is not numbers of the right shape. The message says how."""


def as_numbers(answer: Any, like: Any) -> Array:
    """`answer` as a flat array, if it is shaped as `like` is, however it is written."""
    if _is_ragged(like):
        if not isinstance(answer, tuple | list) or len(answer) != len(like):
            raise Unreadable(f"should be a tuple of {len(like)} parts")
        return np.concatenate(
            [as_numbers(*pair) for pair in zip(answer, like, strict=True)]
        )
    if isinstance(answer, Iterator):
        answer = list(answer)
    if answer is None or (
        isinstance(answer, tuple | list) and any(a is None for a in answer)
    ):
        raise Unreadable("is None, or holds None. Is a value, or a return, missing")
    try:
        numbers = np.array(answer, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise Unreadable(
            f"should be {_shape_in_words(np.shape(like))}, not {brief(answer)}"
        ) from None
    if numbers.squeeze().shape != np.squeeze(like).shape:
        raise Unreadable(
            f"should be {_shape_in_words(np.shape(like))}, not {_shape_in_words(numbers.shape)}"
        )
    if not np.isfinite(numbers).all():
        raise Unreadable(
            "holds NaN or infinity. Look for a division by zero, the logarithm of "
            "zero, an overflow, or the mean of no rows"
        )
    return numbers.ravel()


def typed_number(text: str, is_small: bool = False) -> float:
    """A number as people type it: 0.133, 0,133, 2/15 or −1.

    Where the answer is known to be small, a comma cannot be between thousands.
    """
    plain = re.sub(r"[−–‐‑]", "-", text.strip())
    if not plain:
        raise Unreadable("is empty")
    if not is_small and re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", plain):
        raise Unreadable(
            f"has {text.strip()}, which could be two numbers. Write a decimal point, and no comma"
        )
    if found := re.fullmatch(rf"=?\s*({NUMBER})(?:\s*/\s*({NUMBER}))?", plain):
        top, below = (
            float("".join(part.split()).replace(",", ".")) for part in found.groups("1")
        )
        if below and math.isfinite(top / below):
            return top / below
    raise Unreadable("should hold one number, such as -0.25 or 2/15")


def flat(value: Any) -> Array:
    """A known answer as a flat array."""
    if _is_ragged(value):
        return np.concatenate([flat(part) for part in value])
    return np.ravel(np.array(value, dtype=float))


def has_a_gap(answer: Any) -> bool:
    """Whether a placeholder `...` is still in the answer."""
    return answer is ... or (
        isinstance(answer, tuple | list) and any(map(has_a_gap, answer))
    )


def same(given: Array, expected: Array) -> bool:
    """Equal, but for a computer's rounding or a rounding to six decimals."""
    return given.shape == expected.shape and np.allclose(given, expected, 1e-6, 1e-6)


def same_by_hand(given: Array, expected: Array) -> Array:
    """Which entries are equal, but for the rounding that a person would do."""
    return np.array(
        [_same_by_hand(*pair) for pair in zip(given, expected, strict=True)]
    )


def _same_by_hand(given: float, expected: float) -> bool:
    miss = abs(given - expected)
    if miss <= 0.004 * abs(expected) + 1e-9:  # from rounding along the way
        return True
    whole, _, decimals = np.format_float_positional(abs(given), trim="-").partition(".")
    is_rounded = miss <= 0.5 * 10.0 ** -len(decimals) * (1 + 1e-9)
    enough_digits = len(decimals) >= 2 or len((whole + decimals).lstrip("0")) >= 2
    return is_rounded and enough_digits and miss <= 0.05 * abs(expected)


def brief(value: Any) -> str:
    """A value as a student would type it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:z.6g}"
    if isinstance(value, list | tuple):
        inside = ", ".join(map(brief, value[:30])) + ", …" * (len(value) > 30)
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    text = repr(value)
    return text if len(text) <= 300 else text[:300] + "…"


def _is_ragged(value: Any) -> bool:
    return isinstance(value, tuple) and len({np.shape(part) for part in value}) > 1


def _shape_in_words(shape: tuple[int, ...]) -> str:
    if np.prod(shape) == 1:
        return "one number"
    if len(shape) == 1:
        return f"{shape[0]} numbers"
    return f"a table of {' × '.join(map(str, shape))} numbers"
