"""The chain that `demo` serves, and its tables as files to start from."""

from dataclasses import replace
from datetime import date, timedelta

import polars as pl

from shelfcast.simulation.chain import simulate_chain
from shelfcast.simulation.links import with_lanes, with_warehouse
from shelfcast.tables.schema import Tables
from shelfcast.tables.validation import build_tables

EXAMPLE_SETTINGS = """\
# How your files are written. Nothing here is needed while they have the examples' names.
# To use a line, remove its #.

# date_order = "dmy"     # 03/04/2025 is 3 April; with "mdy" it is 4 March
# decimal_mark = ","     # 1,250 is one and a quarter; with "." it is 1250
# encoding = "cp1252"    # of CSV files that are not UTF-8
# only_store = "Leeds"   # for files with no column of stores

# Your name for a column, in every table:
# sku = "Item code"

# And in one table, with its file or sheet:
# sales.file = "Till export.csv"
# sales.quantity = "Units sold"
# stock.sheet = "Inventory"
"""


def example_tables(today: date, seed: int = 0) -> Tables:
    """Three stores and a warehouse, with rows in every table."""
    tables = with_lanes(with_warehouse(simulate_chain(today, seed))).tables
    store, sku = tables.stock.select("store", "sku").row(0)
    day = today + timedelta(days=21)
    # Each names a store or a supplier, so that one left beside a user's own files matches nothing there.
    rows = {
        "events": {"date": day, "store": store, "event": "Street fair"},
        "overrides": {"store": store, "sku": sku, "start": day, "end": day, "extra": 20},
        "supplier_closures": {"supplier": "Polar Foods", "start": day, "end": day + timedelta(days=2)},
    }
    added = build_tables({name: pl.DataFrame([row]) for name, row in rows.items()})
    return replace(tables, **{name: getattr(added, name) for name in rows})
