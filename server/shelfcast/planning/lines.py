"""One row per series with all that ordering knows of it, apart from its demand."""

import numpy as np
import polars as pl

from shelfcast.periods import MAX_HORIZON_DAYS, Calendar
from shelfcast.planning.offers import chosen_offers
from shelfcast.planning.position import AVAILABLE, elapsed_share
from shelfcast.planning.warehouses.levels import with_levels
from shelfcast.tables.links import warehouses
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series

DEFAULT_SERVICE_LEVEL = 0.95
FINEST_AMOUNT = 0.001  # of a fractional item: a gram, where the unit is a kilogram
WEEKS_PAST_CYCLE = 3  # how long a unit that is left over is followed
LATEST_DELIVERY_SDS = 3

CYCLE_DAYS = pl.col("next_day") - pl.col("due_day")
HAS_COSTS = (pl.col("holding_cost") + pl.col("shortage_cost") > 0).fill_null(False)


def order_lines(tables: Tables, calendar: Calendar, suppliers: pl.DataFrame) -> pl.DataFrame:
    """In the order of `stock`. `suppliers` is from `supplier_rows`.

    Quantities come in multiples of `step`, from `smallest` up. `service_level` is empty where
    costs decide. A line is `restocked` if it can be ordered on its next order day, and `orderable`
    if that is today. `reach` is how many periods of demand the line's order and alerts depend on.
    """
    service_level = pl.coalesce("service_level", pl.when(~HAS_COSTS).then(DEFAULT_SERVICE_LEVEL))
    lines = (
        tables.stock.with_row_index("series")
        .join(tables.items, on="sku", how="left", maintain_order="left")
        .join(chosen_offers(suppliers, tables, calendar), on="series", how="left", maintain_order="left")
        .with_columns(
            pl.col("active").fill_null(True),
            pl.col("fractional").fill_null(False),
            pl.col("lead_time_days", "lead_time_sd_days", "due_day", "min_order_value").fill_null(0),
            pl.col("next_day").fill_null(7),
            available=AVAILABLE,
            elapsed=elapsed_share(calendar),
            warehouse=pl.col("store").is_in(warehouses(tables).implode()),
        )
        .with_columns(unit=pl.when("fractional").then(FINEST_AMOUNT).otherwise(1.0))
        .with_columns(step=pl.coalesce("pack_size", "unit"), service_level=service_level)
    )
    # No price holds below a supplier's first break, so that break is a minimum too.
    minimum = pl.max_horizontal("moq", "from_quantity", "step")
    blocks = _blocks(tables, lines, calendar)
    lines = lines.with_columns(
        smallest=in_steps(minimum),
        heir=_heirs(lines),
        blocked=pl.col("series").is_in(blocks.filter("today")["series"].implode()),
        blocked_when_due=pl.col("series").is_in(blocks.filter("when_due")["series"].implode()),
    ).with_columns(replaced=pl.col("heir") != pl.col("series"))
    barred = pl.any_horizontal("replaced", "blocked", "blocked_when_due", pl.col("hold").is_not_null())
    in_sight = pl.col("due_day") < MAX_HORIZON_DAYS - 7
    restocked = pl.col("active") & ~barred & in_sight & pl.col("supplier").is_not_null()
    lines = lines.with_columns(restocked=restocked, orderable=restocked & pl.col("order_day").eq_missing(0))
    lines = with_levels(lines, tables)
    # Lanes and warehouses weigh stores against each other, whether or not each orders today.
    supplied = lines.filter(pl.any_horizontal("warehouse", pl.col("source", "ships_from").is_not_null()))
    linked = pl.concat([tables.lanes["from_store"], tables.lanes["to_store"], supplied["store"]]).unique()
    buying = pl.col("orderable") | (pl.col("restocked") & pl.col("store").is_in(linked.implode()))
    return lines.with_columns(reach=_reach(calendar, buying))


def in_steps(quantity: pl.Expr) -> pl.Expr:
    """Round up to whole packs, whole units or the finest amount."""
    return ((quantity / pl.col("step")).round(6).ceil() * pl.col("step")).round(9)


def _reach(calendar: Calendar, buying: pl.Expr) -> pl.Expr:
    lateness = (LATEST_DELIVERY_SDS * pl.col("lead_time_sd_days")).ceil()
    days = pl.when(buying).then(pl.col("next_day") + lateness).otherwise(7) + 7 * WEEKS_PAST_CYCLE
    return (
        (days / calendar.period.days).ceil().cast(pl.Int64).clip(1, MAX_HORIZON_DAYS // calendar.period.days)
    )


def _blocks(tables: Tables, lines: pl.DataFrame, calendar: Calendar) -> pl.DataFrame:
    blocks = per_series(tables.overrides.filter("blocked"), tables.stock)
    start, end = calendar.day(pl.col("start")), calendar.day(pl.col("end"))
    return blocks.join(lines.select("series", "due_day"), on="series").select(
        "series", today=(start <= 0) & (end >= 0), when_due=pl.col("due_day").is_between(start, end)
    )


def _heirs(lines: pl.DataFrame) -> pl.Series:
    """The newest series of the same store in each one's line of replacements; itself, if there is none."""
    pairs = (
        lines.filter("active")
        .select("store", sku="replaces", heir="series")
        .join(lines.select("store", "sku", "series"), on=["store", "sku"])
        .group_by("series")
        .agg(pl.col("heir").min())
    )
    heir = np.arange(lines.height, dtype=np.uint32)
    heir[pairs["series"].to_numpy()] = pairs["heir"].to_numpy()
    for _ in range(pairs.height.bit_length()):
        heir = heir[heir]
    return pl.Series(heir)
