"""Every version of every draft, with what it was planned from. Rows are only ever added."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

import polars as pl
import sqlalchemy as sa

from shelfcast.storage.frames import among, copy_in
from shelfcast.storage.schema import draft_versions as versions
from shelfcast.storage.schema import purchase_orders as orders

Cause = Literal["call", "forced", "schedule", "retry", "read-back"]

_LINE = ["sku", "quantity", "packs", "unit_cost", "due", "reason", "inputs"]


@dataclass(frozen=True)
class Provenance:
    made_at: datetime
    cause: Cause
    model_version: str = ""


def record_versions(
    connection: sa.Connection, ids: list[str], provenance: Provenance, lines: pl.DataFrame | None = None
) -> None:
    """Note the current version of these orders. With no `lines` they are withdrawals."""
    query = sa.select(orders.c.order_id, orders.c.version, orders.c.order_date)
    if not (heads := connection.execute(query.where(among(orders.c.order_id, ids))).mappings().all()):
        return
    rows = pl.DataFrame([dict(head) | asdict(provenance) for head in heads])
    if lines is None:
        rows = rows.with_columns(lines=pl.lit("[]"))
    else:
        texts = lines.sort("sku").select("order_id", lines=pl.struct(_LINE).struct.json_encode())
        texts = texts.group_by("order_id").agg(pl.col("lines").str.join(","))
        rows = rows.join(texts.with_columns(lines="[" + pl.col("lines") + "]"), on="order_id")
    copy_in(connection, versions, rows)


def versions_of(
    connection: sa.Connection, store: str, order_id: str, after: int, size: int
) -> list[dict[str, Any]]:
    query = sa.select(versions).join(orders).where(orders.c.store == store, orders.c.order_id == order_id)
    query = query.where(versions.c.version > sa.literal(after, sa.BigInteger)).order_by(versions.c.version)
    return list(map(dict, connection.execute(query.limit(size)).mappings()))


def lines_meant(
    connection: sa.Connection, keys: Collection[tuple[str, int]]
) -> dict[str, list[dict[str, Any]]]:
    """The lines of each (order_id, version), by order_id."""
    ids, numbers = [key[0] for key in keys], [key[1] for key in keys]
    arrays = sa.literal(ids, sa.ARRAY(sa.Text)), sa.literal(numbers, sa.ARRAY(sa.Integer))
    wanted = sa.tuple_(versions.c.order_id, versions.c.version).in_(sa.select(*map(sa.func.unnest, arrays)))
    return {row.order_id: row.lines for row in connection.execute(versions.select().where(wanted))}
