"""Ways to look at what the adapter reads, and to ask it for drafts."""

import uuid
from datetime import UTC, date, datetime, time, timedelta

import polars as pl
import psycopg
from psycopg import sql

from shelfcast.tables.validation import conform
from shelfcast_erp.interface import Draft, Kind, Line

DAY = date(2025, 3, 3)


def at(day, hour=12):
    return datetime.combine(DAY + timedelta(day), time(hour), UTC)


def rows(adapter, table, *columns, **equal):
    """Of the table as shelfcast accepts it. One column comes as a plain list."""
    found = (
        conform(table, adapter.read().tables[table], source=table, timezones={})
        .filter(**equal)
        .select(columns)
    )
    found = found.sort(pl.all())
    return found.to_series().to_list() if len(columns) == 1 else found.rows()


def draft(store, source, quantities, order_id=None, version=1):
    kind = Kind.PURCHASE if source.startswith("vendor") else Kind.TRANSFER
    lines = tuple(
        Line(sku, units, DAY + timedelta(2), reason="It sells.") for sku, units in quantities.items()
    )
    return Draft(order_id or uuid.uuid4().hex, version, kind, store, source, DAY, lines)


def as_owner(odoo, **options):
    return psycopg.connect(odoo.server.database, **options)


def clone(connection, table, original, count, **changes):
    """Copies of a row that Odoo made, where making each is too slow. `changes` are SQL in `n`, from 0."""
    columns = connection.execute(
        sql.SQL("SELECT * FROM {} LIMIT 0").format(sql.Identifier(table))
    ).description
    values = {each.name: f'"{each.name}"' for each in columns if each.name != "id"} | changes
    names = ", ".join(f'"{name}"' for name in values)
    connection.execute(
        f"INSERT INTO {table} ({names}) SELECT {', '.join(map(str, values.values()))} "
        f"FROM {table}, generate_series(0, {count - 1}::bigint) AS n WHERE id = {original}"
    )
