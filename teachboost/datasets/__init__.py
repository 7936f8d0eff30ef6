"""Data to learn on: small samples, simulations, and readers for real tables."""

from teachboost.lazy import lazy_names

__getattr__, __dir__, __all__ = lazy_names(__name__)  # those in __init__.pyi
