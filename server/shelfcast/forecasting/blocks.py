"""A large chain is forecast in blocks of whole stores: one after another, or on several machines."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.forecasting.history.timeline import HISTORY_DAYS
from shelfcast.periods import Calendar
from shelfcast.tables.schema import TABLES, Tables

MOST_SERIES = 50_000
MOST_CELLS = 30_000_000  # series times past periods
_EVERY_BLOCK = -1


@dataclass(frozen=True)
class _Deal:
    tables: Tables
    block_of_store: dict[str, int]
    block_of_others: int | None

    @cached_property
    def block_of_row(self) -> dict[str, pl.Series]:
        """For each table with stores. Looking them up once keeps the cost in line with the chain's size."""
        known = pl.col("store").replace_strict(
            self.block_of_store, default=self.block_of_others, return_dtype=pl.Int16
        )
        block = pl.when(pl.col("store").is_null()).then(pl.lit(_EVERY_BLOCK, pl.Int16)).otherwise(known)
        named = (name for name in TABLES if "store" in TABLES[name].dtypes)
        return {name: getattr(self.tables, name).select(block).to_series() for name in named}


@dataclass(frozen=True)
class Block:
    stores: list[str]
    rows: Ints  # of `stock`
    _number: int
    _deal: _Deal

    def tables(self) -> Tables:
        whole = self._deal.tables
        if len(self.rows) == whole.stock.height:
            return whole
        parts = {
            name: getattr(whole, name).filter((block == self._number) | (block == _EVERY_BLOCK))
            for name, block in self._deal.block_of_row.items()
        }
        return replace(whole, **parts)


def blocks_of(tables: Tables, calendar: Calendar) -> list[Block]:
    """Stores are dealt out like cards, those with sales first, so that a block is a sample of the chain."""
    stores = tables.stock["store"].unique(maintain_order=True).to_list()
    series, count = tables.stock.height, 1
    if series > MOST_SERIES or series * (HISTORY_DAYS // calendar.period.days) > MOST_CELLS:
        sold = tables.sales.lazy().filter(pl.col("date") < calendar.as_of, pl.col("quantity") > 0)
        first_sale = dict(sold.group_by("store").agg(pl.min("date")).collect(engine="streaming").rows())
        days = (calendar.as_of - min(first_sale.values(), default=calendar.as_of)).days
        cells = series * (min(days, HISTORY_DAYS) // calendar.period.days)
        count = math.ceil(max(series / MOST_SERIES, cells / MOST_CELLS))
        count = max(min(count, sum(store in first_sale for store in stores)), 1)
        stores.sort(key=lambda store: store not in first_sale)
    return dealt(tables, {store: place % count for place, store in enumerate(stores)})


def dealt(tables: Tables, block_of_store: dict[str, int], with_strangers: bool = False) -> list[Block]:
    """Blocks are numbered from 0. `with_strangers`, each gets the rows of stores that are not in `stock`."""
    deal = _Deal(tables, block_of_store, _EVERY_BLOCK if with_strangers else None)
    stores, count = sorted(block_of_store), max(block_of_store.values(), default=0) + 1
    if count == 1:
        return [Block(stores, np.arange(tables.stock.height), 0, deal)]
    numbers = deal.block_of_row["stock"].to_numpy()
    return [
        Block(
            [store for store in stores if block_of_store[store] == n], np.flatnonzero(numbers == n), n, deal
        )
        for n in range(count)
    ]
