"""The sentence on each order line."""

import polars as pl

from shelfcast.periods import Calendar
from shelfcast.planning.wording import about, clause, date_of, exact
from shelfcast.tables.series import SERIES_KEY


def with_transfers(lines: pl.DataFrame, transfers: pl.DataFrame, calendar: Calendar) -> pl.DataFrame:
    """Add what this plan's transfers take away (`moved_out`), and bring within the cycle from `senders`."""
    leaving = transfers.group_by("sku", store="from_store").agg(moved_out=pl.sum("quantity"))
    coming = (
        transfers.rename({"to_store": "store"})
        .join(lines.select(*SERIES_KEY, "next_day"), on=SERIES_KEY)
        .filter(calendar.day(pl.col("due")) < pl.col("next_day"))
        .group_by(SERIES_KEY)
        .agg(moved_in=pl.sum("quantity"), senders=pl.col("from_store").sort().str.join(" and "))
    )
    for moves in (leaving, coming):
        lines = lines.join(moves, on=SERIES_KEY, how="left", maintain_order="left")
    return lines.with_columns(pl.col("moved_out", "moved_in").fill_null(0))


def reason(calendar: Calendar) -> pl.Expr:
    """The demand, the stock, the need that follows from them, and each thing that then changed it."""
    return pl.concat_str(
        pl.format(
            "Demand{} from {} to {} is about {}",
            clause(pl.col("supplies"), ", with its stores' orders,"),
            date_of(pl.col("due_day"), calendar),
            date_of(pl.col("next_day") - 1, calendar),
            about("cycle_demand"),
        ),
        _supply(),
        _need(),
        *_changes(),
        clause(pl.col("stands_in_for").is_not_null(), ", while {} is closed", "stands_in_for"),
        pl.lit("."),
    )


def _supply() -> pl.Expr:
    in_time = (pl.col("on_order") - pl.col("overdue") - pl.col("after_cycle") - pl.col("moved_in")).round(6)
    drafted = (pl.col("promised") - pl.col("moved_out")).round(6)
    return pl.concat_str(
        pl.format("; with {} in stock", exact("stock")),
        clause(pl.col("inherited") > 0, " ({} of it the item that this replaces)", exact("inherited")),
        clause(drafted > 0, " (after {} drafted for other stores)", exact(drafted)),
        clause(pl.col("moved_out") > 0, " (once {} go to other stores today)", exact("moved_out")),
        clause(pl.col("moved_in") > 0, " and {} to be transferred from {}", exact("moved_in"), "senders"),
        clause(in_time > 0, " and {} on order for that time", exact(in_time)),
        pl.format(", about {} will be left before the delivery", about("left")),
        clause(pl.col("overdue") > 0, " ({} overdue is assumed to come with this order)", exact("overdue")),
    )


def _need() -> pl.Expr:
    wanted, percent = exact("wanted"), exact((pl.col("chance") * 100).round().clip(0, 99))
    as_wanted = (pl.col("quantity") - pl.col("wanted")).round(6) == 0  # the chance holds for no other
    chance = clause(as_wanted, ", with a {}% chance of no stock-out", percent)
    by_cost = pl.format(", so {} more costs least{}", wanted, chance)
    by_service = pl.format(
        ", so {} more gives the {}% service level", wanted, exact(pl.col("service_level") * 100)
    )
    return pl.concat_str(
        pl.when(pl.col("wanted") == 0)
        .then(pl.lit(", so none is needed yet"))
        .when(pl.col("service_level").is_null())
        .then(by_cost)
        .otherwise(by_service),
        clause(pl.col("min_stock") > 0, ", keeping {} on the shelf", exact("min_stock")),
        clause(
            pl.col("lead_time_sd_days") > 0,
            ", allowing for a lead time that varies by {} days",
            exact("lead_time_sd_days"),
        ),
    )


def _changes() -> list[pl.Expr]:
    rounded = pl.col("rounded")
    changed = (rounded != pl.col("wanted")) & (rounded > 0)
    at_minimum = (rounded == pl.col("smallest")) & (pl.col("smallest") > pl.col("step"))
    return [
        clause(changed & at_minimum, "; raised to the supplier's minimum of {}", exact(rounded)),
        clause(changed & ~at_minimum, "; rounded to {} for packs of {}", exact(rounded), exact("step")),
        clause(
            pl.col("fresh") < rounded,
            "; cut to {} for a shelf life of {} days",
            exact("fresh"),
            "shelf_life_days",
        ),
        clause(pl.col("for_price").is_not_null(), "; raised to {} for a lower price", exact("for_price")),
        clause(
            pl.col("asked") > pl.col("own_quantity"),
            "; raised to {} to reach the minimum order value of {}",
            exact("asked"),
            exact("min_order_value"),
        ),
        clause(
            pl.col("quantity") < pl.col("asked"), "; cut to {}, as {} is short", exact("quantity"), "supplier"
        ),
    ]
