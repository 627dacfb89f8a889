"""What a store's token may say, in `open_orders`, of goods that come from other stores.

A draft transfer, or a draft order on a warehouse, is a claim: planning takes it off the sender's stock
before anyone else is served, and has the sender buy it back.
"""

from collections.abc import Collection

import polars as pl
import sqlalchemy as sa

from shelfcast.errors import AccessError
from shelfcast.storage.drafting.drafts import drafted_lines
from shelfcast.tables.links import supplier_rows, warehouses
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

CLAIMED_WEEKS = 8
_LINK = ["store", "sender"]
_CLAIM = [*_LINK, "sku"]


def check_claims(
    connection: sa.Connection, pushed: pl.DataFrame, tables: Tables, allowed: Collection[str]
) -> None:
    """`pushed` are rows of `open_orders` from a token for the `allowed` stores. `tables` are as before it."""
    stored = _with_senders(tables.open_orders, tables)
    sent = _with_senders(pushed, tables).filter(~pl.col("sender").is_in(list(allowed)))
    links = [
        tables.lanes.select(store="to_store", sender="from_store"),
        supplier_rows(tables).select("store", sender="supplier"),
        stored.select(_LINK),
    ]
    if sent.join(pl.concat(links), on=_LINK, how="anti").height:
        raise AccessError("open_orders: with this token, a sender must supply the store or have a lane to it")
    if (claims := _claims(sent, "quantity")).is_empty():
        return
    ours = drafted_lines(connection).select(*SERIES_KEY, sender="supplier", ours="quantity")
    too_large = (
        claims.join(_claims(stored, "stored"), on=_CLAIM, how="left")
        .join(ours, on=_CLAIM, how="left")
        .join(_lately_sold(tables.sales, claims), on=SERIES_KEY, how="left")
        .with_columns(most=pl.max_horizontal("stored", pl.sum_horizontal("sold", "ours")))
        .filter(pl.col("quantity") > pl.col("most") + 1e-6)
    )
    if too_large.height:
        store, sender, sku, most = too_large.sort(_CLAIM).select(*_CLAIM, "most").row(0)
        raise AccessError(
            f"open_orders: with this token, {shown(store)} may draft at most {most:g} of {shown(sku)} from "
            f"{shown(sender)}: {CLAIMED_WEEKS} weeks of its sales, on top of shelfcast's own draft. "
            "More takes a token for both stores"
        )


def _with_senders(orders: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    on_warehouse = (pl.col("status") == "draft") & pl.col("supplier").is_in(warehouses(tables).implode())
    sender = pl.coalesce("from_store", pl.when(on_warehouse).then("supplier"))
    return orders.with_columns(sender=sender).drop_nulls("sender")


def _claims(sent: pl.DataFrame, name: str) -> pl.DataFrame:
    return sent.filter(status="draft").group_by(_CLAIM).agg(pl.sum("quantity").alias(name))


def _lately_sold(sales: pl.DataFrame, series: pl.DataFrame) -> pl.DataFrame:
    """Up to each one's last sale, since an item that has run out is the one to ask for."""
    sold = sales.join(series, on=SERIES_KEY, how="semi").filter(pl.col("quantity") > 0)
    lately = pl.col("date") > pl.max("date") - pl.duration(weeks=CLAIMED_WEEKS)
    return sold.group_by(SERIES_KEY).agg(sold=pl.col("quantity").filter(lately).sum())
