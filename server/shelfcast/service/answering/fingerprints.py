"""Telling which blocks of stores a change of the data concerns."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence

import polars as pl

from shelfcast.forecasting.blocks import Block
from shelfcast.service.answering.inputs import Inputs
from shelfcast.tables.series import SERIES_KEY

_ROWS_AT_ONCE = 1 << 20
_ByStore = dict[str | None, int]  # None is for the rows of the whole chain


class Fingerprints:
    """Of the tables `names`, and of the list of series."""

    def __init__(self, inputs: Inputs, names: Collection[str], before: Fingerprints | None) -> None:
        self._tables, self._series = inputs.tables, inputs.tables.stock.select(SERIES_KEY)
        self._revisions = {name: inputs.revisions[name] for name in sorted(names)}
        self._by_store: dict[str, _ByStore] = {
            name: prints
            for name, prints in (before._by_store.items() if before else ())
            if before and before._revisions[name] == self._revisions[name]
        }

    def hold_for(self, inputs: Inputs) -> bool:
        same_tables = self._revisions.items() <= inputs.revisions.items()
        return same_tables and self._series.equals(inputs.tables.stock.select(SERIES_KEY))

    def of_blocks(self, blocks: Sequence[Block]) -> list[Hashable]:
        """For each block, something that changes with the rows of its stores, its kin's and the chain's."""
        if len(blocks) == 1:  # every row concerns it, so none need be read
            return [(*self._revisions.values(), _hashes(self._series).sum())]
        for name in self._revisions.keys() - self._by_store.keys():
            self._by_store[name] = _by_store(getattr(self._tables, name))
        tables = [_by_store(self._series), *(self._by_store[name] for name in self._revisions)]
        read = ((None, *block.stores, *block.kin["store"].unique().sort()) for block in blocks)
        return [hash(tuple(prints.get(store, 0) for prints in tables for store in stores)) for stores in read]


def _by_store(rows: pl.DataFrame) -> _ByStore:
    """Sums of the rows' hashes, so their order does not count."""
    sums = Counter[str | None]()
    for part in rows.iter_slices(_ROWS_AT_ONCE):
        store = part.get_column("store", default=pl.repeat(None, part.height, dtype=pl.String, eager=True))
        sums.update(dict(pl.DataFrame({"store": store, "sum": _hashes(part)}).group_by("store").sum().rows()))
    return {store: total % 2**64 for store, total in sums.items()}


def _hashes(rows: pl.DataFrame) -> pl.Series:
    return rows.hash_rows().hash()  # mixed again, or two rows that swap a cell might add up alike
