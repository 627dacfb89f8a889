"""Putting drafts in the outbox, and reading what the ERP's job has made of them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from psycopg.rows import namedtuple_row

from shelfcast.errors import InputError
from shelfcast.postgres import Connection
from shelfcast_erp.interface import Draft, Echo, Line, State

DRAFTED = "drafted"
_STATES = (State.UNTOUCHED, State.EDITED, State.CONFIRMED, State.CANCELLED)
_POST = """
    INSERT INTO outbox (order_id, version, kind, store, source, order_date, lines)
    VALUES (%(order_id)s, %(version)s, %(kind)s, %(store)s, %(source)s, %(order_date)s, %(lines)s::jsonb)
    ON CONFLICT (order_id) DO UPDATE
    SET version = %(version)s, order_date = %(order_date)s, lines = %(lines)s::jsonb
    WHERE outbox.version < %(version)s
"""
_ECHOES = """
    SELECT order_id, version, handled, written, refusal, outbox.lines = '[]' AS withdrawal,
        state::text, reference::text, drafted.store::text, drafted.source::text,
        sku::text, quantity::float8, due::date, unit_cost::float8
    FROM outbox LEFT JOIN drafted USING (order_id) WHERE order_id = ANY (%s) ORDER BY order_id, sku
"""


def post(connection: Connection, drafts: Sequence[Draft]) -> None:
    rows = (asdict(draft) | {"kind": draft.kind.value} for draft in drafts)
    connection.cursor().executemany(
        _POST, [row | {"lines": json.dumps(row["lines"], default=str)} for row in rows]
    )


def echoes(connection: Connection, order_ids: Collection[str]) -> list[Echo]:
    if not order_ids:
        return []
    rows = connection.cursor(row_factory=namedtuple_row).execute(_ECHOES, [list(order_ids)])
    return [_echo(list(lines)) for _, lines in groupby(rows, lambda row: row[0])]


def _echo(rows: list[Any]) -> Echo:
    head = rows[0]
    if head.state not in (None, *_STATES):
        raise InputError(f"the ERP's view {DRAFTED}: state {head.state!r} is not one of {', '.join(_STATES)}")
    state, version = _state(head), head.written
    if state in (State.QUEUED, State.REFUSED):
        version = head.version
    lines = tuple(Line(row.sku, row.quantity or 0, row.due, row.unit_cost) for row in rows if row.sku)
    message = head.refusal if state is State.REFUSED else ""
    return Echo(
        head.order_id,
        version,
        state,
        head.reference or "",
        head.store or "",
        head.source or "",
        lines,
        message,
    )


def _state(head: Any) -> State:
    if head.state in (State.EDITED, State.CONFIRMED):
        return State(head.state)
    if head.withdrawal and head.written == head.version:
        return State.WITHDRAWN
    if head.written and head.state != State.UNTOUCHED:  # cancelled, or deleted
        return State.CANCELLED
    if head.handled < head.version:
        return State.QUEUED
    return State.REFUSED if head.refusal else State.UNTOUCHED
