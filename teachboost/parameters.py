"""What each parameter may be. `help` on an estimator says what they mean."""

import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from teachboost.losses import Loss


class Range(NamedTuple):
    words: str
    kind: type
    test: Callable[[Any], bool]


WHOLE = Range("a whole number, 0 or more", Integral, lambda v: v >= 0)
COUNT = Range("a whole number, 1 or more", Integral, lambda v: v >= 1)
SEVERAL = Range("a whole number, 2 or more", Integral, lambda v: v >= 2)
PRICE = Range("a number, 0 or more", Real, lambda v: 0 <= v < math.inf)
SHARE = Range("a number above 0, and at most 1", Real, lambda v: 0 < v <= 1)
PROBABILITY = Range("a number between 0 and 1", Real, lambda v: 0 < v < 1)

# Each option is a range, a type, or a value itself.
ALLOWED: dict[str, list[Any]] = {
    "rounds": [WHOLE],
    **{name: [COUNT] for name in ("n_estimators", "min_samples_leaf")},
    "learning_rate": [Range("a number above 0", Real, lambda v: 0 < v < math.inf)],
    "loss": [Loss],
    "max_depth": [COUNT, None],
    **{name: [SEVERAL, None] for name in ("max_leaf_nodes", "max_bins")},
    **{name: [PRICE] for name in ("reg_lambda", "gamma", "min_child_weight")},
    **{name: [SHARE] for name in ("subsample", "alpha")},
    "resample": [bool, np.bool_],
    "base_score": [
        Range("a number up to ±1e100", Real, lambda v: abs(v) <= 1e100),
        None,
    ],
    "grower": ["sklearn", "numpy"],
    "n_iter_no_change": [COUNT, None],
    "validation_fraction": [PROBABILITY],
    "random_state": [WHOLE, np.random.RandomState, None],
}


def check(values: Mapping[str, Any], **own: list[Any]) -> None:
    """Refuse a value that is not allowed. `own` has options that replace the usual."""
    for name, options in (ALLOWED | own).items():
        if name in values and not any(_admits(o, values[name]) for o in options):
            words = " or ".join(map(_in_words, options))
            raise ValueError(f"'{name}' must be {words}, not {values[name]!r}.")


def _admits(option: Any, value: Any) -> bool:
    if isinstance(option, Range):
        return isinstance(value, option.kind) and option.test(value)
    if isinstance(option, type):
        return isinstance(value, option)
    return isinstance(value, type(option)) and value == option


def _in_words(option: Any) -> str:
    is_type = isinstance(option, type)
    return f"a {option.__name__}" if is_type else getattr(option, "words", repr(option))
