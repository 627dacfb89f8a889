"""Transactions on the ERP's database, and their failures in the user's words."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from shelfcast.errors import InputError, UnavailableError
from shelfcast.postgres import Connection, cause_of
from shelfcast_erp.transactions import limited_transaction

VERSIONS = range(14, 19)


@contextmanager
def transaction(conninfo: str, *, read_only: bool) -> Iterator[Connection]:
    try:
        with limited_transaction(conninfo, read_only=read_only, minutes=10) as connection:
            if (version := connection.info.server_version // 10_000) not in VERSIONS:
                known = f"{VERSIONS[0]} to {VERSIONS[-1]}"
                raise InputError(f"the ERP runs on PostgreSQL {version}, and the adapter knows {known}")
            yield connection
    except psycopg.Error as error:
        kind = InputError if isinstance(error, psycopg.ProgrammingError) else UnavailableError
        raise kind(f"the ERP: {cause_of(error)}") from None
