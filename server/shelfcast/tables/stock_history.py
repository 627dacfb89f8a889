"""Stock-outs told from the stock figures, for stores that record none."""

from dataclasses import replace

import polars as pl

from shelfcast.periods import Period
from shelfcast.tables.schema import FIRST_DAY, Tables
from shelfcast.tables.series import SERIES_KEY, series_of
from shelfcast.tables.voids import without_voids
from shelfcast.tables.weeks import in_weeks, weekly_stores

USUAL_DAYS = 28
NEARLY_USUAL = 0.8  # sales from this share of the usual ones up were not cut short

_ROW = [*SERIES_KEY, "date"]
_DAY, _SHARE, _SOLD = pl.col("date").cast(pl.Int64), pl.col("stockout"), pl.col("sold")


def with_stockouts(tables: Tables, empty_days: pl.DataFrame, period: Period = Period.DAY) -> Tables:
    """Add `empty_days` (date, store, sku, stockout) to the sales, as far as the sales bear them out.

    They become rows that sold nothing, by the week where the store's rows are weeks. A null `stockout`
    is a day unseen between two empty ones. A store that records stock-outs itself is left alone. So are
    the days after a store's last row, which must stay unknown.
    """
    if empty_days.is_empty():
        return tables
    sales = tables.sales
    by_store = sales.lazy().group_by("store").agg(last=pl.max("date"), most=_SHARE.max())
    stores = by_store.filter(pl.col("most").fill_null(0) == 0).collect(engine="streaming")
    empty_days = empty_days.join(stores, on="store", how="semi")
    if empty_days.is_empty():
        return tables
    weekly = weekly_stores(sales, period)
    sold = without_voids(_bearing_on(empty_days, sales, weekly.is_empty())).filter(pl.col("quantity") > 0)
    by_row = in_weeks(sold, weekly).lazy().group_by(*_ROW, "days").agg(sold=pl.sum("quantity"))
    sold = by_row.collect(engine="streaming")
    seen = (
        in_weeks(empty_days, weekly)
        .group_by(*_ROW, "days")
        .agg(stockout=pl.when(_SHARE.count() > 0).then(_SHARE.cast(pl.Float64).sum() / pl.first("days")))
        .join(stores, on="store")
        .filter(pl.col("date") <= pl.col("last"))
        .join(sold.drop("days"), on=_ROW, how="left")
        .select(*_ROW, "days", "stockout", _SOLD.fill_null(0))
        .sort(_ROW)
    )
    empty = _unsold_runs(seen.filter(_SHARE.is_null() | (_SHARE == 1)))
    cut_short = _cut_short(pl.concat([empty, seen.filter(_SHARE.is_between(0, 1, "none"))]), sold)
    believed = pl.concat([empty, cut_short]).sort(_ROW).with_columns(quantity=0.0)
    return replace(tables, sales=pl.concat([sales, believed.select(sales.columns)]))


def _bearing_on(empty_days: pl.DataFrame, sales: pl.DataFrame, daily: bool) -> pl.DataFrame:
    """Those series' sales from their first empty day on. A part-day or week needs the earlier ones too."""
    whole = (_SHARE.fill_null(1) == 1).all() & daily
    series = empty_days.group_by(SERIES_KEY).agg(
        since=pl.when(whole).then(pl.min("date")).otherwise(FIRST_DAY)
    )
    since = series["since"].gather(series_of(sales, series))
    return sales.filter(sales["date"] >= since)


def _unsold_runs(empty: pl.DataFrame) -> pl.DataFrame:
    """A sale inside a run of empty days shows that the books were wrong throughout.

    One on its first or last day does not: the shelf emptied before the look, or was filled after it.
    """
    starts = (_DAY.diff() != pl.col("days")).over(SERIES_KEY).fill_null(True)
    inside = pl.col("date").is_between(pl.min("date"), pl.max("date"), "none")
    wrong = (inside & (_SOLD > 0) & _SHARE.is_not_null()).any().over("run")
    return empty.with_columns(run=starts.cum_sum()).filter(~wrong, _SHARE == 1, _SOLD == 0).drop("run")


def _cut_short(seen: pl.DataFrame, sold: pl.DataFrame) -> pl.DataFrame:
    """The part-empty rows of `seen`, with shares that lift their sales no higher than the usual ones.

    A receipt that is booked late looks like an empty shelf, but sells as usual. The usual sales are those
    of the last days with a full shelf. Recent part-days are judged together too, or chance would decide.
    """
    parts = seen.filter(_SHARE < 1)
    full = sold.join(seen, on=_ROW, how="anti")
    rows = pl.concat([seen, full], how="diagonal").join(parts, on=SERIES_KEY, how="semi").sort(_ROW)
    lost_days = (pl.col("days").cast(pl.Int64) * _SHARE.is_not_null()).cum_sum()
    rows = rows.with_columns(full_days=(_DAY - _DAY.first() + pl.col("days") - lost_days).over(SERIES_KEY))
    units = (_SOLD * _SHARE.is_null()).rolling_sum_by("full_days", f"{USUAL_DAYS}i").over(SERIES_KEY)
    usual = units / pl.col("full_days").clip(1, USUAL_DAYS) * pl.col("days")
    lately = _SOLD.rolling_mean_by("date", f"{USUAL_DAYS}d").over(SERIES_KEY)
    return (
        rows.with_columns(usual=usual)
        .filter(_SHARE < 1, pl.col("usual") > 0)
        .with_columns(reached=pl.max_horizontal(_SOLD, lately) / pl.col("usual"))
        .filter(pl.col("reached") < NEARLY_USUAL)
        .with_columns(stockout=pl.min_horizontal(_SHARE, 1 - pl.col("reached")))
        .select(seen.columns)
    )
