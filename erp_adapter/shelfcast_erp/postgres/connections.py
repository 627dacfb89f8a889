"""Transactions on the ERP's database, each with a time limit."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from shelfcast.errors import InputError, UnavailableError
from shelfcast.postgres import Connection, cause_of

VERSIONS = range(14, 19)
# We must not hang on a migration's lock, nor keep the ERP from vacuuming for long.
_LIMITS = "SET LOCAL lock_timeout = '30s'; SET LOCAL statement_timeout = '10min'; SET LOCAL jit = off"


@contextmanager
def transaction(conninfo: str, *, read_only: bool) -> Iterator[Connection]:
    try:
        with psycopg.connect(conninfo) as connection:
            if (version := connection.info.server_version // 10_000) not in VERSIONS:
                known = f"{VERSIONS[0]} to {VERSIONS[-1]}"
                raise InputError(f"the ERP runs on PostgreSQL {version}, and the adapter knows {known}")
            connection.read_only = read_only
            levels = psycopg.IsolationLevel
            connection.isolation_level = levels.REPEATABLE_READ if read_only else levels.READ_COMMITTED
            connection.execute(_LIMITS)
            yield connection
    except psycopg.Error as error:
        kind = InputError if isinstance(error, psycopg.ProgrammingError) else UnavailableError
        raise kind(f"the ERP: {cause_of(error)}") from None
