"""Purchase orders: one draft per store and supplier, ours until a buyer takes it."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

import polars as pl
import sqlalchemy as sa

from shelfcast.storage.frames import among, copy_in
from shelfcast.storage.schema import purchase_order_lines as order_lines
from shelfcast.storage.schema import purchase_orders as orders

MAX_PAGE_LINES = 5_000
_PARTIES = ["store", "supplier"]


class Status(StrEnum):
    DRAFT = "draft"
    WITHDRAWN = "withdrawn"
    TAKEN = "taken"


@dataclass(frozen=True)
class PurchaseOrder:
    order_id: str
    store: str
    supplier: str
    status: Status
    order_date: date
    lines: list[dict[str, Any]]


@dataclass(frozen=True)
class Drafted:
    created: int
    updated: int
    unchanged: int
    withdrawn: int


def replace_drafts(connection: sa.Connection, proposal: pl.DataFrame, stores: Sequence[str]) -> Drafted:
    """Make the drafts of `stores`, or of all stores, equal `proposal`: lines with their `order_date`."""
    open_drafts = orders.select().where(orders.c.status == Status.DRAFT, _in_stores(stores))
    before = {(row.store, row.supplier): row for row in connection.execute(open_drafts)}
    heads = proposal.group_by(_PARTIES).agg(pl.first("order_date")).sort(_PARTIES)
    heads = heads.join(_fingerprints(proposal, _PARTIES), on=_PARTIES, maintain_order="left")
    created, kept, ids, updated = [], [], [], 0
    for store, supplier, order_date, fingerprint in heads.iter_rows():
        if draft := before.pop((store, supplier), None):
            updated += draft.issued[-1] != fingerprint
            issued = [*(earlier for earlier in draft.issued if earlier != fingerprint), fingerprint]
            kept.append({"id": draft.order_id, "order_date": order_date, "issued": issued})
            ids.append(draft.order_id)
        else:
            ids.append(f"SC-{secrets.token_hex(6).upper()}")
            head = {"order_id": ids[-1], "store": store, "supplier": supplier, "order_date": order_date}
            created.append(head | {"status": Status.DRAFT, "issued": [fingerprint]})
    _set_status(connection, [draft.order_id for draft in before.values()], Status.WITHDRAWN)
    if created:
        connection.execute(orders.insert(), created)
    if kept:
        connection.execute(orders.update().where(orders.c.order_id == sa.bindparam("id")), kept)
    # Costs and reasons are always today's, even where the quantities and dates stand.
    connection.execute(order_lines.delete().where(among(order_lines.c.order_id, ids)))
    lines = proposal.join(heads.with_columns(order_id=pl.Series(ids, dtype=pl.String)), on=_PARTIES)
    copy_in(connection, order_lines, lines.select(order_lines.c.keys()))
    return Drafted(len(created), updated, len(kept) - updated, len(before))


def release_touched(connection: sa.Connection, open_orders: pl.DataFrame) -> None:
    """Hand to the buyer, for good, each of our orders that is confirmed or that we never issued so."""
    ours = {row.order_id: row for row in connection.execute(_still_ours(open_orders))}
    echoes = open_orders.filter(pl.col("order_id").is_in(list(ours)))
    confirmed = echoes.filter(pl.col("status") != "draft")["order_id"].to_list()
    fingerprints = _fingerprints(echoes, ["order_id"]).iter_rows()
    edited = [order_id for order_id, fingerprint in fingerprints if fingerprint not in ours[order_id].issued]
    # An ERP need not give the supplier back, so it is compared only where it does.
    suppliers = echoes.select("order_id", "supplier").drop_nulls().unique().iter_rows()
    moved = [order_id for order_id, supplier in suppliers if supplier != ours[order_id].supplier]
    _set_status(connection, confirmed + edited + moved, Status.TAKEN)


def without_our_drafts(connection: sa.Connection, open_orders: pl.DataFrame) -> pl.DataFrame:
    """The open orders that planning must respect: our untouched drafts are planned afresh."""
    ours = list(connection.scalars(_still_ours(open_orders)))
    return open_orders.filter(~pl.col("order_id").is_in(ours).fill_null(False))


def list_orders(
    connection: sa.Connection, stores: Sequence[str], status: Status, after: int, size: int
) -> tuple[list[PurchaseOrder], int | None]:
    """A page of the orders numbered above `after`, and the last one's number if more follow."""
    length = sa.select(sa.func.count()).where(order_lines.c.order_id == orders.c.order_id).scalar_subquery()
    query = sa.select(orders, length.label("length")).where(
        orders.c.status == status, orders.c.number > after
    )
    heads = connection.execute(
        query.where(_in_stores(stores)).order_by(orders.c.number).limit(size + 1)
    ).all()
    fitting = pl.Series([head.length for head in heads[:size]], dtype=pl.Int64).cum_sum() <= MAX_PAGE_LINES
    shown = heads[: max(int(fitting.sum()), 1)]
    page = {
        head.order_id: PurchaseOrder(head.order_id, head.store, head.supplier, status, head.order_date, [])
        for head in shown
    }
    lines = order_lines.select().where(among(order_lines.c.order_id, list(page))).order_by(order_lines.c.sku)
    for line in map(dict, connection.execute(lines).mappings()):
        order = page[line.pop("order_id")]
        order.lines.append(line | {"store": order.store, "supplier": order.supplier})
    return list(page.values()), shown[-1].number if len(heads) > len(shown) else None


def _fingerprints(lines: pl.DataFrame, order: list[str]) -> pl.DataFrame:
    """For each `order`, a digest of what an ERP gives back of it: store, items, quantities and dates."""
    line = pl.concat_str("store", "sku", pl.col("quantity").round(4), "due", separator="\t")
    texts = lines.group_by(order).agg(fingerprint=line.sort().str.join("\n"))
    digests = [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts["fingerprint"]]
    return texts.with_columns(fingerprint=pl.Series(digests, dtype=pl.String))


def _still_ours(open_orders: pl.DataFrame) -> sa.Select[str, str, list[str]]:
    ids = open_orders["order_id"].drop_nulls().unique().to_list()
    query = sa.select(orders.c.order_id, orders.c.supplier, orders.c.issued)
    return query.where(orders.c.status != Status.TAKEN, among(orders.c.order_id, ids))


def _set_status(connection: sa.Connection, ids: list[str], status: Status) -> None:
    connection.execute(orders.update().where(among(orders.c.order_id, ids)).values(status=status))


def _in_stores(stores: Sequence[str]) -> sa.ColumnElement[bool]:
    return among(orders.c.store, list(stores)) if stores else sa.true()
