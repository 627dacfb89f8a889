"""Transactions on our own PostgreSQL, and word of other gateways' changes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import cast

import psycopg
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from shelfcast.calls import check_wanted, holding, on_abandon
from shelfcast.errors import InputError, UnavailableError
from shelfcast.postgres import Connection, cause_of
from shelfcast.storage.schema import SCHEMA

CHANNEL = "shelfcast_changed"
_LOCK_SPACE = 0x5348454C


class Turn(IntEnum):
    """Work that one gateway does at a time."""

    WRITE = 1
    TRAIN = 2
    CAMERAS = 3
    ERP = 4


class Database:
    def __init__(self, conninfo: str) -> None:
        self._conninfo = conninfo
        self._engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(conninfo),
            pool_pre_ping=True,
            hide_parameters=True,
        )
        sa.event.listen(self._engine, "before_cursor_execute", lambda *_: check_wanted())
        # Waiting here first keeps a queue of writers from holding every connection of the pool.
        self._turns = {turn: threading.Lock() for turn in Turn}

    def migrate(self, to: str = "head") -> None:
        """Create or upgrade our tables."""
        config = Config()
        config.set_main_option(
            "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
        )
        try:
            with self.writing() as connection:
                if not sa.inspect(connection).has_schema(SCHEMA):
                    connection.execute(sa.schema.CreateSchema(SCHEMA))
                config.attributes["connection"] = connection
                command.upgrade(config, to)
        except CommandError as error:
            raise InputError(f"the database was written by a newer shelfcast: {error}") from None
        except (sa.exc.ProgrammingError, sa.exc.InternalError) as error:  # such as a user's view of a table
            cause = cause_of(error.orig or error)
            raise InputError(f"cannot create or upgrade shelfcast's tables: {cause}") from None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Every query in it sees the same moment."""
        with self._connected() as connection:
            connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            with connection.begin():
                yield connection

    @contextmanager
    def writing(self, turn: Turn = Turn.WRITE) -> Iterator[sa.Connection]:
        """All or nothing, and one at a time among all gateways."""
        with holding(self._turns[turn]), self._connected() as connection:
            # Each query must see what the last holder of the lock wrote, whatever the server's default.
            connection.execution_options(isolation_level="READ COMMITTED")
            with connection.begin():
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK_SPACE, turn.value)))
                yield connection
                check_wanted()

    def changes(self, stop: threading.Event) -> Iterator[None]:
        """Yields once it is listening, since it may have missed some, and then after each change."""
        with _reachable(), psycopg.connect(self._conninfo, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            yield
            while not stop.is_set():
                if list(connection.notifies(timeout=0.2, stop_after=1)):
                    yield

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connected(self) -> Iterator[sa.Connection]:
        """A query is cancelled when the call that it serves is."""
        with _reachable(), self._engine.connect() as connection:
            driver = cast(Connection, connection.connection.driver_connection)
            with on_abandon(lambda: _cancel(driver)):
                yield connection


def announce_change(connection: sa.Connection) -> None:
    """Every gateway hears of it when the transaction commits."""
    connection.execute(sa.select(sa.func.pg_notify(CHANNEL, "")))


def _cancel(connection: Connection) -> None:
    with suppress(psycopg.Error):  # a server that has gone runs no query
        connection.cancel_safe(timeout=5)


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (sa.exc.OperationalError, psycopg.OperationalError, sa.exc.TimeoutError) as error:
        raise UnavailableError(f"shelfcast's database: {cause_of(getattr(error, 'orig', error))}") from None
