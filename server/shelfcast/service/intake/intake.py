"""Taking rows in, from a push, a folder or the ERP: validated first, then stored all or nothing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

import polars as pl
import sqlalchemy as sa

from shelfcast.errors import InputError
from shelfcast.planning.position import CLOSES_AT_HOUR, OPENS_AT_HOUR
from shelfcast.service.clock import Clock
from shelfcast.service.intake.claims import check_claims
from shelfcast.service.intake.loads import ERP, FOLDER, refuse_lost_views, regional, reload
from shelfcast.service.intake.scope import Scope
from shelfcast.service.push_warnings import push_warnings
from shelfcast.storage.database import Database
from shelfcast.storage.drafting.fates import release_touched
from shelfcast.storage.freshness import confirm_data
from shelfcast.storage.rows import Edit, RowStore, Stored, replace_rows, tables_of
from shelfcast.storage.shelves import record_look
from shelfcast.tables.links import check_lanes, check_supply
from shelfcast.tables.problems import shown
from shelfcast.tables.rules import in_a_circle
from shelfcast.tables.schema import REQUIRED_TABLES, TABLES, Tables
from shelfcast.tables.validation import assemble, check_names, conform, stores_first, timezones_of


@dataclass(frozen=True)
class Push:
    rows: pl.DataFrame  # not yet validated
    scope: Scope


@dataclass(frozen=True)
class Changes:
    rows_added: int
    rows_removed: int


@dataclass(frozen=True)
class Pushed(Changes):
    warnings: list[str]


@dataclass(frozen=True)
class Intake:
    database: Database
    store: RowStore
    clock: Clock
    region: str | None = None  # loads and syncs then store only the rows that it reads

    def push(self, pushes: Mapping[str, Push], validate_only: bool = False) -> Pushed:
        check_names(pushes)
        with self.database.writing() as connection:
            stored, edits, frames = self.store.read(connection), [], {}
            for name in stores_first(pushes):
                scope, zones = pushes[name].scope, timezones_of(stored["stores"].rows)
                rows = frames[name] = conform(name, pushes[name].rows, source=name, timezones=zones)
                scope.check(name, rows)
                if name == "open_orders" and scope.allowed is not None:
                    check_claims(connection, rows, tables_of(stored), scope.allowed)
                edits.append(replace_rows(stored[name], scope.covers(stored[name].rows, rows), rows))
                stored[name] = edits[-1].after
            if "items" in pushes:
                _refuse_circles(stored["items"].rows)
            tables = tables_of(stored)
            if "lanes" in pushes and tables.stock.height:
                check_lanes(tables)
            if pushes.keys() & {"suppliers", "stock"}:
                check_supply(tables)
            if not validate_only:
                seen = set(frames["stock"]["store"].unique()) if "stock" in frames else set()
                self._save(connection, stored, edits, seen)
                if pushes.keys() & REQUIRED_TABLES:
                    confirm_data(connection, self.clock.now(), self.region)
        today, changes, warnings = self.clock.pinned or self.clock.moment().date(), _count(edits), list[str]()
        for name, push in pushes.items():
            warnings += push_warnings(name, push.rows.columns, frames[name], push.scope, tables, today)
        return Pushed(changes.rows_added, changes.rows_removed, warnings)

    def load_folder(self, tables: Tables) -> Changes:
        with self.database.writing() as connection:
            stored = self.store.read(connection)
            frames, covered = regional(self.region, {name: getattr(tables, name) for name in TABLES}, stored)
            source = f"{FOLDER} for {self.region!r}" if self.region else FOLDER
            edits = reload(stored, frames, covered, source)
            # An unchanged file is no new look at the shelves.
            is_new = any(edit.after.name == "stock" for edit in edits)
            self._save(connection, stored, edits, set(frames["stock"]["store"].unique()) if is_new else set())
            if any(edit.after.name in REQUIRED_TABLES for edit in edits):
                confirm_data(connection, self.clock.now(), self.region)
        return _count(edits)

    def load_erp(self, connection: sa.Connection, views: Mapping[str, pl.DataFrame]) -> Changes:
        """`views` are conformed, and `connection` holds the turn to write."""
        stored = self.store.read(connection)
        refuse_lost_views(stored, views.keys())
        frames = {name: table.dtypes.to_frame() for name, table in TABLES.items()} | dict(views)
        tables = assemble(frames)
        check_lanes(tables, "the ERP's view lanes")
        check_supply(tables, "the ERP's view suppliers")
        frames, covered = regional(self.region, frames, stored)
        edits = reload(stored, frames, covered, ERP, whole=views.keys())
        self._save(connection, stored, edits, set(frames["stock"]["store"].unique()))
        return _count(edits)

    def _save(
        self, connection: sa.Connection, after: dict[str, Stored], edits: list[Edit], seen: set[str]
    ) -> None:
        """`seen` are the stores whose stock came with these edits."""
        tables = tables_of(after)
        for edit in edits:
            self.store.write(connection, edit)
            if edit.after.name == "open_orders":
                release_touched(connection, tables.open_orders)
        if seen:
            self._record_shelves(connection, tables.stock.filter(pl.col("store").is_in(seen)), tables.stores)

    def _record_shelves(self, connection: sa.Connection, stock: pl.DataFrame, stores: pl.DataFrame) -> None:
        """A look before opening or after closing stands for the nearest hour of trade."""
        counted: dict[str, datetime | None] = dict(
            stock.group_by("store").agg(pl.max("counted_at")).iter_rows()
        )
        looks = defaultdict(list)
        for store, now in self.clock.local_times(stock, stores).items():
            at = moment if (moment := counted[store]) and moment.date() == now.date() else now
            looks[at.date(), min(max(at.hour, OPENS_AT_HOUR), CLOSES_AT_HOUR - 1)].append(store)
        for (day, hour), names in looks.items():
            record_look(connection, day, hour, stock.filter(pl.col("store").is_in(names)))


def _refuse_circles(items: pl.DataFrame) -> None:
    """A push of some items can close a circle with the stored ones."""
    if skus := items.filter(in_a_circle(items))["sku"].sort().to_list():
        names = ", ".join(map(shown, skus[:10]))
        raise InputError(f"items: with the rows already stored, {names} would replace each other in a circle")


def _count(edits: list[Edit]) -> Changes:
    return Changes(sum(edit.added.height for edit in edits), sum(edit.removed.height for edit in edits))
