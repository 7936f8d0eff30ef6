"""A node's rows in each column's order, which is all that the split search needs.

A *cut* is a place where a column can be split. The search asks for one thing: for
every cut, the sum of some per-row number over the rows on one side of it. There are
two ways to keep the order, and `sort_rows` picks one for the whole fit.
"""

from collections.abc import Callable

import numpy as np

from teachboost.arrays import Array, Indices, Mask
from teachboost.trees.fast.ranks import Ranks
from teachboost.trees.tree import Split, split_between

Sides = tuple[Split, Indices, Indices]


def is_constant(values: Array) -> bool:
    # Comparing the ends first settles nearly every case without reading the rest.
    return values.item(0) == values.item(-1) and bool((values == values[0]).all())


class SortedRows:
    """No column repeats a value: `order` is a table, with a cut after every entry."""

    def __init__(self, rows: Indices, order: Indices) -> None:
        self.rows = rows
        self.order = order  # the same row numbers, sorted for column after column
        self._weights: Array | None = None

    def part(self, rows: Indices, keep: Mask) -> "SortedRows":
        """A child, with these `rows`. `keep` marks their entries in `order`."""
        order = self.order.compress(keep.ravel())
        return SortedRows(rows, order.reshape(len(self.order), -1))

    def side_sums(self, per_row: Array) -> Array:
        """For each cut, the sum of the integers `per_row` over one side."""
        sums = per_row.take(self.order)
        return np.add.accumulate(sums, axis=1, out=sums)

    def by_side_size(self, table: Array) -> Array:
        """For each cut, ``table[k - 1]``, where k rows are on that same side."""
        return table

    def weights(self, table: Callable[[int], Array]) -> Array:
        """`by_side_size` of ``table(n)``, remembered: the root's serves every round."""
        if self._weights is None:
            self._weights = self.by_side_size(table(len(self.rows)))
        return self._weights

    def first(self, is_tied: Mask) -> int:
        """Of the marked cuts, the one in the lowest column at the lowest threshold."""
        return int(is_tied.argmax())

    def divide(self, cut: int, columns: Ranks) -> Sides:
        """Split the rows at a cut."""
        feature, last = divmod(cut, len(self.rows))
        rows = self.order[feature].copy()  # a view would keep the whole table alive
        below = columns.values.item(feature, rows.item(last))
        above = columns.values.item(feature, rows.item(last + 1))
        return split_between(feature, below, above), rows[: last + 1], rows[last + 1 :]


class TiedRows(SortedRows):
    """Values repeat, as in most real tables, so a column's commonest value is left out.

    What remains is two *runs* a column: the smaller values going up, and the larger
    going down. Each run adds up the side that the commonest value is not on, so its
    rows are never needed. In a column that is mostly zeros, that is most of the work.
    """

    def __init__(self, rows: Array, order: Array, codes: Array, starts: Array) -> None:
        super().__init__(rows, order)
        self.codes = codes  # the same for two entries just if column and value are
        self.starts = starts  # where each run begins, and lastly where all end
        is_cut = np.empty(len(codes), bool)
        np.not_equal(codes[:-1], codes[1:], out=is_cut[:-1])
        is_cut[-1:] = True
        self.cuts = is_cut.nonzero()[0]
        first_cuts = self.cuts.searchsorted(starts)
        self.cuts_per_run = first_cuts[1:] - first_cuts[:-1]

    def part(self, rows: Indices, keep: Mask) -> SortedRows:
        kept = keep.nonzero()[0]
        starts = kept.searchsorted(self.starts)
        return TiedRows(rows, self.order.take(kept), self.codes.take(kept), starts)

    def side_sums(self, per_row: Array) -> Array:
        # One running sum for all runs. It may wrap round, which no difference notices.
        sums = np.empty(len(self.order) + 1, np.int64)
        sums[0] = 0
        np.add.accumulate(per_row.take(self.order), out=sums[1:])
        sides = sums[1:].take(self.cuts)
        sides -= sums.take(self.starts[:-1]).repeat(self.cuts_per_run)
        return sides

    def by_side_size(self, table: Array) -> Array:
        return table.take(self.cuts - self.starts[:-1].repeat(self.cuts_per_run))

    def first(self, is_tied: Mask) -> int:
        cut = int(is_tied.argmax())
        run = self._run_of(cut)
        if run % 2:  # this run goes down, so its lowest threshold comes last
            end = self.cuts.searchsorted(self.starts[run + 1])
            cut += int(is_tied[cut:end].nonzero()[0][-1])
        return cut

    def divide(self, cut: int, columns: Ranks) -> Sides:
        column, goes_down = divmod(self._run_of(cut), 2)
        x = columns.offered(column, self.rows)
        edge = columns.offered(column, self.order[self.cuts[cut]])
        goes_left = x < edge if goes_down else x <= edge
        left, right = self.rows.compress(goes_left), self.rows.compress(~goes_left)
        return columns.split(column, left, right), left, right

    def _run_of(self, cut: int) -> int:
        return int(self.starts.searchsorted(self.cuts[cut], side="right")) - 1


def sort_rows(columns: Ranks) -> SortedRows:
    rows = np.arange(columns.order.shape[1])
    if columns.are_plain and not columns.has_ties:
        return SortedRows(rows, columns.order)
    runs: list[Indices] = []
    codes, first_code = [], 0
    for column in range(len(columns.questions)):
        if (
            line := columns.line.get(column)
        ) is None:  # a label: only its rows are kept
            runs += (yes := columns.yes_rows(column)), yes[:0]
            codes.append(np.full(len(yes), first_code))
            first_code += 1
            continue
        order, ranks = columns.order[line], columns.sorted_ranks[line]
        commonest = np.bincount(ranks).argmax()
        low, high = ranks.searchsorted([commonest, commonest + 1])
        runs += order[:low], order[high:][::-1]
        own = np.concatenate([ranks[:low], ranks[high:][::-1]], dtype=int)
        codes.append(own + first_code)
        first_code += int(ranks[-1]) + 1
    starts = np.cumsum([0, *map(len, runs)])
    narrow = np.concatenate(codes).astype(np.min_scalar_type(first_code))
    return TiedRows(rows, np.concatenate(runs), narrow, starts)
