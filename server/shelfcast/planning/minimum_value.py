"""A supplier's minimum order value: fill the order up with what is needed soonest, or wait."""

import polars as pl

from shelfcast.planning.costs import HOLDING_COST, SHORTAGE_COST
from shelfcast.planning.lines import CYCLE_DAYS, in_steps
from shelfcast.planning.prices import FURTHEST_AHEAD_DAYS, priced

ORDER = ["store", "supplier"]
_HALVINGS = 24

_ORDER_VALUE = (pl.col("quantity") * pl.col("unit_cost")).sum().over(ORDER).round(6)
_ENOUGH = pl.col("min_order_value") <= _ORDER_VALUE


def within_minimum_values(lines: pl.DataFrame, breaks: pl.DataFrame) -> pl.DataFrame:
    """Settle each store's order with each supplier.

    Adds `own_quantity` and `own_value` (the line's and the order's, before this), `waits` for the
    lines of an order that is held back, and `unchecked` where a missing price hides the value.
    """
    unpriced = ((pl.col("quantity") > 0) & pl.col("unit_cost").is_null()).any().over(ORDER)
    lines = lines.with_columns(own_quantity="quantity", own_value=_ORDER_VALUE, unchecked=unpriced & ~_ENOUGH)
    too_small = (pl.col("quantity") > 0).any().over(ORDER) & ~_ENOUGH & ~pl.col("unchecked")
    settled = lines.filter(~too_small).with_columns(waits=False)
    small = lines.filter(too_small)
    if small.is_empty():
        return settled
    filled = _fill_up(small, breaks).with_columns(waits=~(_ENOUGH & _worth_filling()))
    filled = filled.with_columns(quantity=pl.when("waits").then(0.0).otherwise("quantity"))
    return pl.concat([settled, priced(filled, breaks).select(settled.columns)]).sort("series")


def _fill_up(lines: pl.DataFrame, breaks: pl.DataFrame) -> pl.DataFrame:
    """Find the fewest days past the cycle that, if every line lasts that long, make up the value."""
    need = pl.col("need") - pl.col("after_cycle")
    furthest = need + pl.col("rate") * FURTHEST_AHEAD_DAYS
    fits = pl.col("smallest") <= furthest
    # Rounding up adds at most a pack, which is no more than the smallest quantity that fits.
    can_fill = fits & (pl.col("unit_cost") > 0) & (pl.col("rate") > 0)
    terms = lines.select(
        *ORDER,
        *("series", "rate", "step", "smallest", "most", "own_quantity", "min_order_value", "unit_cost"),
        need=need,
        can_fill=can_fill,
        low=0.0,
        high=float(FURTHEST_AHEAD_DAYS),
    )
    breaks = breaks.join(lines, on="series", how="semi", maintain_order="left")

    def lasting(days: pl.Expr) -> pl.DataFrame:
        units = pl.col("need") + pl.col("rate") * days
        lots = pl.min_horizontal(pl.max_horizontal(in_steps(units), "smallest"), "most")
        filling = pl.when(pl.col("can_fill") & (units > 0)).then(lots)
        return priced(terms.with_columns(quantity=pl.max_horizontal(filling, "own_quantity")), breaks)

    middle = (pl.col("low") + pl.col("high")) / 2
    for _ in range(_HALVINGS):
        terms = (
            lasting(middle)
            .with_columns(enough=_ENOUGH)
            .with_columns(
                low=pl.when("enough").then("low").otherwise(middle),
                high=pl.when("enough").then(middle).otherwise("high"),
            )
        )
    return lines.with_columns(lasting(pl.col("high")).select("quantity", "unit_cost"))


def _worth_filling() -> pl.Expr:
    """Whether the sales that waiting a cycle would lose cost more than holding the filled-up order for it.

    The shelf minimum is kept whatever it costs.
    """
    lost = pl.min_horizontal("at_stake", "own_quantity") * SHORTAGE_COST
    # While the shelf would be empty, waiting only puts off the same order: its average stock counts.
    empty = (pl.col("at_stake") / (pl.col("rate") * CYCLE_DAYS)).fill_nan(0).clip(0, 1)
    held = (pl.col("quantity") - pl.col("at_stake")).clip(0) * HOLDING_COST * CYCLE_DAYS * (1 - empty / 2)
    below_minimum = (pl.col("min_stock") > 0) & (pl.col("need") > 0) & (pl.col("own_quantity") > 0)
    return (lost.sum().over(ORDER) > held.sum().over(ORDER)) | below_minimum.any().over(ORDER)
