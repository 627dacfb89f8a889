"""What became of our drafts, and what planning must make of that."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

import polars as pl
import sqlalchemy as sa

from shelfcast.storage.database import announce_change
from shelfcast.storage.drafting.drafts import PARTIES, UNSENT, Status, drafted_lines, fingerprints
from shelfcast.storage.drafting.rests import resting_items
from shelfcast.storage.frames import among
from shelfcast.storage.schema import inputs
from shelfcast.storage.schema import purchase_orders as orders
from shelfcast.tables.links import NO_TRANSFERS
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

OURS = Status.DRAFT, Status.WITHDRAWN


def as_planned(
    connection: sa.Connection, tables: Tables, todays: Mapping[str, date], own: Collection[str] | None = None
) -> tuple[Tables, str]:
    """Our untouched drafts are planned afresh, and resting items are on hold. The text marks the result.

    Drafts for stores outside `own` are another region's, and count like a buyer's. Orders that a buyer has
    taken go by the ERP's own reference, which is the name that the buyer knows.
    """
    ours = sorted(connection.scalars(_still_ours(tables.open_orders)))
    open_orders = tables.open_orders
    if ours:
        open_orders = open_orders.filter(~pl.col("order_id").is_in(ours).fill_null(False))
    others = tables.open_orders.clear() if own is None else _other_regions(connection, tables, own)
    holds = resting_items(connection, tables, todays)
    stock = _held(tables.stock, holds) if holds.height else tables.stock
    open_orders = pl.concat([open_orders, others])
    if references := _references(connection, open_orders):
        open_orders = open_orders.with_columns(pl.col("order_id").replace(references))
    mark = hashlib.sha256(repr((ours, holds.rows(), others.rows(), references)).encode()).hexdigest()
    return replace(tables, open_orders=open_orders, stock=stock), mark


def release_touched(connection: sa.Connection, open_orders: pl.DataFrame) -> None:
    """Of the orders that others copy into the ERP, hand to the buyer those confirmed or never issued so."""
    copied = _still_ours(open_orders).where(orders.c.sent.is_(None))
    if not (ours := {row.order_id: row for row in connection.execute(copied)}):
        return
    echoes = open_orders.filter(pl.col("order_id").is_in(list(ours)))
    confirmed = echoes.filter(pl.col("status") != "draft")["order_id"].to_list()
    drafts = fingerprints(echoes.filter(status="draft"), ["order_id"]).iter_rows()
    edited = [order_id for order_id, fingerprint in drafts if fingerprint not in ours[order_id].issued]
    # An ERP need not give the supplier back, so it is compared only where it does.
    sources = echoes.select("order_id", pl.coalesce("from_store", "supplier")).drop_nulls().unique()
    edited += [order_id for order_id, source in sources.iter_rows() if source != ours[order_id].supplier]
    update_orders(connection, edited, status=Status.TAKEN, erp_state="edited", edited=True)
    update_orders(connection, confirmed, status=Status.TAKEN, erp_state="confirmed")


def followed_ids(connection: sa.Connection, stores: Collection[str] | None) -> list[str]:
    """The orders sent to the ERP whose fate is still open."""
    still_open = orders.c.order_id.in_(sa.select(inputs["open_orders"].c.order_id))
    undecided = orders.c.erp_state.in_(["queued", "untouched", "edited"])
    followed = sa.or_(orders.c.status == Status.DRAFT, UNSENT, undecided, still_open)
    if stores is not None:
        followed &= among(orders.c.store, list(stores))
    return list(connection.scalars(sa.select(orders.c.order_id).where(orders.c.sent.is_not(None), followed)))


def orders_by_id(connection: sa.Connection, ids: Collection[str]) -> dict[str, sa.Row[*tuple[Any, ...]]]:
    query = orders.select().where(among(orders.c.order_id, list(ids)))
    return {row.order_id: row for row in connection.execute(query)}


def update_orders(connection: sa.Connection, ids: list[str], **values: object) -> None:
    if ids:
        connection.execute(orders.update().where(among(orders.c.order_id, ids)).values(**values))
        if "status" in values:
            announce_change(connection)


def last_orders(connection: sa.Connection) -> pl.DataFrame:
    """For the PARTIES that have no draft now, the `last` date of an order that a buyer took."""
    parties, drafted = [orders.c[name] for name in PARTIES], orders.c.status == Status.DRAFT
    last = sa.func.max(orders.c.order_date).filter(orders.c.status == Status.TAKEN)
    query = sa.select(*parties, last).group_by(*parties).having(~sa.func.bool_or(drafted))
    dtypes = dict.fromkeys(PARTIES, pl.String()) | {"last": pl.Date()}
    return pl.DataFrame(connection.execute(query).all(), dtypes, orient="row").drop_nulls()


def draft_counts(connection: sa.Connection) -> dict[str, int]:
    """An order that was edited and then confirmed counts as both edited and accepted."""
    tests = {
        "made": sa.true(),
        "accepted": orders.c.erp_state == "confirmed",
        "edited": orders.c.edited,
        "cancelled": orders.c.status == Status.CANCELLED,
        "withdrawn": orders.c.status == Status.WITHDRAWN,
        "waiting": UNSENT,
        "faulty": (orders.c.status == Status.DRAFT) & (orders.c.message != ""),
    }
    counts = (sa.func.count().filter(test).label(name) for name, test in tests.items())
    return dict(connection.execute(sa.select(*counts).select_from(orders)).mappings().one())


def _other_regions(connection: sa.Connection, tables: Tables, own: Collection[str]) -> pl.DataFrame:
    """Their drafts that concern the stores in `tables`, as open orders."""
    read = tables.stock["store"].unique().to_list()
    drafts = drafted_lines(connection).filter(
        ~pl.col("store").is_in(list(own)), pl.any_horizontal(pl.col("store", "supplier").is_in(read))
    )
    source = {
        "from_store": pl.when(kind="transfer").then("supplier"),
        "supplier": pl.when(kind="purchase").then("supplier"),
    }
    drafts = drafts.with_columns(**source, status=pl.lit("draft"))
    return drafts.select(tables.open_orders.columns).sort("order_id", "sku")


def _held(stock: pl.DataFrame, holds: pl.DataFrame) -> pl.DataFrame:
    stock = stock.join(holds.filter(~pl.col("lane")), on=SERIES_KEY, how="left", maintain_order="left")
    stock = stock.with_columns(hold=pl.coalesce("hold", "rest")).drop("rest", "lane")
    if (declined := holds.filter("lane").select(*SERIES_KEY, pl.col("lane").alias(NO_TRANSFERS))).height:
        stock = stock.join(declined, on=SERIES_KEY, how="left", maintain_order="left")
        stock = stock.with_columns(pl.col(NO_TRANSFERS).fill_null(False))
    return stock


def _references(connection: sa.Connection, open_orders: pl.DataFrame) -> dict[str, str]:
    query = sa.select(orders.c.order_id, orders.c.reference).where(orders.c.reference != "")
    return dict(connection.execute(query.where(_listed_in(open_orders)).order_by(orders.c.order_id)).all())


def _listed_in(open_orders: pl.DataFrame) -> sa.ColumnElement[bool]:
    return among(orders.c.order_id, open_orders["order_id"].drop_nulls().unique().to_list())


def _still_ours(open_orders: pl.DataFrame) -> sa.Select[str, str, list[str]]:
    query = sa.select(orders.c.order_id, orders.c.supplier, orders.c.issued)
    return query.where(orders.c.status.in_(OURS), _listed_in(open_orders))
