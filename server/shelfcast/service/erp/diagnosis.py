"""What `shelfcast doctor` finds: the adapter's own checks, then the data as planning would see it."""

from collections.abc import Iterator
from datetime import date

import polars as pl

from shelfcast.errors import InputError, UnavailableError
from shelfcast.planning.data_alerts import STALE_AFTER_PERIODS
from shelfcast.service.erp.sync import Conformer
from shelfcast.tables.links import check_lanes, check_supply, supplier_rows
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import Tables
from shelfcast.tables.unmatched import input_warnings
from shelfcast.tables.validation import assemble, timezones_of
from shelfcast_erp.interface import Adapter, Finding, Verdict


def diagnose(adapter: Adapter, today: date) -> Iterator[Finding]:
    findings = adapter.check()
    yield from findings
    if any(each.verdict is Verdict.FAULT and each.topic == "version" for each in findings):
        return
    try:
        tables = assemble(Conformer()(adapter.read().tables, {}))
        check_lanes(tables)
        check_supply(tables)
    except (InputError, UnavailableError) as error:
        if not any(str(error).startswith(each.message) for each in findings):
            yield Finding("data", Verdict.FAULT, str(error), "No sync can succeed until that is mended.")
        return
    yield from _data(tables, today)


def _data(tables: Tables, today: date) -> Iterator[Finding]:
    stock, sales = tables.stock.with_row_index("series"), tables.sales
    if stock.is_empty() or sales.is_empty():
        yield Finding("data", Verdict.FAULT, "There is no stock, or no sale.", "Planning needs both.")
        return
    first, last = sales.select(first=pl.min("date"), last=pl.max("date")).row(0)
    summary = (
        f"{stock.height:,} series in {stock['store'].n_unique()} store(s), with sales from {first} to {last}."
    )
    yield Finding("data", Verdict.OK, summary)
    for warning in input_warnings(tables):
        yield Finding("data", Verdict.WARNING, warning, "Make the ids agree, unless they are delisted.")
    stores = stock.select("store").unique(maintain_order=True)
    idle_days = (pl.lit(today) - pl.col("date")).dt.total_days()
    free = stock.filter(pl.col("hold").is_null()).join(
        tables.items.filter(~pl.col("active")), on="sku", how="anti"
    )
    offers = supplier_rows(tables)
    bought = offers.join(stores, left_on="supplier", right_on="store", how="anti")
    troubles = [
        (
            sales.group_by("store").agg(pl.max("date")).filter(idle_days > STALE_AFTER_PERIODS).sort("store"),
            f"store(s) have sold nothing for over {STALE_AFTER_PERIODS} days",
            "Check that their tills reach the ERP: stale data is not drafted from.",
        ),
        (
            stores.filter(~pl.col("store").is_in(list(timezones_of(tables.stores)))),
            "store(s) have no time zone, and so take this machine's",
            "Give each its zone, or a late sale may count on the wrong day.",
        ),
        (
            free.join(offers, on="series", how="anti"),
            "series have no supplier",
            "Add one, or they are never ordered.",
        ),
        (
            bought.filter(pl.col("unit_cost").fill_null(0) == 0).unique("series", maintain_order=True),
            "series have a supplier with no price",
            "Add it: the limit on an order's value cannot see them.",
        ),
        (
            stock.filter(pl.col("on_hand") < 0),
            "series have negative stock",
            "Count them: it is taken as none.",
        ),
        (
            stock.drop_nulls("hold"),
            "series are on hold",
            "To have them drafted, remove the cause in the ERP.",
        ),
    ]
    for rows, trouble, fix in troubles:
        if rows.height:
            row = rows.row(0, named=True)
            example = ", ".join(f"{name} {shown(row[name])}" for name in ("store", "sku") if row.get(name))
            cause = f" {row['hold']}" if row.get("hold") else ""
            yield Finding(
                "data", Verdict.WARNING, f"{rows.height:,} {trouble}, such as {example}.{cause}", fix
            )
