"""What our own database and the ERP's have in common: connecting, and reading rows in bulk."""

import io
from string.templatelib import Template
from typing import Any

import polars as pl
import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from shelfcast.errors import InputError

type Connection = psycopg.Connection[Any]

# A server that has gone away is noticed within a minute, even in the middle of a query.
_DEFAULTS = {
    "application_name": "shelfcast",
    "connect_timeout": "10",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
}


def connection_string(url: str, option: str) -> str:
    """Check a URL without ever quoting it: libpq's own errors can hold parts of a misplaced password."""
    refusal = InputError(
        f"{option} is not a URL such as postgresql://user:password@host:5432/name. "
        "In a password, write @ as %40, / as %2F and % as %25"
    )
    try:
        given = conninfo_to_dict(url.replace("postgresql+psycopg://", "postgresql://", 1))
    except psycopg.Error, UnicodeError:
        raise refusal from None
    host, port, name = (str(given.get(part, "")) for part in ("host", "port", "dbname"))
    if "@" in host + name or port.strip("0123456789,"):
        raise refusal
    return make_conninfo("", **(_DEFAULTS | given | {"client_encoding": "UTF8"}))


def same_database(first: str, second: str) -> bool:
    places = [{"port": "5432"} | conninfo_to_dict(each) for each in (first, second)]
    return all(places[0].get(part) == places[1].get(part) for part in ("host", "port", "dbname"))


def cause_of(error: BaseException) -> str:
    """The first line: the others may quote rows."""
    return str(error).partition("\n")[0]


def read_frame(connection: Connection, query: Template | sql.Composable, dtypes: pl.Schema) -> pl.DataFrame:
    """The query's rows, by COPY. Its columns are those of `dtypes`, in that order."""
    text = io.BytesIO()
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3")
        with cursor.copy(t"COPY ({query:q}) TO STDOUT (FORMAT csv)") as copy:
            text.writelines(copy)
    flags = [name for name, dtype in dtypes.items() if dtype == pl.Boolean]
    schema = pl.Schema(dict(dtypes) | dict.fromkeys(flags, pl.String()))
    rows = pl.read_csv(text.getvalue(), has_header=False, schema=schema, raise_if_empty=False)
    return rows.with_columns(pl.col(name) == "t" for name in flags)
