"""How long vendors have really taken, from confirming an order to its first receipt."""

import polars as pl

from shelfcast_erp.odoo.stores import SERIES, on_local_clock

FEWEST_ORDERS, LATEST_ORDERS = 3, 20

_OFFER = [*SERIES, "vendor"]
_DAYS = pl.col("days")


def deliveries(entries: pl.DataFrame, receipts: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    """The `days` that each product of each order took, oldest first. Back orders and replacements aside."""
    first = (
        entries.filter("receipt", pl.col("change") > 0)
        .join(receipts, on="picking")
        .group_by(*_OFFER, "purchase", "confirmed")
        .agg(pl.min("at"))
    )
    return (
        on_local_clock(first, warehouses, "confirmed")
        .with_columns(days=(pl.col("at").dt.date() - pl.col("confirmed").dt.date()).dt.total_days())
        .filter(_DAYS >= 0)
        .sort("at", "purchase", *SERIES)
    )


def with_lead_times(offers: pl.DataFrame, delivered: pl.DataFrame) -> pl.DataFrame:
    """Adds `lead_time_days` and `lead_time_sd_days`.

    A product with too few orders takes those of the vendor's products with the same stated `delay` in that
    warehouse, and failing that the stated delay itself.
    """
    stated = offers.unique(_OFFER, keep="first", maintain_order=True).select(*_OFFER, "delay")
    delivered = delivered.join(stated, on=_OFFER, maintain_order="left")
    alike = ["warehouse", "vendor", "delay"]
    measured = (
        stated.join(_measured(delivered, _OFFER), on=_OFFER, how="left")
        .join(_measured(delivered, alike), on=alike, how="left", suffix="_alike")
        .select(
            *_OFFER,
            lead_time_days=pl.coalesce("mean", "mean_alike", "delay").round(mode="half_away_from_zero"),
            lead_time_sd_days=pl.coalesce("sd", "sd_alike", 0).round(2).clip(0, 180),
        )
        .cast({"lead_time_days": pl.Int64})
    )
    return offers.join(measured, on=_OFFER, maintain_order="left")


def _measured(delivered: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    orders = delivered.group_by(*by, "purchase", maintain_order=True).agg(_DAYS.median())
    latest = orders.group_by(by, maintain_order=True).tail(LATEST_ORDERS)
    # An order for next season, or a receipt that nobody booked for a month, says nothing of the vendor.
    usual = latest.filter(3 * _DAYS.median().over(by) + 7 >= _DAYS)
    measured = usual.group_by(by).agg(mean=_DAYS.mean(), sd=_DAYS.std(), orders=pl.len())
    return measured.filter(pl.col("orders") >= FEWEST_ORDERS).drop("orders")
