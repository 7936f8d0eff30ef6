"""Decision trees: the `Tree` record, and how one is grown."""

from teachboost.trees.growing import Grower, Rules
from teachboost.trees.tree import Tree

__all__ = ["Grower", "Rules", "Tree"]
