"""A library's nodes as a `Tree` that sends every row just where the library would."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from teachboost.trees.tree import LEAF, NO_SPLIT, Split, Tree

UNKNOWN = -1  # a node's count of rows, where the library keeps none
SUBSAMPLED = "Under {} each tree learnt from a draw of the rows, which is not recorded."
CONSTRAINED = "A monotone constraint may have moved a leaf from its best value."


Labels = dict[int, list[Any]]  # by column


class Node(NamedTuple):
    value: float  # a leaf's, before the learning rate
    cover: float
    weight: float  # the measure of its rows that the library's own Shapley values use
    n_rows: int = UNKNOWN
    gain: float = 0.0
    split: Split = NO_SPLIT
    children: tuple[Any, ...] = ()  # the library's, with the one for yes first


def tree_from(root: Any, describe: Callable[[Any], Node], names: Any) -> Tree:
    nodes, left, depths = [describe(root)], [], [0]
    for number, node in enumerate(nodes):
        left.append(len(nodes) if node.children else LEAF)
        nodes += map(describe, node.children)
        depths += [depths[number] + 1] * len(node.children)
    value, cover, weight, n_rows, gain, splits, _ = map(list, zip(*nodes, strict=True))
    for parent in reversed(range(len(nodes))):
        if (yes := left[parent]) != LEAF:
            share = weight[yes] / (weight[yes] + weight[yes + 1] or 1)
            value[parent] = share * value[yes] + (1 - share) * value[yes + 1]
    return Tree(
        splits=splits, left=np.array(left), value=np.array(value), depth=max(depths),
        cover=np.array(cover, float), weight=np.array(weight, float),
        n_rows=np.array(n_rows), gain=np.array(gain), feature_names=names,
    )  # fmt: skip


def below_in_float32(feature: int, threshold: float, gaps_left: bool | None) -> Split:
    """Is x, once it is rounded to single precision, below this single-precision value?"""
    at = np.float32(threshold)
    before = float(np.nextafter(at, np.float32(-np.inf)))
    halfway = (before + float(at)) / 2  # where rounding turns from one to the other
    edge = halfway if np.float32(halfway) == at else math.nextafter(halfway, math.inf)
    return Split(feature, edge, 2 * (float(at) - before), gaps_left)


def at_most_in_float32(feature: int, threshold: float) -> Split:
    nearest = np.float32(threshold)
    is_above = float(nearest) > threshold
    above = nearest if is_above else np.nextafter(nearest, np.float32(np.inf))
    return below_in_float32(feature, float(above), None)._replace(or_equal=True)


def at_most(feature: int, threshold: float, gaps_left: bool) -> Split:
    edge = math.nextafter(threshold, math.inf)
    # The slack only shortens what is drawn: 2.5 for LightGBM's 2.5000000000000004.
    return Split(feature, edge, max(abs(edge) * 1e-6, 1e-30), gaps_left, or_equal=True)


def one_of(feature: int, codes: Iterable[int], gaps_left: bool) -> Split:
    return Split(feature, math.nan, 0.0, gaps_left, frozenset(codes))


def labels_lost(why: str) -> ValueError:
    advice = "Open it with read_model(model, X), where X is its training table."
    return ValueError(f"{why}. {advice}")


def refuse(**is_used: Any) -> None:
    """Name whichever of these a model uses. A name's underscores are its spaces."""
    if used := [name.replace("_", " ") for name, is_so in is_used.items() if is_so]:
        raise ValueError(
            f"This model uses {' and '.join(used)}, which teachboost cannot represent. "
            "It reads a start, plus trees with one number in each leaf."
        )
