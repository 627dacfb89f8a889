"""Small shops for tests.

shop = Shop()
milk = shop.item(sales=[10] * 60, on_hand=40, shelf_life_days=3, terms=[{"pack_size": 6}])
shop.add("open_orders", **milk, quantity=50, due=day(2))
tables = shop.tables()
"""

from collections import defaultdict
from datetime import date, timedelta

import polars as pl

from shelfcast.periods import Calendar
from shelfcast.tables.schema import TABLES
from shelfcast.tables.validation import build_tables

AS_OF = date(2025, 10, 6)  # a Monday
CALENDAR = Calendar(AS_OF)


def day(offset):
    return AS_OF + timedelta(days=offset)


def write_folder(tables, path):
    """Write every table that has rows, as CSV."""
    path.mkdir(parents=True, exist_ok=True)
    for name in TABLES:
        rows = getattr(tables, name)
        if rows.height:
            rows.write_csv(path / f"{name}.csv", float_scientific=False)


class Shop:
    def __init__(self):
        self.rows = defaultdict(list)

    def add(self, table, **columns):
        self.rows[table].append(columns)
        return self

    def item(self, sales=(10,) * 56, on_hand=40, *, store="S1", sku=None, terms=({},), **properties):
        """Add a series and return its store and sku. `sales` ends yesterday.

        `terms` are its rows in `suppliers`: by default 4 days' lead time, weekly, at 10 a unit.
        `properties` are columns of `stock` or `items`.
        """
        series = {"store": store, "sku": sku or f"item{len(self.rows['stock']):03}"}
        for offset, quantity in enumerate(sales, -len(sales)):
            if quantity:
                self.add("sales", **series, date=day(offset), quantity=float(quantity))
        self.add("stock", **series, on_hand=float(on_hand), **properties)
        if all(row["sku"] != series["sku"] for row in self.rows["items"]):
            self.add("items", sku=series["sku"], **properties)
            usual = {"sku": series["sku"], "supplier": "V1", "lead_time_days": 4, "unit_cost": 10}
            self.rows["suppliers"] += [usual | row for row in terms]
        return series

    def tables(self):
        filled = {name: rows for name, rows in self.rows.items() if rows}
        return build_tables(
            {name: pl.DataFrame(rows, infer_schema_length=None) for name, rows in filled.items()}
        )
