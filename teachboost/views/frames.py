"""Tables of anything that pandas can make a DataFrame of."""

import numpy as np
import pandas as pd

from teachboost.views.tables import MAX_ROWS, View, columns_table


def table(
    data: pd.DataFrame | pd.Series | dict,
    digits: int = 4,
    max_rows: int | None = MAX_ROWS,
    index: bool | None = None,
) -> View:
    """A table with a set precision. A long one shows its first and last rows.

    The index is shown unless it only counts the rows; `index` overrules that.
    """
    frame = pd.DataFrame(data)
    if index is None:
        index = frame.index.name is not None or not _counts_rows(frame.index)
    columns = [(name, column.array) for name, column in frame.items()]
    if index:
        columns.insert(0, (frame.index.name or "", frame.index))
    return columns_table(columns, digits, max_rows)


def _counts_rows(index: pd.Index) -> bool:
    """Whether it is 0, 1, 2, …, perhaps sorted into another order."""
    return index.dtype.kind == "i" and np.array_equal(np.sort(index), range(len(index)))
