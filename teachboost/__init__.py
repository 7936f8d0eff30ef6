"""Boosting, one step at a time.

To read the algorithms, start at boosting/loop.py. They need only NumPy, so the names
in __init__.pyi, which bring in scikit-learn and pandas, are imported when first used.
"""

from teachboost.lazy import lazy_names

__getattr__, __dir__, __all__ = lazy_names(__name__)
