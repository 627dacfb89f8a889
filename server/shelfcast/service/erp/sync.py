"""Keeping the stored tables equal to the ERP's, and the ERP's drafts equal to ours.

Gateways take turns at the ERP, so that an older reading never overwrites a newer one. That turn is not the
one to write: a slow ERP holds up no push.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date

import polars as pl
import sqlalchemy as sa

from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.service.erp.reconciliation import TOUCHED, Reconciliation
from shelfcast.service.intake.intake import Changes, Intake
from shelfcast.storage.database import Turn
from shelfcast.storage.drafting.drafts import PurchaseOrder, Status, unsent_orders
from shelfcast.storage.drafting.fates import followed_ids
from shelfcast.storage.drafting.switches import Switches
from shelfcast.storage.freshness import confirm_data
from shelfcast.tables.unmatched import input_warnings
from shelfcast.tables.validation import assemble, check_names, conform, stores_first, timezones_of
from shelfcast_erp.interface import Adapter, Draft, Kind, Line

log = logging.getLogger(__name__)


class Conformer:
    """Validates only the tables that an adapter has not given before."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[pl.DataFrame, dict[str, str], pl.DataFrame]] = {}

    def __call__(self, views: Mapping[str, pl.DataFrame], zones: dict[str, str]) -> dict[str, pl.DataFrame]:
        """`zones` hold unless the ERP has `stores`."""
        check_names(views)
        for name in stores_first(views):
            seen = self._seen.get(name)
            if not (seen and seen[0] is views[name] and seen[1] == zones):
                rows = conform(name, views[name], source=f"the ERP's view {name}", timezones=zones)
                self._seen[name] = views[name], zones, rows
            if name == "stores":
                zones = timezones_of(self._seen[name][2])
        return {name: self._seen[name][2] for name in views}


class ErpSync:
    def __init__(self, adapter: Adapter, intake: Intake) -> None:
        self._adapter, self._intake, self._database = adapter, intake, intake.database
        self._conform = Conformer()
        self._views: frozenset[str] = frozenset()
        self.writes = adapter.writes
        self.last_success: float | None = None
        self.error = ""

    def sync(self) -> Changes:
        """On failure the stored data stays as the last good sync left it."""
        try:
            with self._turn():
                started = self._intake.clock.now()
                with self._database.reading() as connection:
                    stores = self._intake.store.read(connection)["stores"].rows
                    asked = followed_ids(connection, self._own(stores))
                reading = self._adapter.read(asked)
                views = self._conform(reading.tables, timezones_of(stores))
                with self._database.writing() as connection:
                    changes = self._intake.load_erp(connection, views)
                    open_ids = self._open_ids(connection)
                    self._reconciliation(connection).after_sync(asked, reading.echoes, open_ids)
                    confirm_data(connection, started, self._intake.region)
        except (InputError, UnavailableError) as error:
            if self.error != str(error):
                log.warning("The sync failed, and the stored data is kept: %s", error)
            self.error = str(error)
            raise
        if self.last_success is None:  # once: the history of delisted items would be told at every sync
            for warning in input_warnings(assemble(views)):
                log.warning("Warning: the ERP's view %s", warning)
        self._views, self.last_success, self.error = frozenset(views), started, ""
        return changes

    def send(self, store: str) -> bool:
        """Send the store's waiting drafts. False if one was touched meanwhile: sync, and plan again."""
        with self._turn():
            while orders := self._next_to_send(store):
                echoes = self._adapter.write([_draft(order) for order in orders])
                with self._database.writing() as connection:
                    self._reconciliation(connection).after_write(echoes)
                if any(echo.state in TOUCHED for echo in echoes):
                    return False
                answered = {(echo.order_id, echo.version) for echo in echoes}
                if lost := [
                    each.order_id for each in orders if (each.order_id, each.version) not in answered
                ]:
                    raise UnavailableError(f"the ERP did not take the draft {lost[0]}")
        return True

    def refuse_pushes(self, tables: Iterable[str]) -> None:
        if synced := sorted(self._views.intersection(tables)):
            raise StateError(
                f"{synced[0]} comes from the ERP, and the next sync would undo a push: change it there"
            )

    def _next_to_send(self, store: str) -> list[PurchaseOrder]:
        """New drafts go last: they may hold the items of an old one that a buyer has just confirmed."""
        with self._database.reading() as connection:
            orders = [] if Switches(connection, "")[store].stopped else unsent_orders(connection, store)
        return [order for order in orders if order.erp_state or order.status is Status.WITHDRAWN] or orders

    def _own(self, stores: pl.DataFrame) -> list[str] | None:
        region = self._intake.region
        return stores.filter(region=region)["store"].to_list() if region else None

    def _open_ids(self, connection: sa.Connection) -> set[str]:
        if not self.writes:  # others copy the drafts in, and they stay ours until they differ
            return set()
        stored = self._intake.store.read(connection)
        rows, own = stored["open_orders"].rows, self._own(stored["stores"].rows)
        return set(
            (rows if own is None else rows.filter(pl.col("store").is_in(own)))["order_id"].drop_nulls()
        )

    def _reconciliation(self, connection: sa.Connection) -> Reconciliation:
        stored, clock = self._intake.store.read(connection), self._intake.clock
        times = clock.local_times(stored["stock"].rows, stored["stores"].rows)
        todays: dict[str, date] = {store: now.date() for store, now in times.items()}
        return Reconciliation(connection, clock.moment(), todays)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._database.writing(Turn.ERP) as connection:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield


def _draft(order: PurchaseOrder) -> Draft:
    rows = order.lines if order.status is Status.DRAFT else []
    lines = (Line(row["sku"], row["quantity"], row["due"], row["unit_cost"], row["reason"]) for row in rows)
    head = order.order_id, order.version, Kind(order.kind), order.store, order.supplier, order.order_date
    return Draft(*head, tuple(lines))
