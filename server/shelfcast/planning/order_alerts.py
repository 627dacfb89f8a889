"""Alerts on orders that are late, too slow or held back. Each function returns rows with a `message`."""

import polars as pl

from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.demand_so_far import demand_before
from shelfcast.planning.minimum_value import ORDER
from shelfcast.planning.position import CONFIRMED
from shelfcast.planning.supply import GRACE_DAYS, STILL_EXPECTED
from shelfcast.planning.wording import about, clause, exact

_IDS = pl.col("order_id").drop_nulls().unique().sort().head(3).str.join(", ")
_NAMED = clause(pl.col("ids") != "", " ({})", "ids")


def overdue(lines: pl.DataFrame, orders: pl.DataFrame) -> pl.DataFrame:
    late = orders.filter(pl.col("day") < 0).join(lines.select("series", "lead_time_days"), on="series")
    late = late.group_by("store", "sku").agg(
        pl.sum("quantity"),
        pl.min("due"),
        ids=_IDS,
        given_up=pl.col("quantity").filter(~STILL_EXPECTED).sum(),
        grace=GRACE_DAYS.first(),
    )
    effect = (
        pl.when(pl.col("given_up") > 0)
        .then(
            pl.format(
                "{} of it is more than {} days late and no longer counted on", exact("given_up"), "grace"
            )
        )
        .otherwise(pl.format("it is not ordered again until it is more than {} days late", "grace"))
    )
    text = "{} on order{} is overdue since {}, and {}: book the receipt, get a new date or cancel it."
    return late.with_columns(message=pl.format(text, exact("quantity"), _NAMED, "due", effect))


def expedite(lines: pl.DataFrame, orders: pl.DataFrame, forecast: Forecast) -> pl.DataFrame:
    """The first confirmed delivery before which the shelf is more likely than not to run out."""
    coming = (
        orders.filter(CONFIRMED, pl.col("day") >= 0)
        .group_by("series", "day", "due")
        .agg(pl.sum("quantity"), ids=_IDS)
        .join(lines.filter(~pl.any_horizontal("replaced", "blocked")), on="series")
        .sort("series", "day")
    )
    earlier = pl.col("quantity").cum_sum().over("series") - pl.col("quantity")
    supply = pl.col("available") + pl.col("inherited") + earlier
    gap = (demand_before(forecast, coming, pl.col("day"), 0.5) - supply).round(3)
    text = "Stock is likely to run about {} short before the {} due on {}{}: ask for an earlier delivery."
    return (
        coming.with_columns(gap=gap)
        .filter(pl.col("gap") >= pl.col("unit") / 2)
        .unique("series", keep="first")
        .with_columns(message=pl.format(text, about("gap"), exact("quantity"), "due", _NAMED))
    )


def min_order_value(decisions: pl.DataFrame) -> pl.DataFrame:
    """One alert per order that waits, on its line with most at stake; and one per price that is missing."""
    others = pl.len().over(ORDER) - 1
    waits = pl.format(
        "The order of {}{} from {} waits: it comes to {} of the minimum of {}, and filling it up would "
        "not pay. Expect about {} in lost sales of this item, or make up the order by hand.",
        exact("own_quantity"),
        clause(others > 0, " and {} more line(s)", others),
        "supplier",
        exact(pl.col("own_value").round(2)),
        exact("min_order_value"),
        about("at_stake"),
    )
    unchecked = pl.format(
        "With no unit cost for this item, the order with {} may be below its minimum of {}: add the cost.",
        "supplier",
        exact("min_order_value"),
    )
    needed = decisions.filter(pl.col("own_quantity") > 0)
    waiting = needed.filter("waits").with_columns(message=waits)
    waiting = waiting.sort(pl.col("at_stake") * pl.col("unit_cost"), "sku").unique(ORDER, keep="last")
    unpriced = needed.filter("unchecked", pl.col("unit_cost").is_null()).with_columns(message=unchecked)
    return pl.concat([waiting, unpriced])
