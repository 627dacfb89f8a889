"""Reading the views that are named after the input tables, and fetching only what has changed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date

import polars as pl
import psycopg
from psycopg import sql

from shelfcast.errors import InputError
from shelfcast.postgres import Connection, cause_of, read_frame
from shelfcast.tables.ignored import ignored_columns, with_guesses
from shelfcast.tables.schema import REQUIRED_TABLES, TABLES
from shelfcast.tables.validation import plain_name
from shelfcast_erp.postgres.outbox import DRAFTED

log = logging.getLogger(__name__)

REVISIONS = "revisions"
_DATE_TYPES = ("date", "timestamp", "timestamptz")
_DAY = "day of the row"
_DAY_OF = t"CASE WHEN date BETWEEN '1900-01-01' AND '2200-01-01' THEN date::date END"
_COLUMNS = """
    SELECT attname, typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
    WHERE attrelid = to_regclass(%s) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
"""
_VIEWS = """
    SELECT DISTINCT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('v', 'm') AND nspname = ANY (current_schemas(false)) ORDER BY relname
"""


@dataclass(frozen=True)
class _Seen:
    columns: dict[str, str]
    rows: pl.DataFrame
    days: pl.Series | None = None  # each row's, in a view that is read by date
    checksums: dict[date | None, tuple[int, int]] | None = None
    revision: str | None = None


class Views:
    """It remembers what it has read, and gives the same frame for a view that has not changed."""

    def __init__(self) -> None:
        self._seen: dict[str, _Seen] = {}
        self._warned: list[str] = []

    def read(self, connection: Connection) -> dict[str, pl.DataFrame]:
        columns = {name: dict(connection.execute(_COLUMNS, [name]).fetchall()) for name in TABLES}
        self._warn(_ignored(connection, columns))
        if missing := [name for name in REQUIRED_TABLES if not columns[name]]:
            raise InputError(f"the ERP has no view {missing[0]} on this role's search_path")
        names = [name for name in TABLES if columns[name]]
        revisions = _revisions(connection)
        for name in names:
            seen, known, revision = self._seen.get(name), _known(name, columns[name]), revisions.get(name)
            if not (seen and revision and (seen.revision, seen.columns) == (revision, known)):
                with _naming(name):
                    self._seen[name] = replace(_reread(connection, name, known, seen), revision=revision)
            # Likelier a reload under way than a shop with nothing.
            if self._seen[name].rows.is_empty() and name in REQUIRED_TABLES:
                raise InputError(f"the ERP's view {name} has no rows")
        return {name: self._seen[name].rows for name in names}

    def _warn(self, warnings: list[str]) -> None:
        """Once, and not at every sync."""
        for warning in warnings:
            if warning not in self._warned:
                log.warning("Warning: %s", warning)
        self._warned = warnings


@contextmanager
def _naming(view: str) -> Iterator[None]:
    try:
        yield
    except psycopg.OperationalError:
        raise
    except psycopg.Error as error:
        raise InputError(f"the ERP's view {view}: {cause_of(error)}") from None


def _revisions(connection: Connection) -> dict[str, str | None]:
    """The ERP's word that a view has not changed, by its name."""
    if (REVISIONS,) not in connection.execute(_VIEWS):
        return {}
    with _naming(REVISIONS):
        return dict(connection.execute(f"SELECT name::text, revision::text FROM {REVISIONS}").fetchall())


def _ignored(connection: Connection, columns: dict[str, dict[str, str]]) -> list[str]:
    """Warnings on the views and columns that are not read."""
    warnings = []
    if unread := [
        name for (name,) in connection.execute(_VIEWS) if name not in (*TABLES, DRAFTED, REVISIONS)
    ]:
        absent = [name for name in TABLES if not columns[name]]
        warnings.append(f"the ERP: ignored views: {with_guesses(unread, absent)}")
    for name, table in TABLES.items():
        warnings += ignored_columns(table, columns[name], f"the ERP's view {name}")
    return warnings


def _known(view: str, columns: dict[str, str]) -> dict[str, str]:
    """With no known column, reading the first lets validation say which are missing."""
    known = {plain_name(column.name) for column in TABLES[view].columns}
    return {name: kind for name, kind in columns.items() if plain_name(name) in known} or dict(
        list(columns.items())[:1]
    )


def _reread(connection: Connection, view: str, columns: dict[str, str], seen: _Seen | None) -> _Seen:
    """A view with dates is fetched from today back to the oldest day whose checksum has changed."""
    seen = seen if seen and seen.columns == columns else None
    if columns.get("date") not in _DATE_TYPES:
        rows = _fetch(connection, view, columns)
        return seen if seen and seen.rows.equals(rows) else _Seen(columns, rows)
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    # A row's hash is linear in its cells. Hashing it again lets the sum tell when two rows swap a cell.
    checksum = t"sum(hashint8(hash_record_extended(ROW({names:q}), 0)))"
    query = t"SELECT {_DAY_OF:q}, count(*), {checksum:q} FROM {view:i} GROUP BY 1"
    checksums = {day: (count, total) for day, count, total in connection.execute(query)}
    known = seen.checksums if seen and seen.checksums is not None else {}
    changed = {day for day, _ in checksums.items() ^ known.items()}
    if seen and not changed:
        return seen
    since = min(filter(None, changed)) if seen and None not in changed else None
    rows = _fetch(connection, view, columns, dated=True, since=since)
    if seen and seen.days is not None and since:
        rows = pl.concat([seen.rows.with_columns(seen.days).remove(pl.col(_DAY) >= since), rows])
    return _Seen(columns, rows.drop(_DAY), rows[_DAY], checksums)


def _fetch(
    connection: Connection, view: str, columns: dict[str, str], dated: bool = False, since: date | None = None
) -> pl.DataFrame:
    """The cells as text."""
    # JSON spells a time with its whole offset, by which it is moved to the store's zone.
    cells = [
        t"to_json({name:i}) #>> '{{}}'" if kind == "timestamptz" else t"{name:i}::text"
        for name, kind in columns.items()
    ]
    dtypes: dict[str, pl.DataType] = dict.fromkeys(columns, pl.String())
    if dated:
        cells, dtypes = [*cells, _DAY_OF], dtypes | {_DAY: pl.Date()}
    query = t"SELECT {sql.SQL(', ').join(cells):q} FROM {view:i}"
    if since:
        query += t" WHERE date >= {since:l} AND {_DAY_OF:q} IS NOT NULL"
    return read_frame(connection, query, pl.Schema(dtypes))
