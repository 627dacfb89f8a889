"""A large chain is forecast in blocks of whole stores: one after another, or on several machines."""

import math
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.forecasting.history.timeline import HISTORY_DAYS
from shelfcast.periods import Calendar
from shelfcast.tables.schema import TABLES, Tables
from shelfcast.tables.series import SERIES_KEY

MOST_SERIES = 50_000
MOST_CELLS = 30_000_000  # series times past periods
MOST_KIN = 3  # of an item
LARGEST_OVERRUN = 3  # how many times too large a block may be, to have an established store
_EVERY_BLOCK = -1
_NO_SERIES = pl.Schema(dict.fromkeys(SERIES_KEY, pl.String()))
_WITH_STORES = [name for name in TABLES if "store" in TABLES[name].dtypes]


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
        return {name: getattr(self.tables, name).select(block).to_series() for name in _WITH_STORES}


@dataclass(frozen=True)
class Block:
    stores: list[str]
    rows: Ints  # of `stock`
    _number: int
    _deal: _Deal
    # store, sku: other blocks' series of the items that it stocks but has never sold
    kin: pl.DataFrame = field(default_factory=_NO_SERIES.to_frame)

    def tables(self) -> Tables:
        whole = self._deal.tables
        if len(self.rows) == whole.stock.height:
            return whole
        parts = {
            name: getattr(whole, name).filter((block == self._number) | (block == _EVERY_BLOCK))
            for name, block in self._deal.block_of_row.items()
        }
        return replace(whole, **parts)

    def with_kin(self) -> Tables:
        """What it is forecast from. Its own series come first."""
        own, parts = self.tables(), {}
        for name in _WITH_STORES if self.kin.height else ():
            rows = getattr(self._deal.tables, name)
            key = [column for column in SERIES_KEY if column in rows]
            theirs = rows.lazy().join(self.kin.lazy(), on=key, how="semi", maintain_order="left")
            parts[name] = pl.concat([getattr(own, name), theirs.collect(engine="streaming")])
        return replace(own, **parts)


def blocks_of(tables: Tables, calendar: Calendar) -> list[Block]:
    """Stores are dealt out like cards, so that a block is a sample of the chain."""
    stores, series = tables.stock["store"].unique(maintain_order=True).to_list(), tables.stock.height
    days = tables.sales.select(-calendar.day(pl.min("date")).fill_null(0)).item()
    cells = series * (min(days, HISTORY_DAYS) // calendar.period.days)
    if (wanted := math.ceil(max(series / MOST_SERIES, cells / MOST_CELLS))) <= 1:
        return dealt(tables, dict.fromkeys(stores, 0))
    ages = _ages(tables, calendar)
    leaders = _leaders(ages, wanted)
    order = dict.fromkeys([*leaders, *stores])
    block_of_store = {store: place % max(len(leaders), 1) for place, store in enumerate(order)}
    kin = _kin(ages.with_columns(block=pl.col("store").replace_strict(block_of_store)))
    return [
        replace(block, kin=kin.filter(block=number).select(SERIES_KEY))
        for number, block in enumerate(dealt(tables, block_of_store))
    ]


def sample_of(tables: Tables, calendar: Calendar) -> Tables:
    """The block that stands for the chain in training: the first that is not unusually small."""
    blocks = blocks_of(tables, calendar)
    return next(each for each in blocks if 2 * len(each.rows) * len(blocks) >= tables.stock.height).tables()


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


def _ages(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """store, sku, days: for each row of `stock`, since its first sale in the history. 0 with none."""
    history = pl.col("date").is_between(calendar.as_of - timedelta(HISTORY_DAYS), calendar.as_of, "left")
    first = (
        tables.sales.lazy().filter(history, pl.col("quantity") > 0).group_by(SERIES_KEY).agg(pl.min("date"))
    )
    series = tables.stock.lazy().join(first, on=SERIES_KEY, how="left", maintain_order="left")
    days = -calendar.day(pl.col("date")).fill_null(0)
    return series.select(*SERIES_KEY, days=days).collect(engine="streaming")


def _leaders(ages: pl.DataFrame, wanted: int) -> list[str]:
    """Each block's first store. One that has only just opened knows no season, so it joins another."""
    selling = ages.group_by("store", maintain_order=True).agg(pl.mean("days")).filter(pl.col("days") > 0)
    young = selling.select("store", young=pl.col("days") < pl.mean("days") / 2).sort("young", "store")
    count = max(min(wanted, young.filter(~pl.col("young")).height), math.ceil(wanted / LARGEST_OVERRUN))
    return young["store"].head(count).to_list()


def _kin(ages: pl.DataFrame) -> pl.DataFrame:
    """block, store, sku: where a block's unsold items have sold longest."""
    unsold = ages.group_by("block", "sku").agg(pl.max("days")).filter(days=0).drop("days")
    selling = ages.filter(pl.col("days") > 0).join(unsold, on="sku", how="semi")
    oldest = selling.sort(-pl.col("days"), "store").group_by("sku").head(MOST_KIN)
    return unsold.join(oldest.select(SERIES_KEY), on="sku").sort(SERIES_KEY)
