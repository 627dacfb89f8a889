"""What a lost sale and a day on the shelf cost, with assumptions for what the user has not said."""

import polars as pl

from shelfcast.planning.groups import store_groups
from shelfcast.planning.lines import CYCLE_DAYS, HAS_COSTS
from shelfcast.tables.schema import Tables

YEARLY_HOLDING_RATE = 0.25  # of the unit cost, where no holding cost is given
ASSUMED_MARGIN = 0.25  # of the unit cost, where neither a shortage cost nor a price is given
ASSUMED_UNIT_COST = 4.0  # in a shop that gives no cost or price at all: a lost sale then costs 1

HAS_HOLDING_COST = (pl.col("holding_cost") > 0).fill_null(False)
HOLDING_COST = (
    pl.when(HAS_HOLDING_COST).then("holding_cost").otherwise(pl.col("unit_cost") * YEARLY_HOLDING_RATE / 365)
)
SHORTAGE_COST = pl.coalesce(
    pl.col("shortage_cost").replace(0, None),
    pl.max_horizontal(pl.col("price") - pl.col("unit_cost"), ASSUMED_MARGIN * pl.col("unit_cost")),
)
# The chance of no stock-out that a line's orders aim at.
LEVEL = pl.coalesce(
    "service_level", pl.col("shortage_cost") / (pl.col("shortage_cost") + pl.col("holding_cost") * CYCLE_DAYS)
)


def with_costs(lines: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """Add `level` and the store's `group`, and fill in the three costs: an item's are alike in a group."""
    lines = lines.join(store_groups(tables), on="store", how="left", maintain_order="left")
    paid = pl.col("unit_cost").replace(0, None).mean().over("group", "sku")
    usual = pl.col("unit_cost").median().over("group")
    known = pl.coalesce(paid, pl.col("price").replace(0, None) / (1 + ASSUMED_MARGIN))
    return (
        lines.with_columns(level=LEVEL, unit_cost=known)
        .with_columns(unit_cost=pl.coalesce("unit_cost", usual, ASSUMED_UNIT_COST))
        .with_columns(
            holding_cost=pl.when(HAS_COSTS).then("holding_cost").otherwise(HOLDING_COST),
            shortage_cost=pl.when(HAS_COSTS).then("shortage_cost").otherwise(SHORTAGE_COST),
        )
    )
