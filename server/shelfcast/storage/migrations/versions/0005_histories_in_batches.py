"""Sales, prices and promotions move from a row each into batches of Parquet."""

import io
import uuid
from typing import cast

import polars as pl
from alembic import op
from psycopg import sql

from shelfcast.postgres import Connection, read_frame

revision = "0005"
down_revision = "0004"

TEXT, NUMBER, DATE = pl.String(), pl.Float64(), pl.Date()
COLUMNS = {
    "sales": {"date": DATE, "store": TEXT, "sku": TEXT, "quantity": NUMBER, "stockout": NUMBER},
    "prices": {"store": TEXT, "sku": TEXT, "start": DATE, "price": NUMBER},
    "promotions": {"store": TEXT, "sku": TEXT, "start": DATE, "end": DATE, "discount": NUMBER, "kind": TEXT},
}


def upgrade() -> None:
    op.execute("""
        CREATE TABLE shelfcast.row_batches (id text PRIMARY KEY, name text NOT NULL, first_row int8 NOT NULL,
            content bytea NOT NULL);
        ALTER TABLE shelfcast.row_batches ALTER content SET STORAGE EXTERNAL;  -- it is compressed already
    """)
    driver = cast(Connection, op.get_bind().connection.driver_connection)
    select = sql.SQL("SELECT * FROM shelfcast.{} WHERE row_id > {} ORDER BY row_id LIMIT 100000")
    for name, columns in COLUMNS.items():
        dtypes, last = pl.Schema({"row_id": pl.Int64(), "pushed": pl.Boolean(), **columns}), -1
        while (rows := read_frame(driver, select.format(sql.Identifier(name), last), dtypes)).height:
            rows.write_parquet(file := io.BytesIO(), compression="lz4")
            batch = uuid.uuid4().hex, name, rows["row_id"][0], file.getvalue()
            driver.execute("INSERT INTO shelfcast.row_batches VALUES (%s, %s, %s, %s)", batch)
            last = rows["row_id"][-1]
        op.execute(f"DROP TABLE shelfcast.{name}")
