"""Names for the kinds of array that the algorithms pass around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]  # one number for each row
Matrix = NDArray[np.float64]  # rows by columns
Weights = Vector | None  # None where every row's is 1
Indices = NDArray[np.intp]  # numbers of rows, of nodes or of classes
Mask = NDArray[np.bool_]
Array = NDArray[Any]
Data = Any  # what a user hands us: an array, a list, a DataFrame or a Series
