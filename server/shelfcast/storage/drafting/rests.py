"""Items that are not drafted for a while, because of what became of a draft."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from enum import StrEnum

import polars as pl
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage.database import announce_change
from shelfcast.storage.drafting.drafts import PARTIES
from shelfcast.storage.schema import purchase_orders as orders
from shelfcast.storage.schema import rests
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, per_series

LONGEST_REST_DAYS = 14


class Rest(StrEnum):
    CANCELLED = "A buyer cancelled {} on {}"
    CUT = "A buyer cut it from {} on {}"
    MISREAD = "The ERP did not store it as meant, so {} was withdrawn on {}"


def rest_items(connection: sa.Connection, order_id: str, skus: Iterable[str], cause: Rest, day: date) -> None:
    if rows := [{"order_id": order_id, "sku": sku, "cause": cause.name, "since": day} for sku in skus]:
        connection.execute(insert(rests).on_conflict_do_nothing(), rows)
        announce_change(connection)


def end_rest(connection: sa.Connection, order_id: str, cause: Rest) -> None:
    connection.execute(rests.delete().where(rests.c.order_id == order_id, rests.c.cause == cause.name))


def resting_items(connection: sa.Connection, tables: Tables, todays: Mapping[str, date]) -> pl.DataFrame:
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
    rows = pl.DataFrame(connection.execute(query.where(lately)).all(), dtypes, orient="row")
    if rows.is_empty():
        return rows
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
