"""What a push is stored with, although its sender may not have meant it."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

import polars as pl

from shelfcast.service.intake.scope import Scope
from shelfcast.tables.ignored import ignored_columns
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import TABLES, Tables
from shelfcast.tables.unmatched import unmatched_warnings


def push_warnings(
    name: str, columns: list[str], rows: pl.DataFrame, scope: Scope, tables: Tables, today: date
) -> Iterator[str]:
    """`columns` are as sent, `rows` are conformed, and `tables` are as after the push."""
    if scope.allowed is not None:  # they may quote ids in stock
        tables = replace(tables, stock=tables.stock.filter(pl.col("store").is_in(list(scope.allowed))))
    yield from ignored_columns(TABLES[name], columns, name)
    yield from unmatched_warnings({name: rows}, tables)
    if name == "sales":
        late = rows["date"] > today + timedelta(1)  # in some store it may be tomorrow
        if late.any():
            yield (
                f"sales: {late.sum():,} of {rows.height:,} rows are dated after tomorrow, such as "
                f"{rows['date'].filter(late)[0]}, and are not used until then"
            )
        if scope.skus and not late.all():
            yield from _others_left_behind(rows.filter(~late), scope.skus, tables)


def _others_left_behind(rows: pl.DataFrame, skus: tuple[str, ...], tables: Tables) -> Iterator[str]:
    """Up to a store's last row, an item with no row has sold nothing."""
    other = ~pl.col("sku").is_in(skus)
    lasts = rows.group_by("store").agg(last=pl.max("date"))
    lasts = lasts.join(tables.stock.filter(other), on="store", how="semi")
    if lasts.is_empty():
        return
    recent = tables.sales.filter(pl.col("date") >= lasts["last"].min()).filter(other)
    level = recent.join(lasts, on="store").filter(pl.col("date") >= pl.col("last"))
    if (ahead := lasts.join(level, on="store", how="anti")).height:
        store, last = ahead.sort("store").row(0)
        yield (
            f"sales: only the pushed skus have rows up to {last} in store {shown(store)}, so its other "
            "items count as having sold nothing since their last rows. Push their sales too"
        )
