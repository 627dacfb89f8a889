"""Daily sales and empty shelves, from the ledger."""

from dataclasses import replace

import polars as pl

from shelfcast.planning.position import traded_share
from shelfcast.tables.schema import TABLES, Tables
from shelfcast.tables.series import SERIES_KEY
from shelfcast.tables.stock_history import with_stockouts
from shelfcast_erp.odoo.stores import SERIES, with_ids

# A shelf that is still empty counts as a stock-out for this long. After that, nobody wants the item back.
LONGEST_OPEN_STOCKOUT_DAYS = 56

_CHANGE = pl.col("change")
_SOLD = pl.col("sale") & (_CHANGE != 0)
_NOTHING = Tables(**{name: table.dtypes.to_frame() for name, table in TABLES.items()})


class History:
    """Works out again only the series that have changed, since a shop sells between any two syncs."""

    def __init__(self) -> None:
        self._marks: pl.DataFrame | None = None
        self._rows = _NOTHING.sales

    def sales(self, entries: pl.DataFrame, held: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
        marks = (
            entries.select(
                *SERIES, digest=pl.struct("at", "change", "sale").hash(), last=pl.when(_SOLD).then("at")
            )
            .group_by(SERIES)
            .agg(pl.sum("digest"), pl.max("last").dt.date())
            .with_columns(pl.max("last").over("warehouse"))
            .join(with_ids(held, warehouses), on=SERIES)
            .drop_nulls("last")
        )
        known = marks.clear() if self._marks is None else self._marks
        same, changed = (marks.join(known, on=marks.columns, how=how) for how in ("semi", "anti"))
        fresh = _sales(
            entries.join(changed, on=SERIES, how="semi", maintain_order="left"), changed, warehouses
        )
        kept = self._rows.join(same, on=SERIES_KEY, how="semi", maintain_order="left")
        self._marks, self._rows = marks, pl.concat([kept, fresh], rechunk=True)
        return self._rows


def _sales(entries: pl.DataFrame, held: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    """A day's sales and its returns are rows of their own, and so is its stock-out."""
    days = (
        entries.filter(_SOLD)
        .group_by(*SERIES, date=pl.col("at").dt.date(), returned=_CHANGE > 0, maintain_order=True)
        .agg(quantity=-_CHANGE.sum().round(6))
    )
    # Stock-outs end with a store's last sale, which may be that of a series that is not among these.
    ends = held.unique("store").select("store", date="last", sku=pl.lit(""), quantity=0.0)
    rows = [_NOTHING.sales, with_ids(days, warehouses), ends]
    sold = replace(_NOTHING, sales=pl.concat(rows, how="diagonal").select(_NOTHING.sales.columns))
    empty = with_ids(empty_days(entries, held), warehouses).select("date", "store", "sku", "stockout")
    return with_stockouts(sold, empty).sales.filter(pl.col("sku") != "")


def empty_days(entries: pl.DataFrame, held: pl.DataFrame) -> pl.DataFrame:
    """The share of each day's trading hours with no stock on the books, from a series' first sale on.

    The stock is followed back from today's, so a history that starts in the middle does no harm.
    """
    at, start, end, day = pl.col("at"), pl.col("start"), pl.col("end"), pl.col("day")
    return (
        entries.lazy()
        .join(held.lazy().select(*SERIES, "on_hand"), on=SERIES, maintain_order="left")
        .with_columns(start=at.dt.date().cast(pl.Int64) + traded_share(at))
        .with_columns(
            left=(pl.col("on_hand") - _CHANGE.sum() + _CHANGE.cum_sum()).over(SERIES),
            selling=pl.col("sale").cum_max().over(SERIES),
            end=start.shift(-1).over(SERIES).fill_null(start + LONGEST_OPEN_STOCKOUT_DAYS),
        )
        .filter("selling", pl.col("left") < 1e-6, end > start)
        .with_columns(day=pl.int_ranges(start.floor().cast(pl.Int64), end.ceil().cast(pl.Int64)))
        .explode("day")
        .group_by(*SERIES, date=day.cast(pl.Date))
        .agg(stockout=(pl.min_horizontal(end, day + 1) - pl.max_horizontal(start, day)).sum().round(4))
        .collect()
    )
