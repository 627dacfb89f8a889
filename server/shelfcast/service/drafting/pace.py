"""Ordering from each supplier every `review_days`, although the run is daily.

Planning takes any day for an order day. Left alone, each morning would top up what sold the day before.
"""

from collections.abc import Collection

import numpy as np
import polars as pl

from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.drafting.limits import Held
from shelfcast.storage.drafting.drafts import PARTIES
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.series import SERIES_KEY


def not_yet_due(
    lines: pl.DataFrame, snapshot: Snapshot, last_orders: pl.DataFrame, stores: Collection[str]
) -> tuple[pl.DataFrame, list[Held]]:
    """`lines` without the purchases of `stores` that can wait for their next review, and those."""
    bought = lines.filter(pl.col("store").is_in(list(stores)), kind="purchase").join(last_orders, on=PARTIES)
    if bought.is_empty():
        return lines, []
    offer, tables = [*SERIES_KEY, "supplier"], snapshot.tables
    review = pl.when(pl.col("order_weekdays").is_null()).then("review_days").otherwise(0)
    reviews = supplier_rows(tables).group_by(offer).agg(review=review.min())
    early = (
        bought.select(*PARTIES, "sku", "order_date", "due", "last")
        .join(reviews, on=offer)
        .join(tables.stock.select(*SERIES_KEY, "min_stock"), on=SERIES_KEY)
        .with_columns(next=pl.col("last") + pl.duration(days=pl.min("review").over(PARTIES)))
        .filter(pl.col("next") > pl.col("order_date"))
    )
    if early.is_empty():
        return lines, []
    lasts = (pl.col("left") > pl.col("min_stock")).all().over(PARTIES)
    waiting = early.with_columns(left=_left(early, snapshot)).filter(lasts).unique(PARTIES).sort(PARTIES)
    held = [
        Held(store, f"The last order was on {last}, and the next can wait until {day}.", source)
        for store, source, last, day in waiting.select("store", "supplier", "last", "next").iter_rows()
    ]
    return lines.join(waiting, on=PARTIES, how="anti"), held


def _left(early: pl.DataFrame, snapshot: Snapshot) -> pl.Series:
    """The median stock on the eve of the delivery of an order that is placed on `next`."""
    days = ((early["next"] - early["order_date"]) + (early["due"] - early["order_date"])).dt.total_days()
    periods = (days.to_numpy() - 1) // snapshot.period.days
    figures = snapshot.predict(early.select(SERIES_KEY).rows(), int(periods.max()) + 1).figures
    return pl.Series(figures[np.arange(early.height), 0, periods])
