"""Running the queries in sql/, and keeping a copy of the large results up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import polars as pl
import psycopg
from psycopg import sql

from shelfcast.errors import UnavailableError
from shelfcast.postgres import Connection, cause_of, read_frame
from shelfcast_erp.odoo.errors import SetupError
from shelfcast_erp.transactions import limited_transaction

BLOCK_ROWS = 2_048
GRANT = "run the addon's reader.sql in Odoo's database"

_DTYPES: dict[str, pl.DataType] = {
    "bool": pl.Boolean(),
    "int4": pl.Int32(),
    "int8": pl.Int64(),
    "numeric": pl.Float64(),
    "float8": pl.Float64(),
    "date": pl.Date(),
    "timestamp": pl.Datetime("us"),
    "text": pl.String(),
    "varchar": pl.String(),
}


@contextmanager
def reading(conninfo: str) -> Iterator[Connection]:
    """A transaction that sees Odoo at one moment."""
    try:
        with limited_transaction(conninfo, read_only=True, minutes=30) as connection:
            connection.execute("SET LOCAL TimeZone = UTC")
            yield connection
    except psycopg.errors.InsufficientPrivilege as error:
        raise SetupError("rights", f"Odoo's database: {cause_of(error)}", GRANT) from None
    except psycopg.ProgrammingError as error:
        cause = f"the database is not that of an Odoo 19 with the addon ({cause_of(error)})"
        raise SetupError("version", cause, "check --erp-url, or upgrade the addon") from None
    except psycopg.Error as error:
        raise UnavailableError(f"Odoo's database: {cause_of(error)}") from None


def select(connection: Connection, name: str, **values: object) -> pl.DataFrame:
    """The rows of sql/NAME.sql, in no order."""
    text = files(__package__).joinpath("sql", f"{name}.sql").read_text()
    query = sql.SQL(text).format(**values)
    columns = connection.execute(t"SELECT * FROM ({query:q}) AS rows LIMIT 0").description
    dtypes = {each.name: _DTYPES[each.type_display.partition("(")[0]] for each in columns or ()}
    return read_frame(connection, query, pl.Schema(dtypes))


class Mirror:
    """The rows of sql/NAME.sql, of which only the changed blocks of ids are read again.

    sql/NAME_stamps.sql tells those from PostgreSQL's own row versions. Odoo's `write_date` would miss
    deleted rows, changes by SQL, and transactions that commit long after they began.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._held: tuple[pl.DataFrame, pl.DataFrame] | None = None

    def read(self, connection: Connection) -> pl.DataFrame:
        """The very same frame as last time, if no block has changed."""
        stamps = select(connection, f"{self._name}_stamps", size=BLOCK_ROWS)
        known, rows = self._held or (stamps.clear(), None)
        changed = pl.concat([known, stamps]).unique(keep="none")["block"].unique().sort()
        if rows is None or len(changed):
            fresh = select(connection, self._name, size=BLOCK_ROWS, blocks=changed.to_list())
            kept = [] if rows is None else [rows.filter(~pl.col("block").is_in(changed.implode()))]
            rows = pl.concat([*kept, fresh]).sort("id")
        self._held = stamps, rows
        return rows
