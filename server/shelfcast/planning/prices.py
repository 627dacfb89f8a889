"""Price breaks: the price of a quantity, and when a larger one is cheaper in all."""

import polars as pl

from shelfcast.planning.costs import HAS_HOLDING_COST, HOLDING_COST
from shelfcast.planning.lines import CYCLE_DAYS, in_steps

FURTHEST_AHEAD_DAYS = 90  # no discount or minimum order value buys for longer than this past the cycle


def priced(lines: pl.DataFrame, breaks: pl.DataFrame) -> pl.DataFrame:
    """Set `unit_cost` to the price of each line's `quantity`, or of its smallest where that is 0."""
    prices = (
        breaks.join(lines.select("series", "quantity", "smallest"), on="series", maintain_order="left")
        .filter(pl.col("from_quantity") <= pl.max_horizontal("quantity", "smallest"))
        .group_by("series")
        .agg(pl.last("unit_cost"))
    )
    return lines.drop("unit_cost").join(prices, on="series", how="left", maintain_order="left")


def raised_to_breaks(lines: pl.DataFrame, breaks: pl.DataFrame) -> pl.DataFrame:
    """Raise each order to the break that saves most, net of holding the extra units; `for_price` marks it.

    The extra units replace later purchases at today's price. Where the holding cost is only assumed,
    they must sell within one more cycle, unless the bill itself falls.
    """
    lines = priced(lines, breaks)
    larger = breaks.filter(pl.col("from_quantity") > 0)
    offers = larger.select("series", "from_quantity").join(
        lines.filter(pl.col("quantity") > 0).drop("from_quantity"), on="series"
    )
    offers = offers.with_columns(
        needed="quantity",
        usual_cost="unit_cost",
        holding=HOLDING_COST,
        quantity=in_steps(pl.col("from_quantity")),
    ).filter(pl.col("quantity") > pl.col("needed"), pl.col("quantity") <= pl.col("most"))
    offers = (
        offers.drop("unit_cost")
        .sort("quantity")
        .join_asof(
            breaks.sort("from_quantity").rename({"from_quantity": "quantity"}),
            on="quantity",
            by="series",
            check_sortedness=False,
        )
    )

    extra = pl.col("quantity") - pl.col("needed")
    extra_days = extra / pl.col("rate")
    discount = (pl.col("usual_cost") - pl.col("unit_cost")) * pl.col("quantity")
    saving = discount - pl.col("holding") * extra * (CYCLE_DAYS + extra_days) / 2
    smaller_bill = pl.col("quantity") * pl.col("unit_cost") <= pl.col("needed") * pl.col("usual_cost")
    limit = pl.when(HAS_HOLDING_COST | smaller_bill).then(FURTHEST_AHEAD_DAYS).otherwise(CYCLE_DAYS)
    best = (
        offers.filter(saving > 0, extra_days <= limit)
        .group_by("series")
        .agg(for_price=pl.col("quantity").get(saving.arg_max()))
    )
    lines = lines.join(best, on="series", how="left", maintain_order="left")
    return priced(lines.with_columns(quantity=pl.coalesce("for_price", "quantity")), breaks)
