"""Which series supplies which, and so the order in which they are planned."""

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.tables.links import check_supply
from shelfcast.tables.schema import Tables

PREFERRED = pl.coalesce("stands_in_for", "supplier")
# How far past an order day a store's order looks. The week allows for a closure.
COVER_DAYS = pl.col("next_day") - pl.col("order_day") + 7

_LEVELLING_ROUNDS = 8


def with_levels(lines: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """Add the warehouse's series that each line usually orders from (`source`), and today (`ships_from`).

    `supplies` marks those series. A line's `depth` is 0 if it buys from outside, and else above theirs.
    """
    if not lines["warehouse"].any():
        none = pl.lit(None, pl.UInt32)
        return lines.with_columns(source=none, ships_from=none, supplies=False, depth=0)
    check_supply(tables)
    stocked = lines.filter("warehouse").select("sku", "series", at="store")
    for name, supplier in {"source": PREFERRED, "ships_from": pl.col("supplier")}.items():
        lines = lines.with_columns(at=supplier).join(
            stocked.rename({"series": name}), on=["at", "sku"], how="left", maintain_order="left"
        )
    suppliers = pl.concat([lines["source"], lines["ships_from"]]).drop_nulls().unique()
    # Its stores' orders leave after any count of the day.
    supplies = pl.col("series").is_in(suppliers.implode())
    elapsed = pl.when(supplies).then(0.0).otherwise("elapsed")
    return lines.drop("at").with_columns(supplies=supplies, elapsed=elapsed, depth=_depths(lines))


def days_looked_past(lines: pl.DataFrame) -> int:
    """How much further than a warehouse's demand its stores' forecasts must reach."""
    covers = lines.filter(pl.col("source").is_not_null()).group_by("depth").agg(days=COVER_DAYS.max())
    return int(covers["days"].sum())


def _depths(lines: pl.DataFrame) -> Ints:
    """The lines of one order are sized together for its minimum value, unless two warehouses swap items."""
    above = lines.select(pl.col("source", "ships_from").cast(pl.Int64).fill_null(-1)).to_numpy()
    order = lines.select(pl.struct("store", "supplier").rank("dense")).to_series().to_numpy()
    depth, rounds = np.zeros(lines.height, np.int64), 0
    while True:
        deeper = np.maximum(depth, np.append(depth + 1, 0)[above].max(axis=1))
        if (rounds := rounds + 1) <= _LEVELLING_ROUNDS:
            deepest = np.zeros(order.max() + 1, np.int64)
            np.maximum.at(deepest, order, deeper)
            deeper = deepest[order]
        if (deeper == depth).all():
            return depth
        depth = deeper
