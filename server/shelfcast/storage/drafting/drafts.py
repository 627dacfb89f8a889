"""Our drafts: one per store and source, ours until a buyer takes it. A transfer's source is a store."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

import polars as pl
import sqlalchemy as sa

from shelfcast.storage.drafting.audit import Provenance, record_versions
from shelfcast.storage.frames import among, copy_out
from shelfcast.storage.schema import inputs
from shelfcast.storage.schema import purchase_order_lines as order_lines
from shelfcast.storage.schema import purchase_orders as orders

MAX_PAGE_LINES = 5_000
PARTIES = ["store", "supplier", "kind"]
UNSENT = orders.c.sent < orders.c.version
_DRAFTED = pl.Schema(
    dict.fromkeys(["order_id", *PARTIES, "sku"], pl.String())
    | {"quantity": pl.Float64(), "unit_cost": pl.Float64(), "due": pl.Date()}
)


class Status(StrEnum):
    DRAFT = "draft"
    WITHDRAWN = "withdrawn"
    TAKEN = "taken"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class PurchaseOrder:
    order_id: str
    store: str
    supplier: str
    kind: str
    status: Status
    order_date: date
    version: int
    waiting: bool  # to be sent to the ERP
    erp_state: str | None
    reference: str
    message: str
    lines: list[dict[str, Any]]


def withdraw(connection: sa.Connection, ids: list[str], provenance: Provenance) -> None:
    update = orders.update().where(among(orders.c.order_id, ids))
    connection.execute(update.values(status=Status.WITHDRAWN, version=orders.c.version + 1))
    record_versions(connection, ids, provenance)


def drafted_lines(connection: sa.Connection) -> pl.DataFrame:
    """The lines of the drafts that are still ours."""
    columns = [(orders.c if name in orders.c else order_lines.c)[name] for name in _DRAFTED]
    query = sa.select(*columns).join_from(orders, order_lines).where(orders.c.status == Status.DRAFT.value)
    return copy_out(connection, query, _DRAFTED)


def list_orders(
    connection: sa.Connection, stores: Sequence[str], status: Status, after: int, size: int
) -> tuple[list[PurchaseOrder], int | None]:
    """A page of the orders numbered above `after`, and the last one's number if more follow."""
    length = sa.select(sa.func.count()).where(order_lines.c.order_id == orders.c.order_id).scalar_subquery()
    query = sa.select(orders, length.label("length")).where(
        orders.c.status == status, orders.c.number > after
    )
    if stores:
        query = query.where(among(orders.c.store, list(stores)))
    heads = connection.execute(query.order_by(orders.c.number).limit(size + 1)).all()
    fitting = pl.Series([head.length for head in heads[:size]], dtype=pl.Int64).cum_sum() <= MAX_PAGE_LINES
    shown = heads[: max(int(fitting.sum()), 1)]
    return _with_lines(connection, shown), shown[-1].number if len(heads) > len(shown) else None


def unsent_orders(connection: sa.Connection, store: str) -> list[PurchaseOrder]:
    query = orders.select().where(UNSENT, orders.c.store == store).order_by(orders.c.number)
    return _with_lines(connection, connection.execute(query).all())


def unsent_counts(connection: sa.Connection) -> dict[str, int]:
    query = sa.select(orders.c.store, sa.func.count()).where(UNSENT).group_by(orders.c.store)
    return dict(connection.execute(query).all())


def refusals(connection: sa.Connection) -> dict[str, list[tuple[str, str]]]:
    """By store, the source of each draft that the ERP refuses, and why."""
    query = sa.select(orders.c.store, orders.c.supplier, orders.c.message).order_by(orders.c.number)
    found: dict[str, list[tuple[str, str]]] = {}
    refused = query.where(orders.c.status == Status.DRAFT, orders.c.erp_state == "refused")
    for store, source, message in connection.execute(refused):
        found.setdefault(store, []).append((source, message))
    return found


def orphaned_stores(connection: sa.Connection) -> list[str]:
    """Those that have drafts, and no stock any more."""
    ours = sa.select(orders.c.store).where((orders.c.status == Status.DRAFT) | UNSENT)
    return sorted(connection.scalars(ours.except_(sa.select(inputs["stock"].c.store))))


def fingerprints(lines: pl.DataFrame, order: list[str], *more: str) -> pl.DataFrame:
    """For each `order`, a digest of what an ERP gives back of it: store, items, quantities and dates."""
    parts = pl.col("store", "sku"), pl.col("quantity").round(4), pl.col("due", *more)
    line = pl.concat_str(parts, separator="\t", ignore_nulls=True)
    texts = lines.group_by(order).agg(fingerprint=line.sort().str.join("\n"))
    digests = [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts["fingerprint"]]
    return texts.with_columns(fingerprint=pl.Series(digests, dtype=pl.String))


def _with_lines(connection: sa.Connection, heads: Sequence[sa.Row[*tuple[Any, ...]]]) -> list[PurchaseOrder]:
    page = {
        head.order_id: PurchaseOrder(
            *(head.order_id, head.store, head.supplier, head.kind, Status(head.status), head.order_date),
            version=head.version,
            waiting=head.sent is not None and head.sent < head.version,
            erp_state=head.erp_state,
            reference=head.reference,
            message=head.message,
            lines=[],
        )
        for head in heads
    }
    lines = order_lines.select().where(among(order_lines.c.order_id, list(page))).order_by(order_lines.c.sku)
    for line in map(dict, connection.execute(lines).mappings()):
        page[line.pop("order_id")].lines.append(line)
    return list(page.values())
