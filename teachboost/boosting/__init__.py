"""The algorithms, in NumPy alone. Start reading at loop.py."""

from teachboost.boosting.loop import boost as boost
