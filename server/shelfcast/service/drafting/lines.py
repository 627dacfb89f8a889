"""From the plan to the lines of drafts, with the inputs that each is audited by."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

import polars as pl

from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.storage.drafting.drafts import PARTIES
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, per_series
from shelfcast_erp.interface import Kind

HISTORY_DAYS = 364


def draft_lines(snapshot: Snapshot, stores: Collection[str], drafted: pl.DataFrame) -> pl.DataFrame:
    """The lines of `stores`. What is `drafted` for the other stores stays, and keeps its claim on stock."""
    asked, source = pl.col("store").is_in(list(stores)), ["supplier", "sku"]
    lines = _planned(snapshot)
    standing = drafted.filter(~asked, pl.col("store").is_in(snapshot.stores), kind=Kind.TRANSFER.value)
    left_for_them = lines.filter(~asked).select(*source, -pl.col("quantity"))
    beyond = pl.concat([standing.select(*source, "quantity"), left_for_them]).group_by(source).sum()
    if beyond.filter(pl.col("quantity").round(6) > 0).join(lines.filter(asked), on=source).height:
        lines = _planned(snapshot.beside(standing.rename({"supplier": "from_store"})))
    return lines.filter(asked)


def _planned(snapshot: Snapshot) -> pl.DataFrame:
    """One line per PARTIES and item. What comes from a store is a transfer."""
    transfers = snapshot.transfers(()).rename({"from_store": "supplier", "to_store": "store"})
    lines = pl.concat([snapshot.orders(()), transfers], how="diagonal")
    internal = pl.col("supplier").is_in(snapshot.tables.stock["store"].unique().implode())
    alone = pl.len() == 1  # an item can come from a warehouse both by order and over a lane
    return (
        lines.with_columns(
            kind=pl.when(internal).then(pl.lit(Kind.TRANSFER.value)).otherwise(pl.lit(Kind.PURCHASE.value))
        )
        .group_by(*PARTIES, "sku", maintain_order=True)
        .agg(
            pl.sum("quantity"),
            pl.first("unit_cost", "order_date"),
            pl.min("due"),
            pl.col("reason").str.join(" "),
            packs=pl.when(alone).then(pl.first("packs")),
        )
    )


def with_inputs(lines: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """Adds `inputs`: each line's rows of the tables, and a summary of its sales."""
    series = tables.stock.join(lines, on=SERIES_KEY, how="semi")
    numbered = series.select(SERIES_KEY).with_row_index("series")

    def rows_of(name: str) -> pl.DataFrame:
        table: pl.DataFrame = getattr(tables, name)
        own = [column for column in table.columns if column not in SERIES_KEY]
        return per_series(table, series).group_by("series").agg(pl.struct(own).alias(name))

    first = min(lines["order_date"], default=date.max)
    parts = {
        "stock": series.select(*SERIES_KEY, stock=pl.struct(pl.exclude(SERIES_KEY))),
        "item": tables.items.select("sku", item=pl.struct(pl.exclude("sku"))),
        "sales": _sales(lines, tables),
    }
    lines = lines.join(numbered, on=SERIES_KEY, how="left", maintain_order="left")
    for name, part in parts.items():
        lines = lines.join(part, on=part.drop(name).columns, how="left", maintain_order="left")
    ahead = pl.col("end") >= first
    tables = replace(
        tables, overrides=tables.overrides.filter(ahead), promotions=tables.promotions.filter(ahead)
    )
    listed = ("open_orders", "suppliers", "overrides", "promotions")
    for name in listed:
        lines = lines.join(rows_of(name), on="series", how="left", maintain_order="left")
    return lines.with_columns(inputs=pl.struct(*parts, *listed)).drop("series", *parts, *listed)


def _sales(lines: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """A warehouse passes on what the chain sells, so its history is the chain's."""
    series = lines.select(*SERIES_KEY, "order_date").unique(SERIES_KEY)
    warehouse = pl.col("store").is_in(tables.suppliers["supplier"].unique().implode())
    sold = tables.sales.lazy().filter(pl.col("quantity") > 0).select("date", *SERIES_KEY, "quantity")
    own = sold.join(series.filter(~warehouse).lazy(), on=SERIES_KEY)
    passed_on = sold.drop("store").join(series.filter(warehouse).lazy(), on="sku")
    days_ago = (pl.col("order_date") - pl.col("date")).dt.total_days()
    week = pl.col("week")
    return (
        pl.concat([own, passed_on], how="diagonal")
        .filter(days_ago.is_between(1, HISTORY_DAYS))
        .group_by(*SERIES_KEY, week=(days_ago - 1) // 7)
        .agg(pl.sum("quantity"))
        .group_by(SERIES_KEY)
        .agg(last_4_weeks=pl.col("quantity").filter(week < 4).sum(), best_week=pl.max("quantity"))
        .select(*SERIES_KEY, sales=pl.struct("last_4_weeks", "best_week"))
        .collect(engine="streaming")  # a year of a large chain's sales need not be joined at once
    )
