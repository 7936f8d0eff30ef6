"""Figures, tables and drawings. Nothing here computes a model; it only shows one."""

from teachboost.lazy import lazy_names

__getattr__, __dir__, __all__ = lazy_names(__name__)  # those in __init__.pyi
