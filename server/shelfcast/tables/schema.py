"""The one definition of the input tables."""

from dataclasses import dataclass
from datetime import date
from enum import Enum

import polars as pl


class Kind(Enum):
    TEXT = pl.String()
    NUMBER = pl.Float64()
    WHOLE = pl.Int64()
    FLAG = pl.Boolean()
    DATE = pl.Date()
    MOMENT = pl.Datetime("us")  # on the store's own clock


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    required: bool = True
    default: str | float | bool | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()  # no two rows may share it; empty where rows add up

    @property
    def dtypes(self) -> pl.Schema:
        return pl.Schema({column.name: column.kind.value for column in self.columns})


TEXT, NUMBER, WHOLE, FLAG, DATE, MOMENT = Kind


def _optional(
    name: str,
    kind: Kind,
    default: str | float | bool | None = None,
    low: float | None = None,
    high: float | None = None,
) -> Column:
    return Column(name, kind, False, default, low, high)


_STORE, _SKU, _SUPPLIER = Column("store", TEXT), Column("sku", TEXT), Column("supplier", TEXT)
_DATE, _START, _END = Column("date", DATE), Column("start", DATE), Column("end", DATE)
_ANY_STORE = _optional("store", TEXT)  # empty means every store

FIRST_DAY, LAST_DAY = date(1990, 1, 1), date(2099, 12, 31)
REQUIRED_TABLES = ("sales", "stock")
TABLES = {
    table.name: table
    for table in (
        Table(
            "sales",
            (_DATE, _STORE, _SKU, Column("quantity", NUMBER), _optional("stockout", NUMBER, None, 0, 1)),
        ),
        Table(
            "stock",
            (
                _STORE,
                _SKU,
                Column("on_hand", NUMBER),
                _optional("reserved", NUMBER, 0, 0),
                _optional("counted_at", MOMENT),
                _optional("min_stock", NUMBER, 0, 0),
                _optional("hold", TEXT),  # why the series must not be replenished
            ),
            key=("store", "sku"),
        ),
        Table(
            "open_orders",
            (
                _STORE,
                _SKU,
                Column("quantity", NUMBER, low=0),
                Column("due", DATE),
                _optional("order_id", TEXT),
                _optional("supplier", TEXT),
                _optional("status", TEXT, "confirmed"),
                _optional("from_store", TEXT),
            ),
        ),
        Table(
            "items",
            (
                _SKU,
                _optional("name", TEXT),
                _optional("category", TEXT),
                _optional("active", FLAG, True),
                _optional("fractional", FLAG, False),
                _optional("shelf_life_days", WHOLE, None, 1),
                _optional("replaces", TEXT),
                _optional("price", NUMBER, None, 0),
                _optional("holding_cost", NUMBER, None, 0),
                _optional("shortage_cost", NUMBER, None, 0),
                _optional("service_level", NUMBER, None, 0, 1),
            ),
            key=("sku",),
        ),
        Table(
            "suppliers",
            (
                _SKU,
                _SUPPLIER,
                Column("lead_time_days", WHOLE, low=0, high=730),
                _ANY_STORE,
                _optional("priority", WHOLE),
                _optional("lead_time_sd_days", NUMBER, 0, 0, 180),
                _optional("review_days", WHOLE, 7, 1, 366),
                _optional("order_weekdays", TEXT),
                _optional("unit_cost", NUMBER, None, 0),
                _optional("from_quantity", NUMBER, 0, 0),
                _optional("moq", NUMBER, 0, 0),
                _optional("pack_size", NUMBER, None, 0),
                _optional("min_order_value", NUMBER, 0, 0),
            ),
            key=("sku", "supplier", "store", "from_quantity"),
        ),
        Table("supplier_closures", (_SUPPLIER, _START, _END)),
        Table(
            "overrides",
            (
                _ANY_STORE,
                _SKU,
                _START,
                _END,
                _optional("factor", NUMBER, 1, 0),
                _optional("extra", NUMBER, 0, 0),
                _optional("blocked", FLAG, False),
            ),
        ),
        Table(
            "prices",
            (_ANY_STORE, _SKU, _START, Column("price", NUMBER, low=0)),
            key=("store", "sku", "start"),
        ),
        Table(
            "promotions",
            (
                _ANY_STORE,
                _SKU,
                _START,
                _END,
                _optional("discount", NUMBER, None, 0, 1),
                _optional("kind", TEXT),
            ),
        ),
        Table("events", (_DATE, _ANY_STORE, Column("event", TEXT))),
        Table(
            "store_days",
            (
                _DATE,
                _STORE,
                _optional("closed", FLAG),  # only a stated false opens a day that is closed by habit
                _optional("footfall", NUMBER, None, 0),
                _optional("good_weather", NUMBER, None, 0, 1),
                _optional("temperature", NUMBER),
                _optional("precipitation", NUMBER, None, 0),
            ),
            key=("date", "store"),
        ),
        Table(
            "stores",
            (
                _STORE,
                _optional("region", TEXT),
                _optional("timezone", TEXT),
                _optional("country", TEXT),
                _optional("draft_at", TEXT),
            ),
            key=("store",),
        ),
        Table(
            "lanes",
            (
                Column("from_store", TEXT),
                Column("to_store", TEXT),
                Column("days", WHOLE, low=0, high=730),
                Column("unit_cost", NUMBER, low=0),
            ),
            key=("from_store", "to_store"),
        ),
    )
}


@dataclass(frozen=True)
class Tables:
    """Valid input. Every table is there with all its columns, typed, and with defaults filled in.

    `stock` is sorted by store and sku, and its rows are the series: every array with a series axis
    follows that order. The other tables keep the order of their source.
    """

    sales: pl.DataFrame
    stock: pl.DataFrame
    open_orders: pl.DataFrame
    items: pl.DataFrame
    suppliers: pl.DataFrame
    supplier_closures: pl.DataFrame
    overrides: pl.DataFrame
    prices: pl.DataFrame
    promotions: pl.DataFrame
    events: pl.DataFrame
    store_days: pl.DataFrame
    stores: pl.DataFrame
    lanes: pl.DataFrame
