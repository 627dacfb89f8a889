"""Transactions on an ERP's database that stay out of its way."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from shelfcast.postgres import Connection

# We must not hang on a migration's lock, nor keep the ERP from vacuuming for long.
# Compiling our queries would cost more than it saves.
_LIMITS = "SET LOCAL lock_timeout = '30s'; SET LOCAL statement_timeout = '{:d}min'; SET LOCAL jit = off"


@contextmanager
def limited_transaction(conninfo: str, *, read_only: bool, minutes: int) -> Iterator[Connection]:
    """One that only reads sees the ERP at one moment. Each statement may take `minutes`."""
    with psycopg.connect(conninfo) as connection:
        levels = psycopg.IsolationLevel
        connection.read_only = read_only
        connection.isolation_level = levels.REPEATABLE_READ if read_only else levels.READ_COMMITTED
        connection.execute(_LIMITS.format(minutes))
        yield connection
