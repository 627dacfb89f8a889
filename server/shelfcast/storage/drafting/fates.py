"""What became of our drafts, and what planning must make of that."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from enum import StrEnum
from typing import Any

import polars as pl
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage.database import announce_change
from shelfcast.storage.drafting.drafts import PARTIES, UNSENT, Status, drafted_lines, fingerprints
from shelfcast.storage.frames import among
from shelfcast.storage.schema import inputs, rests
from shelfcast.storage.schema import purchase_orders as orders
from shelfcast.tables.links import NO_TRANSFERS
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, per_series

LONGEST_REST_DAYS = 14
OURS = Status.DRAFT, Status.WITHDRAWN


class Rest(StrEnum):
    CANCELLED = "A buyer cancelled {} on {}"
    CUT = "A buyer cut it from {} on {}"
    MISREAD = "The ERP did not store it as meant, so {} was withdrawn on {}"


def as_planned(
    connection: sa.Connection, tables: Tables, todays: Mapping[str, date], own: Collection[str] | None = None
) -> tuple[Tables, str]:
    """Our untouched drafts are planned afresh, and resting items are on hold. The text marks the result.

    Drafts for stores outside `own` are another region's, and count like a buyer's.
    """
    ours = sorted(connection.scalars(_still_ours(tables.open_orders)))
    open_orders = tables.open_orders.filter(~pl.col("order_id").is_in(ours).fill_null(False))
    others = tables.open_orders.clear() if own is None else _other_regions(connection, tables, own)
    holds = _holds(connection, tables, todays)
    stock = tables.stock.join(holds.filter(~pl.col("lane")), on=SERIES_KEY, how="left", maintain_order="left")
    stock = stock.with_columns(hold=pl.coalesce("hold", "rest")).drop("rest", "lane")
    if (declined := holds.filter("lane").select(*SERIES_KEY, pl.col("lane").alias(NO_TRANSFERS))).height:
        stock = stock.join(declined, on=SERIES_KEY, how="left", maintain_order="left")
        stock = stock.with_columns(pl.col(NO_TRANSFERS).fill_null(False))
    mark = hashlib.sha256(repr((ours, holds.rows(), others.rows())).encode()).hexdigest()
    return replace(tables, open_orders=pl.concat([open_orders, others]), stock=stock), mark


def release_touched(connection: sa.Connection, open_orders: pl.DataFrame) -> None:
    """Of the orders that others copy into the ERP, hand to the buyer those confirmed or never issued so."""
    copied = _still_ours(open_orders).where(orders.c.sent.is_(None))
    ours = {row.order_id: row for row in connection.execute(copied)}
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


def rest_items(connection: sa.Connection, order_id: str, skus: Iterable[str], cause: Rest, day: date) -> None:
    if rows := [{"order_id": order_id, "sku": sku, "cause": cause.name, "since": day} for sku in skus]:
        connection.execute(insert(rests).on_conflict_do_nothing(), rows)
        announce_change(connection)


def end_rest(connection: sa.Connection, order_id: str, cause: Rest) -> None:
    connection.execute(rests.delete().where(rests.c.order_id == order_id, rests.c.cause == cause.name))


def last_orders(connection: sa.Connection) -> pl.DataFrame:
    """For the PARTIES that have no draft now, the `last` date of an order that a buyer took."""
    parties, drafted = [orders.c[name] for name in PARTIES], orders.c.status == Status.DRAFT
    last = sa.func.max(orders.c.order_date).filter(orders.c.status == Status.TAKEN)
    query = sa.select(*parties, last).group_by(*parties).having(~sa.func.bool_or(drafted))
    dtypes = dict.fromkeys(PARTIES, pl.String()) | {"last": pl.Date()}
    return pl.DataFrame(list(map(tuple, connection.execute(query))), dtypes, orient="row").drop_nulls()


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


def _holds(connection: sa.Connection, tables: Tables, todays: Mapping[str, date]) -> pl.DataFrame:
    """store, sku, lane, rest. An item rests until its next review; a cancelled one at least past tomorrow.

    Where the draft came over a `lane`, and not from a supplier of the series, only transfers rest.
    """
    name = sa.func.coalesce(sa.func.nullif(orders.c.reference, ""), orders.c.order_id)
    parties = orders.c.store, orders.c.supplier, orders.c.kind
    dates = rests.c.since, orders.c.order_date
    query = sa.select(*parties, rests.c.sku, rests.c.cause, name, *dates).join_from(rests, orders)
    lately = rests.c.since > min(todays.values()) - timedelta(days=LONGEST_REST_DAYS)
    dtypes = dict.fromkeys([*PARTIES, "sku", "cause", "name"], pl.String()) | {
        day.name: pl.Date() for day in dates
    }
    rows = pl.DataFrame(list(map(tuple, connection.execute(query.where(lately)))), dtypes, orient="row")
    terms = tables.suppliers.join(rows, on="sku", how="semi")
    reviews = (
        per_series(terms, tables.stock)
        .group_by("series")
        .agg(pl.min("review_days"), pl.col("order_weekdays").str.join(" "), own="supplier")
    )
    lane = (pl.col("kind") == "transfer") & ~pl.col("supplier").is_in(pl.col("own")).fill_null(False)
    resting = (
        rows.join(tables.stock.select(SERIES_KEY).with_row_index("series"), on=SERIES_KEY)
        .join(reviews, on="series", how="left")
        .with_columns(until=_next_review(), lane=lane)
        .filter(pl.col("until") > pl.col("store").replace_strict(todays, default=None, return_dtype=pl.Date))
        .sort(*SERIES_KEY, "lane", "until", "name", "cause")
        .unique([*SERIES_KEY, "lane"], keep="last", maintain_order=True)
    )
    texts = [
        f"{Rest[cause].format(name, since)}: it is not ordered again before {until}, except by hand."
        for cause, name, since, until in resting.select("cause", "name", "since", "until").iter_rows()
    ]
    return resting.select(*SERIES_KEY, "lane").with_columns(rest=pl.Series(texts, dtype=pl.String))


def _next_review() -> pl.Expr:
    """Counted from the order: from a late cut, it would pass over the next order day."""
    since = pl.col("since")
    earliest = since + pl.duration(days=pl.when(cause=Rest.CUT.name).then(1).otherwise(2))
    week = [earliest + pl.duration(days=days) for days in range(7)]
    order_days = (
        pl.when(pl.col("order_weekdays").str.contains(day.dt.strftime("%a"))).then(day) for day in week
    )
    review = pl.col("order_date") + pl.duration(days=pl.col("review_days").fill_null(7))
    latest = since + pl.duration(days=LONGEST_REST_DAYS)
    return pl.coalesce(*order_days, pl.min_horizontal(pl.max_horizontal(review, earliest), latest))


def _still_ours(open_orders: pl.DataFrame) -> sa.Select[str, str, list[str]]:
    ids = open_orders["order_id"].drop_nulls().unique().to_list()
    query = sa.select(orders.c.order_id, orders.c.supplier, orders.c.issued)
    return query.where(orders.c.status.in_(OURS), among(orders.c.order_id, ids))
