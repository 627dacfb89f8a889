"""From Odoo's tables to shelfcast's, redoing only the steps whose inputs have changed."""

import operator
from collections.abc import Callable
from datetime import datetime

import polars as pl
from holidays.registry import COUNTRIES

from shelfcast.postgres import Connection
from shelfcast_erp.odoo import lead_times, ledger, positions, sourcing
from shelfcast_erp.odoo.history import History
from shelfcast_erp.odoo.queries import Mirror, select
from shelfcast_erp.odoo.stores import on_local_clock, store_of

_NO_CLOSINGS = pl.Schema({"picking": pl.Int32(), "session": pl.Int32()}).to_frame()
_NO_TILLS = pl.Schema(
    dict.fromkeys(("id", "product", "location", "session"), pl.Int32())
    | {"at": pl.Datetime("us"), "quantity": pl.Float64()}
).to_frame()


class Reader:
    def __init__(self) -> None:
        self._moves, self._tills = Mirror("moves"), Mirror("tills")
        self._history = History()
        self._frames: dict[str, pl.DataFrame] = {}
        self._inputs: dict[str, tuple[pl.DataFrame, ...]] = {}

    def tables(self, connection: Connection, has_tills: bool) -> dict[str, pl.DataFrame]:
        def rows(name: str) -> pl.DataFrame:
            return self._kept(f"{name}.sql", select(connection, name).sort(pl.all()))

        step = self._step
        warehouses, products, rules, lanes, open_moves = map(
            rows, ("warehouses", "products", "rules", "lanes", "open_moves")
        )
        [(now,)] = connection.execute("SELECT now()::timestamp")
        hours = self._kept("hours", _hours(warehouses, now))
        days = step(_days, hours, warehouses)

        tills = (self._tills.read(connection), rows("closings")) if has_tills else (_NO_TILLS, _NO_CLOSINGS)
        moves, stocked = self._moves.read(connection), step(_stocked, products)
        entries = step(ledger.ledger, moves, *tills, rows("locations"), warehouses, stocked)
        held = step(ledger.holdings, entries, rows("quants"))

        series = step(positions.known_series, held, open_moves, rules, products, days)
        supplied = step(sourcing.resupplied, series, rows("resupply"), lanes)
        series = step(positions.with_senders, series, supplied)
        offers = step(sourcing.offers_today, rows("offers"), series, supplied, days)
        delivered = step(lead_times.deliveries, entries, rows("receipts"), warehouses)
        holds = step(sourcing.holds, series, offers, supplied, products, rules)
        suppliers = step(sourcing.suppliers, offers, supplied, delivered, warehouses)
        reserved = step(positions.reservations, open_moves, suppliers, days, warehouses)
        shelved = step(positions.shelves, holds, held, reserved, open_moves)
        return {
            "stores": step(_stores, warehouses),
            "items": step(_items, products),
            "lanes": step(_lanes, lanes, warehouses, series),
            "sales": step(self._history.sales, entries, held, warehouses),
            "stock": step(positions.stock, shelved, hours, warehouses),
            "open_orders": step(positions.open_orders, open_moves, shelved, warehouses),
            "suppliers": suppliers,
        }

    def _step(self, make: Callable[..., pl.DataFrame], *inputs: pl.DataFrame) -> pl.DataFrame:
        name = make.__name__
        if name not in self._inputs or not all(map(operator.is_, inputs, self._inputs[name], strict=True)):
            self._kept(name, make(*inputs))
            self._inputs[name] = inputs
        return self._frames[name]

    def _kept(self, name: str, rows: pl.DataFrame) -> pl.DataFrame:
        """Last time's frame, if it is equal."""
        if name not in self._frames or not rows.equals(self._frames[name]):
            self._frames[name] = rows
        return self._frames[name]


def _hours(warehouses: pl.DataFrame, now: datetime) -> pl.DataFrame:
    """To the hour, or the stock would be new at every read."""
    local = on_local_clock(warehouses.select("warehouse", counted_at=now), warehouses, "counted_at")
    return local.with_columns(pl.col("counted_at").dt.truncate("1h"))


def _days(hours: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    days = warehouses.join(hours, on="warehouse", maintain_order="left")
    return days.select("warehouse", "company", today=pl.col("counted_at").dt.date())


def _stocked(products: pl.DataFrame) -> pl.DataFrame:
    return products.select("product")


def _stores(warehouses: pl.DataFrame) -> pl.DataFrame:
    with_holidays = pl.col("country").is_in([names[1] for names in COUNTRIES.values()])
    return warehouses.select(
        "store", "region", "timezone", "draft_at", pl.when(with_holidays).then("country")
    )


def _items(products: pl.DataFrame) -> pl.DataFrame:
    return products.select(
        pl.col("product").cast(pl.String).alias("sku"), pl.exclude("product", "bought", "to_order")
    )


def _lanes(lanes: pl.DataFrame, warehouses: pl.DataFrame, series: pl.DataFrame) -> pl.DataFrame:
    """A warehouse that stocks nothing yet is no store, and a lane to it would be refused."""
    ends = {"from_store": store_of("sender", warehouses), "to_store": store_of("warehouse", warehouses)}
    stocked = pl.col("sender", "warehouse").is_in(series["warehouse"].unique().implode())
    return lanes.filter(pl.all_horizontal(stocked)).select("days", "unit_cost", **ends)
