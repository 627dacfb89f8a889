"""Any ERP on PostgreSQL, through views that are named after the input tables."""

import logging
from collections.abc import Collection

import polars as pl
import psycopg
from psycopg import sql

from shelfcast.errors import InputError, UnavailableError
from shelfcast.postgres import Connection, cause_of, connection_string, read_frame
from shelfcast.tables.ignored import ignored_columns, with_guesses
from shelfcast.tables.schema import REQUIRED_TABLES, TABLES, Table
from shelfcast.tables.validation import plain_name
from shelfcast_erp.interface import Access, Reading

log = logging.getLogger(__name__)

# We must not hang on a migration's lock, nor keep the ERP from vacuuming for long.
_LIMITS = "SET LOCAL lock_timeout = '30s'; SET LOCAL statement_timeout = '30min'"
_COLUMNS = """
    SELECT attname, atttypid = 'timestamptz'::regtype FROM pg_attribute
    WHERE attrelid = to_regclass(%s) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
"""
_VIEWS = """
    SELECT DISTINCT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('v', 'm') AND nspname = ANY (current_schemas(false)) ORDER BY relname
"""


class PostgresViews:
    def __init__(self, access: Access) -> None:
        self._conninfo = connection_string(access.url, "--erp-url")
        self._warned: list[str] = []

    def read(self, order_ids: Collection[str] = ()) -> Reading:
        try:
            with psycopg.connect(self._conninfo) as connection:
                connection.read_only = True
                connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
                connection.execute(_LIMITS)
                self._warn(_ignored(connection))
                views = {name: _read_view(connection, table) for name, table in TABLES.items()}
        except psycopg.Error as error:
            raise UnavailableError(f"the ERP: {cause_of(error)}") from None
        return Reading({name: rows for name, rows in views.items() if rows is not None})

    def _warn(self, warnings: list[str]) -> None:
        """Once, and not at every sync."""
        for warning in warnings:
            if warning not in self._warned:
                log.warning("Warning: %s", warning)
        self._warned = warnings


def _columns(connection: Connection, view: str) -> dict[str, bool]:
    """For each column, whether it has a time zone. Empty if there is no such view."""
    return dict(connection.execute(_COLUMNS, [view]).fetchall())


def _ignored(connection: Connection) -> list[str]:
    """Warnings on the views and columns that are not read."""
    columns = {name: _columns(connection, name) for name in TABLES}
    warnings = []
    if unread := [name for (name,) in connection.execute(_VIEWS) if name not in TABLES]:
        absent = [name for name in TABLES if not columns[name]]
        warnings.append(f"the ERP: ignored views: {with_guesses(unread, absent)}")
    for name, table in TABLES.items():
        warnings += ignored_columns(table, columns[name], f"the ERP's view {name}")
    return warnings


def _read_view(connection: Connection, table: Table) -> pl.DataFrame | None:
    """The columns that we know, as text; None if there is no such view."""
    columns = _columns(connection, table.name)
    if not columns and table.name in REQUIRED_TABLES:
        raise InputError(f"the ERP has no view {table.name} on this role's search_path")
    if not columns:
        return None
    known = {plain_name(column.name) for column in table.columns}
    # With no known column, reading the first lets validation say which are missing.
    wanted = [name for name in columns if plain_name(name) in known] or list(columns)[:1]
    # JSON spells a time with its whole offset, by which it is moved to the store's zone.
    cells = [
        sql.SQL("to_json({}) #>> '{{}}'" if columns[name] else "{}::text").format(sql.Identifier(name))
        for name in wanted
    ]
    query = sql.SQL("SELECT {} FROM {}").format(sql.SQL(", ").join(cells), sql.Identifier(table.name))
    try:
        rows = read_frame(connection, query, pl.Schema(dict.fromkeys(wanted, pl.String())))
    except psycopg.OperationalError:
        raise
    except psycopg.Error as error:
        raise InputError(f"the ERP's view {table.name}: {cause_of(error)}") from None
    # Likelier a reload under way than a shop with nothing.
    if rows.is_empty() and table.name in REQUIRED_TABLES:
        raise InputError(f"the ERP's view {table.name} has no rows")
    return rows
