"""Rows of the addon's view `shelfcast_echo`, whether they came by SQL or by the API."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from shelfcast.postgres import Connection
from shelfcast_erp.interface import Echo, Line, State

_ECHOES = "SELECT to_jsonb(echo) FROM shelfcast_echo AS echo WHERE order_id = ANY(%s) ORDER BY order_id"


def read_echoes(connection: Connection, order_ids: Collection[str]) -> list[Echo]:
    return [echo_of(row) for (row,) in connection.execute(_ECHOES, [list(order_ids)])]


def echo_of(row: Mapping[str, Any]) -> Echo:
    zone = ZoneInfo(row.get("timezone") or "UTC")
    lines = tuple(
        Line(
            line["sku"],
            round(float(line["quantity"]), 6),
            datetime.fromisoformat(line["due"]).replace(tzinfo=UTC).astimezone(zone).date(),
            line.get("unit_cost"),
            line["reason"] or "",
        )
        for line in row.get("lines") or ()
    )
    words = {name: row.get(name) or "" for name in ("reference", "store", "source", "message")}
    return Echo(row["order_id"], row["version"], State(row["state"]), lines=lines, **words)
