"""The stock history: in which hours each store's stock was seen, and which shelves were empty then."""

from datetime import date

import polars as pl
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage.frames import among, copy_out
from shelfcast.storage.schema import empty_shelves, stock_looks

_HISTORY = pl.Schema(
    {
        "date": pl.Date(),
        "store": pl.String(),
        "sku": pl.String(),
        "empty": pl.UInt32(),
        "seen": pl.UInt32(),
        "look": pl.Int64(),
    }
)


def record_look(connection: sa.Connection, day: date, hour: int, stock: pl.DataFrame) -> None:
    """Note the whole `stock` of some stores. Within an hour the last look counts, so a correction holds."""
    bit, stores = 1 << hour, stock.select("store").unique()
    these = (empty_shelves.c.date == day) & among(empty_shelves.c.store, stores["store"].to_list())
    forgotten = empty_shelves.c.hours.bitwise_and(~bit)
    connection.execute(
        empty_shelves.update().where(these, forgotten != empty_shelves.c.hours).values(hours=forgotten)
    )
    empty = stock.filter(pl.col("on_hand") <= 0).select("store", "sku")
    for table, ids in ((stock_looks, stores), (empty_shelves, empty)):
        columns = (sa.func.unnest(sa.literal(column.to_list(), sa.ARRAY(sa.Text))) for column in ids)
        rows = sa.select(sa.literal(day), *columns, sa.literal(bit))
        statement = insert(table).from_select(list(table.c), rows)
        merged = {"hours": table.c.hours.bitwise_or(bit)}
        connection.execute(statement.on_conflict_do_update(constraint=table.primary_key, set_=merged))


def empty_days(connection: sa.Connection, before: date) -> pl.DataFrame:
    """date, store, sku and stockout: the share of the hours seen in which the shelf was empty.

    A day on which the stock was not seen has no row, or a null one between two wholly empty days.
    """
    number = sa.func.row_number().over(partition_by=stock_looks.c.store, order_by=stock_looks.c.date)
    looks = sa.select(stock_looks, number.label("look")).subquery()
    same_day = (empty_shelves.c.date == looks.c.date) & (empty_shelves.c.store == looks.c.store)
    query = (
        sa.select(empty_shelves, looks.c.hours, looks.c.look)
        .join(looks, same_day)
        .where(empty_shelves.c.date < before, empty_shelves.c.hours != 0)
        .order_by(*empty_shelves.primary_key)
    )
    share = pl.col("empty").bitwise_count_ones() / pl.col("seen").bitwise_count_ones()
    seen = copy_out(connection, query, _HISTORY).select("date", "store", "sku", "look", stockout=share)
    goes_on = (pl.col("look").diff() == 1) & (pl.col("date").diff() > pl.duration(days=1))
    gaps = (
        seen.filter(stockout=1)
        .with_columns(since=pl.when(goes_on).then(pl.col("date").shift()).over("store", "sku"))
        .drop_nulls("since")
    )
    unseen = gaps.select("store", "sku", date=pl.date_ranges("since", "date", closed="none")).explode("date")
    return pl.concat([seen.drop("look"), unseen], how="diagonal")
