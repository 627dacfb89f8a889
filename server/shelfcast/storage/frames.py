"""Moving frames into and out of our tables with COPY."""

from typing import Any, cast

import polars as pl
import sqlalchemy as sa
from psycopg import sql

from shelfcast.postgres import Connection, read_frame

_COPY_ROWS = 100_000


def copy_in(connection: sa.Connection, table: sa.Table, rows: pl.DataFrame) -> None:
    columns = sql.SQL(", ").join(map(sql.Identifier, rows.columns))
    statement = t"COPY {table.schema:i}.{table.name:i} ({columns:q}) FROM STDIN (FORMAT csv)"
    with _driver(connection).cursor() as cursor, cursor.copy(statement) as copy:
        for part in rows.iter_slices(_COPY_ROWS):
            copy.write(part.write_csv(include_header=False))


def copy_out(
    connection: sa.Connection, query: sa.Select[*tuple[Any, ...]], dtypes: pl.Schema
) -> pl.DataFrame:
    """COPY takes no parameters, so `query` must hold no text from a user."""
    text = str(query.compile(connection, compile_kwargs={"literal_binds": True}))
    return read_frame(_driver(connection), sql.SQL(text), dtypes)


def among(column: sa.ColumnElement[Any], values: list[Any]) -> sa.ColumnElement[bool]:
    """Like IN, but with one parameter however many values there are."""
    return column == sa.any_(sa.literal(values, sa.ARRAY(column.type)))


def _driver(connection: sa.Connection) -> Connection:
    return cast(Connection, connection.connection.driver_connection)
