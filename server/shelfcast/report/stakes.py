"""What each series stands to lose if nothing is done today, and the order in which a buyer should look."""

import numpy as np
import polars as pl

from shelfcast.planning.plan import Plan
from shelfcast.report.shelf import NEVER, Shelves
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, per_series

# The alerts that put a series on today's list, the most pressing first.
URGENT = ("overdue", "expedite", "phantom_stock", "negative_stock", "min_order_value", "warehouse_short")


def priced_lines(plan: Plan, tables: Tables) -> pl.DataFrame:
    """The plan's lines with their `series` number, `as_of` date, `stock`, `price`, and the day `until`.

    That is the first on which an order placed after today can arrive, or the horizon's end if sooner.
    """
    horizon = plan.forecast.height // plan.lines.height
    later_order = pl.when(pl.col("order_day") > 0).then("due_day").otherwise("next_day")
    lines = plan.lines.with_row_index("series").with_columns(
        pl.col(SERIES_KEY).cast(pl.String),
        as_of=plan.forecast["date"].gather_every(horizon),
        stock=pl.col("available") + pl.col("inherited"),
        until=later_order.clip(1, horizon * plan.period.days),
    )
    started = tables.prices.filter(pl.col("start") <= lines["as_of"].min(), pl.col("price") > 0)
    latest = started.sort("start").unique(SERIES_KEY, keep="last")
    today = per_series(latest, lines).sort("start", ~pl.col("chain_wide")).unique("series", keep="last")
    return (
        lines.join(today.select("series", "price"), on="series", how="left", maintain_order="left")
        .join(tables.items.select("sku", listed="price"), on="sku", how="left", maintain_order="left")
        .with_columns(price=pl.coalesce("price", pl.col("listed").replace(0, None)))
    )


def with_stakes(
    series: pl.DataFrame, shelves: Shelves, moves: pl.DataFrame, alerts: pl.DataFrame
) -> pl.DataFrame:
    """Add what is `lost` and the day that it `runs_out`, each also `_after` the proposal; a unit's `worth`;
    the most pressing `alert`; whether it needs action `today`; and its `rank`, from 0.

    A series with neither price nor cost is ranked as if its units had the median worth.
    """
    lost, runs_out = np.zeros((2, series.height)), np.zeros((2, series.height), np.int64)
    for rows in shelves.blocks():
        played = shelves.play(rows)
        lost[:, rows], runs_out[:, rows] = played.lost, played.runs_out
    urgent = alerts.select("series", alert=pl.col("kind").cast(pl.Enum(URGENT), strict=False)).drop_nulls()
    acts = moves.filter(pl.col("kind").is_in(["order", "receive"]))["series"]
    stocked = pl.col("active") & ~pl.col("replaced")  # an item on its way out is meant to run out
    runs_short = stocked & (pl.col("runs_out") < pl.col("until")).fill_null(False)
    stake = pl.col("lost") * pl.coalesce("worth", pl.col("worth").median(), 1)
    ranked = pl.arg_sort_by(~pl.col("today"), -stake.round(2), *SERIES_KEY)
    return (
        series.with_columns(
            lost=pl.lit(pl.Series(lost[0])) * stocked,
            lost_after=pl.lit(pl.Series(lost[1])) * stocked,
            runs_out=pl.Series(runs_out[0]).replace(NEVER, None),
            runs_out_after=pl.Series(runs_out[1]).replace(NEVER, None),
            worth=pl.coalesce("price", pl.col("unit_cost").replace(0, None)),
        )
        .join(urgent.group_by("series").min(), on="series", how="left", maintain_order="left")
        .with_columns(
            today=runs_short | pl.col("alert").is_not_null() | pl.col("series").is_in(acts.implode())
        )
        .with_columns(rank=ranked.arg_sort())
    )
