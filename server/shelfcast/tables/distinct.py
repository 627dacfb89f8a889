"""Reading each different cell of a column once: millions of rows hold few different texts."""

import polars as pl


def is_text(cells: pl.Series) -> bool:
    return isinstance(cells.dtype, pl.String | pl.Categorical | pl.Enum)


class Distinct:
    """A column's different `values`, and the way back from them to its rows."""

    def __init__(self, cells: pl.Series, *, repeats: bool = True) -> None:
        """Without `repeats`, the values are the rows themselves."""
        self._cells, self._repeats = cells, repeats
        self._seen = cells.unique().drop_nulls() if repeats else cells
        self.values = self._seen.cast(pl.String) if is_text(cells) else self._seen

    def spread(self, results: pl.Series) -> pl.Series:
        """From one result for each of `values` to one for each row. An empty cell gives null."""
        if not self._repeats:
            return results
        if self._cells.dtype == results.dtype and results.equals(self.values):
            return self._cells
        return results.gather(self._positions())

    def _positions(self) -> pl.Series:
        cells, seen = self._cells.to_physical(), self._seen.to_physical()
        if cells.dtype == pl.String:
            return cells.cast(pl.Enum(seen)).to_physical()
        numbers = pl.int_range(len(seen), dtype=pl.UInt32, eager=True)
        if is_text(self._cells) and len(seen):  # the codes of categories are small, so a table holds them all
            table = pl.zeros(seen.sort()[-1] + 1, pl.UInt32, eager=True)
            return table.scatter(seen, numbers).gather(cells)
        return cells.replace_strict(seen, numbers, default=None, return_dtype=pl.UInt32)
