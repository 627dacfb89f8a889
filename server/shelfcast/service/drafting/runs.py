"""Drafting: sync, plan, record the intent, send it, and read it back.

The intent is stored before it is sent, and the ERP enforces its key. So whatever fails in between, sending
it again makes no second draft. An intent that had to wait is planned afresh before it is sent.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl
import sqlalchemy as sa

from shelfcast.errors import StateError
from shelfcast.service.answering.answers import Answers
from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.clock import Clock
from shelfcast.service.drafting.limits import Held, Limited, with_stale_warehouses, within_limits
from shelfcast.service.drafting.lines import draft_lines, with_inputs
from shelfcast.service.drafting.options import DraftingOptions
from shelfcast.service.drafting.pace import not_yet_due
from shelfcast.service.erp.patience import in_time
from shelfcast.service.erp.sync import ErpSync
from shelfcast.service.freshness import Freshness
from shelfcast.storage.database import Database, announce_change
from shelfcast.storage.drafting.audit import Cause, Provenance, versions_of
from shelfcast.storage.drafting.drafts import (
    PurchaseOrder,
    Status,
    drafted_lines,
    list_orders,
    orphaned_stores,
    unsent_counts,
)
from shelfcast.storage.drafting.fates import draft_counts, last_orders
from shelfcast.storage.drafting.replacing import Drafted, replace_drafts
from shelfcast.storage.drafting.switches import Switches, note_stores

STOPPED = "Drafting is stopped: `shelfcast drafting resume` starts it again."
_ATTEMPTS = 3


@dataclass(frozen=True)
class Outcome:
    drafted: Drafted
    lines: pl.DataFrame
    held: list[Held]
    model_version: str
    planned: list[str]  # the stores that were not held
    waiting: int = 0
    erp_error: str = ""


@dataclass
class Drafting:
    database: Database
    answers: Answers
    erp: ErpSync | None
    freshness: Freshness
    clock: Clock
    options: DraftingOptions = field(default_factory=DraftingOptions)
    patience: float = 30  # seconds that a call waits for each of the sync and the sending

    @property
    def writes(self) -> bool:
        return bool(self.erp and self.erp.writes)

    def draft(self, stores: Sequence[str] = (), validate_only: bool = False, force: bool = False) -> Outcome:
        """For a caller. `force` lifts the limits on size and value, and drafts though sales have stopped."""
        asked = self.own(stores)
        with self.database.reading() as connection:
            switches = Switches(connection, self.options.auto_draft)
        if not validate_only and all(switches[store].stopped for store in asked):
            raise StateError(STOPPED)
        error = in_time(self.sync, self.patience) if self.erp else ""
        asked = self.own(stores)  # the sync may have brought more
        outcome = self.record(asked, "forced" if force else "call", keep=not validate_only)
        if not (error or validate_only):
            error = in_time(lambda: self.deliver(outcome.planned), self.patience)
        with self.database.reading() as connection:
            unsent = unsent_counts(connection)
        return replace(outcome, waiting=sum(unsent.get(store, 0) for store in asked), erp_error=error)

    def own(self, stores: Sequence[str] = ()) -> list[str]:
        """`stores`, or all that this gateway drafts for."""
        snapshot = self.answers.current()
        snapshot.check_stores(stores)
        if stores:
            return sorted(set(stores))
        if self.freshness.region:  # a store that has no stock here may be another region's
            return list(snapshot.stores)
        with self.database.reading() as connection:
            return [*snapshot.stores, *orphaned_stores(connection)]

    def orders(
        self, stores: Sequence[str], status: Status, after: int, size: int
    ) -> tuple[list[PurchaseOrder], int | None]:
        """A page, as `list_orders` gives it. Outside a region that needs no forecast."""
        stores = self.own(stores) if self.freshness.region else stores
        with self.database.reading() as connection:
            return list_orders(connection, stores, status, after, size)

    def versions(self, store: str, order_id: str, after: int, size: int) -> list[dict[str, Any]]:
        if self.freshness.region:
            self.own([store])
        with self.database.reading() as connection:
            return versions_of(connection, store, order_id, after, size)

    def counts(self) -> dict[str, int]:
        """Drafts so far, by what became of them."""
        with self.database.reading() as connection:
            return draft_counts(connection)

    def sync(self) -> None:
        if self.erp:
            self.erp.sync()
            self.answers.refresh()

    def record(self, stores: Sequence[str], cause: Cause, keep: bool = True) -> Outcome:
        """Make our own record of these stores' drafts equal the plan. The ERP is not called."""
        self.answers.current().orders(())  # planned outside the turn, as a rule
        with self.database.writing() as connection:
            # Within the turn nothing can change, so no draft is planned from data that is out of date.
            self.answers.refresh()
            snapshot = self.answers.current()
            held = self.held_stores(connection, snapshot, stores, cause == "forced")
            free = [store for store in stores if store not in held]
            limited = self._limited(connection, snapshot, free, cause)
            provenance = Provenance(self.clock.moment(), cause, snapshot.model.version)
            drafted = replace_drafts(
                connection, limited.lines, free, provenance, for_erp=self.writes, spared=limited.spared
            )
            # A call that the ERP's silence held up is made good when the ERP is back.
            late = [store for store, why in held.items() if why != STOPPED] if self._erp_is_stale() else []
            note_stores(connection, late, wanted=True)
            note_stores(connection, free, wanted=False)
            announce_change(connection)
            if not keep:
                connection.rollback()
        stores_held = [Held(store, why) for store, why in held.items()]
        return Outcome(drafted, limited.lines, stores_held + limited.held, snapshot.model.version, free)

    def preview(self, stores: list[str]) -> Limited:
        """What `record` would draft for stores that are not held."""
        with self.database.reading() as connection:
            return self._limited(connection, self.answers.current(), stores, "schedule")

    def deliver(self, stores: Sequence[str]) -> None:
        """Send what waits. It must have been planned since the last sync."""
        if not (self.erp and self.writes):
            return
        for _ in range(_ATTEMPTS):
            with self.database.reading() as connection:
                waiting = unsent_counts(connection)
            if not (stores := [store for store in stores if store in waiting and not self.erp.send(store)]):
                return
            self.sync()
            stores = self.record(stores, "retry").planned

    def held_stores(
        self, connection: sa.Connection, snapshot: Snapshot, stores: Sequence[str], force: bool = False
    ) -> dict[str, str]:
        """Why some of `stores` get no drafts now."""
        held = {} if force else with_stale_warehouses(snapshot.stale_stores, snapshot.tables)
        self.freshness.refresh()
        if self._erp_is_stale():
            text = f"The ERP has not been synced for over {self.options.stale_hours:g} hours."
            held = dict.fromkeys(stores, text)
        switches = Switches(connection, self.options.auto_draft)
        held |= {store: STOPPED for store in stores if switches[store].stopped}
        return {store: held[store] for store in stores if store in held}

    def _erp_is_stale(self) -> bool:
        age = self.freshness.age()
        return bool(self.erp) and (age is None or age > self.options.stale_hours * 3600)

    def _limited(
        self, connection: sa.Connection, snapshot: Snapshot, stores: list[str], cause: Cause
    ) -> Limited:
        drafted = drafted_lines(connection)
        lines = with_inputs(draft_lines(snapshot, stores, drafted), snapshot.tables)
        if cause == "forced":
            return Limited(lines, [])
        switches = Switches(connection, self.options.auto_draft)
        unasked = [store for store in stores if cause != "call" and not switches[store].wanted]
        lines, waiting = not_yet_due(lines, snapshot, last_orders(connection), unasked)
        limited = within_limits(lines, drafted, self.options)
        return replace(limited, held=limited.held + waiting)
