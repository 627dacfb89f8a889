"""What entered and left each warehouse, and what it holds."""

import polars as pl

from shelfcast_erp.odoo.stores import SERIES, on_local_clock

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
