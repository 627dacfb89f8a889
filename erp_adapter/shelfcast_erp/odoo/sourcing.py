"""Where each series comes from and on what terms, or else why it must not be ordered."""

import polars as pl

from shelfcast.tables.rules import in_a_circle
from shelfcast_erp.odoo.lead_times import with_lead_times
from shelfcast_erp.odoo.stores import SERIES, VENDOR, store_of, with_ids

_OFFER = [*SERIES, "vendor"]
_TERMS = (
    *("priority", "lead_time_days", "lead_time_sd_days", "review_days", "order_weekdays"),
    *("unit_cost", "from_quantity", "pack_size", "min_order_value"),
)


def resupplied(series: pl.DataFrame, routes: pl.DataFrame, lanes: pl.DataFrame) -> pl.DataFrame:
    """The `sender` and `delay` of each series that a warehouse supplies, and of those senders in turn.

    Odoo lets warehouses supply each other in a circle. Those buy from their vendors instead.
    """
    general = pl.col("product").is_null()
    wanted, found = series.select(SERIES), routes.clear()
    while wanted.height:
        own = routes.join(wanted, on=SERIES, how="semi")
        shared = routes.filter(general).drop("product").join(wanted, on="warehouse").select(routes.columns)
        best = pl.concat([own, shared]).sort("rank", "sequence", "sender").unique(SERIES, keep="first")
        found = pl.concat([found, best])
        wanted = (
            best.select(warehouse="sender", product="product").unique().join(found, on=SERIES, how="anti")
        )
    links = {"sku": "warehouse", "replaces": "sender"}
    relays = found.filter(pl.col("warehouse").is_in(found["sender"].implode()))
    chain = relays.select(**{name: pl.format("{} {}", end, "product") for name, end in links.items()})
    return (
        found.join(relays.filter(in_a_circle(chain)), on=SERIES, how="anti")
        .join(lanes, on=["sender", "warehouse"], how="left")
        .select(*SERIES, "sender", delay=pl.coalesce("days", pl.col("delay").clip(1, 730)))
        .sort(SERIES)
    )


def offers_today(
    offers: pl.DataFrame, series: pl.DataFrame, supplied: pl.DataFrame, days: pl.DataFrame
) -> pl.DataFrame:
    """The offers of each series that is bought, in Odoo's order, each with its `fault` if it has one."""
    today = pl.col("today")
    dated = (
        pl.when(pl.col("date_end") < today)
        .then(pl.format("Its vendor's price in Odoo expired on {}.", "date_end"))
        .when(pl.col("date_start") > today)
        .then(pl.format("Its vendor's price in Odoo starts on {}.", "date_start"))
    )
    return (
        series.join(supplied, on=SERIES, how="anti")
        .join(days, on="warehouse")
        .join(offers, on=["company", "product"])
        .with_columns(fault=pl.coalesce("fault", dated))
        .sort(*SERIES, "sequence", -pl.col("from_quantity"), "unit_cost", "offer")
    )


def suppliers(
    offers: pl.DataFrame, supplied: pl.DataFrame, delivered: pl.DataFrame, warehouses: pl.DataFrame
) -> pl.DataFrame:
    """As in Odoo, a quantity costs the lowest of the vendor's prices that it reaches."""
    breaks = (
        offers.filter(pl.col("fault").is_null())
        .with_columns(priority=pl.int_range(pl.len()).over(SERIES))
        .with_columns(pl.min("priority").over(_OFFER))
        .sort(*SERIES, "priority", "from_quantity", "unit_cost")
        .unique([*_OFFER, "from_quantity"], keep="first", maintain_order=True)
        .with_columns(pl.col("unit_cost").cum_min().over(_OFFER).round(9))
    )
    bought = with_lead_times(breaks, delivered).select(*SERIES, *_TERMS, supplier=VENDOR)
    sent = supplied.select(*SERIES, supplier=store_of("sender", warehouses), lead_time_days="delay")
    rows = pl.concat([bought, sent], how="diagonal_relaxed")
    return with_ids(rows, warehouses).select("sku", "supplier", "store", *_TERMS)


def holds(
    series: pl.DataFrame,
    offers: pl.DataFrame,
    supplied: pl.DataFrame,
    products: pl.DataFrame,
    rules: pl.DataFrame,
) -> pl.DataFrame:
    """Each series with its `hold`: why it must not be ordered."""
    fault = pl.col("fault")
    unpriced = offers.group_by(SERIES).agg(pl.when(fault.is_not_null().all()).then(fault.first()))
    hold = (
        pl.when(~pl.col("active"))
        .then(pl.lit("The product is archived in Odoo."))
        .when("ruled")
        .then(pl.lit("Odoo's own reordering rule orders it. Archive the rule to leave it to shelfcast."))
        .when("to_order")
        .then(pl.lit("Odoo replenishes it on order, for each sale."))
        .when(~pl.col("bought"), pl.col("sender").is_null())
        .then(pl.lit("Odoo says that it cannot be purchased."))
        .otherwise(fault)
    )
    return (
        series.join(products, on="product", maintain_order="left")
        .join(rules.with_columns(ruled=True), on=SERIES, how="left", maintain_order="left")
        .join(supplied, on=SERIES, how="left", maintain_order="left")
        .join(unpriced, on=SERIES, how="left", maintain_order="left")
        .select(*SERIES, hold=hold)
    )
