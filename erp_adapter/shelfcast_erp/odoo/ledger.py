"""What entered and left each warehouse, and from that its sales and its empty shelves."""

from dataclasses import replace

import polars as pl

from shelfcast.planning.position import CLOSES_AT_HOUR, OPENS_AT_HOUR
from shelfcast.tables.schema import TABLES, Tables
from shelfcast.tables.stock_history import with_stockouts
from shelfcast_erp.odoo.stores import SERIES, on_local_clock, with_ids

# A shelf that is still empty counts as a stock-out for this long. After that, nobody wants the item back.
LONGEST_OPEN_STOCKOUT_DAYS = 56

_CHANGE = pl.col("change")


def ledger(
    moves: pl.DataFrame,
    tills: pl.DataFrame,
    closings: pl.DataFrame,
    locations: pl.DataFrame,
    warehouses: pl.DataFrame,
    stocked: pl.DataFrame,
) -> pl.DataFrame:
    """Each `change` of a series' stock, in order, with its local time `at`.

    `sale` marks sales and customers' returns, `receipt` what vendors delivered, and `unposted` the sales
    that an open till has yet to take off Odoo's stock.
    """
    # A closing transfer repeats its session's sales, except that it has a kit's parts in place of the kit.
    repeated = tills.select("session", "product").unique().join(closings, on="session")
    moves = moves.join(repeated, on=["picking", "product"], how="anti")
    for end in ("origin", "goal"):
        places = locations.select(pl.all().name.prefix(f"{end}_"))
        moves = moves.join(places, left_on=end, right_on=f"{end}_location")
    moves = moves.filter(pl.col("origin_warehouse").ne_missing(pl.col("goal_warehouse")))
    shared = ("id", "at", "product", "picking")
    flows = [
        moves.select(*shared, warehouse="origin_warehouse", change=-pl.col("quantity"), sale="goal_customer"),
        moves.select(
            *shared,
            warehouse="goal_warehouse",
            change="quantity",
            sale="origin_customer",
            receipt="origin_vendor",
        ),
        tills.join(locations, on="location").select(
            *("id", "at", "product", "warehouse"),
            change=-pl.col("quantity"),
            sale=pl.lit(True),
            unposted=~pl.col("session").is_in(closings["session"].implode()),
        ),
    ]
    entries = pl.concat(flows, how="diagonal").join(stocked, on="product", how="semi")
    return (
        on_local_clock(entries, warehouses, "at")
        .with_columns(pl.col("receipt", "unposted").fill_null(False))
        .sort(*SERIES, "at", "id")
        .drop("id")
    )


def holdings(entries: pl.DataFrame, quants: pl.DataFrame) -> pl.DataFrame:
    """Each series that has stock or a past: its `on_hand`, and when it `last_moved`."""
    past = entries.group_by(SERIES).agg(on_hand=(_CHANGE * pl.col("unposted")).sum(), last_moved=pl.max("at"))
    return (
        pl.concat([past, quants], how="diagonal")
        .group_by(SERIES)
        .agg(pl.sum("on_hand").round(6), pl.max("last_moved"))
        .sort(SERIES)
    )


def sales(entries: pl.DataFrame, held: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    """A day's sales and its returns are rows of their own, and so is its stock-out."""
    days = (
        entries.filter("sale", _CHANGE != 0)
        .group_by(*SERIES, date=pl.col("at").dt.date(), returned=_CHANGE > 0, maintain_order=True)
        .agg(quantity=-_CHANGE.sum().round(6))
        .with_columns(stockout=pl.lit(None, pl.Float64))
    )
    nothing = Tables(**{name: table.dtypes.to_frame() for name, table in TABLES.items()})
    sold = replace(nothing, sales=with_ids(days, warehouses).select(nothing.sales.columns))
    empty = with_ids(empty_days(entries, held), warehouses).select("date", "store", "sku", "stockout")
    return with_stockouts(sold, empty).sales


def empty_days(entries: pl.DataFrame, held: pl.DataFrame) -> pl.DataFrame:
    """The share of each day's trading hours with no stock on the books, from a series' first sale on.

    The stock is followed back from today's, so a history that starts in the middle does no harm.
    """
    at = pl.col("at")
    hour = at.dt.hour() + at.dt.minute() / 60
    traded = ((hour - OPENS_AT_HOUR) / (CLOSES_AT_HOUR - OPENS_AT_HOUR)).clip(0, 1)
    start, end, day = pl.col("start"), pl.col("end"), pl.col("day")
    return (
        entries.lazy()
        .join(held.lazy(), on=SERIES, maintain_order="left")
        .with_columns(start=at.dt.date().cast(pl.Int64) + traded)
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
