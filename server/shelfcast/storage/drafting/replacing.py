"""Making the stored drafts equal a proposal, with a new version only where something differs."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

import polars as pl
import sqlalchemy as sa

from shelfcast.storage.drafting.audit import Provenance, record_versions
from shelfcast.storage.drafting.drafts import PARTIES, Status, drafted_lines, fingerprints, withdraw
from shelfcast.storage.frames import among, copy_in
from shelfcast.storage.schema import purchase_order_lines as order_lines
from shelfcast.storage.schema import purchase_orders as orders


@dataclass(frozen=True)
class Drafted:
    created: int
    updated: int  # in items, quantities, dates or costs
    unchanged: int  # but perhaps for its reasons, which are always today's
    withdrawn: int


def replace_drafts(
    connection: sa.Connection,
    proposal: pl.DataFrame,
    stores: Collection[str],
    provenance: Provenance,
    *,
    for_erp: bool,
    spared: Collection[tuple[str, ...]] = (),
) -> Drafted:
    """Make the drafts of `stores` equal `proposal`: lines with their `kind`, `order_date` and `inputs`.

    The drafts of the `spared` PARTIES stay as they are.
    """
    open_drafts = orders.select().where(orders.c.status == Status.DRAFT, among(orders.c.store, list(stores)))
    before = {(row.store, row.supplier, row.kind): row for row in connection.execute(open_drafts)}
    created, changed, unchanged = [], [], []
    for head in _heads(proposal).iter_rows(named=True):
        fingerprint = head.pop("fingerprint")
        if not (draft := before.pop(tuple(head[name] for name in PARTIES), None)):
            key = {"order_id": f"SC-{secrets.token_hex(6).upper()}", "version": 1, "issued": [fingerprint]}
            created.append(head | key | {"status": Status.DRAFT})
        elif draft.digest == head["digest"] and draft.erp_state != "refused":
            unchanged.append(draft.order_id)
        else:
            issued = [*(earlier for earlier in draft.issued if earlier != fingerprint), fingerprint]
            changed.append(
                head | {"order_id": draft.order_id, "version": draft.version + 1, "issued": issued}
            )
    gone = [draft.order_id for parties, draft in before.items() if parties not in spared]
    withdraw(connection, gone, provenance)
    keys = pl.DataFrame(created + changed, schema=dict.fromkeys([*PARTIES, "order_id"], pl.String))
    ids, lines, updated = keys["order_id"].to_list(), proposal.join(keys, on=PARTIES), 0
    if changed:
        updated = _on_other_terms(lines, drafted_lines(connection))
        update = orders.update().where(orders.c.order_id == sa.bindparam("id"))
        connection.execute(update, [head | {"id": head["order_id"]} for head in changed])
    if created:
        connection.execute(orders.insert(), created)
    if for_erp:
        new = among(orders.c.order_id, ids + unchanged) & orders.c.sent.is_(None)
        connection.execute(orders.update().where(new).values(sent=0))
    connection.execute(order_lines.delete().where(among(order_lines.c.order_id, ids)))
    copy_in(connection, order_lines, lines.select(order_lines.c.keys()))
    record_versions(connection, ids, provenance, lines)
    return Drafted(len(created), updated, len(changed) + len(unchanged) - updated, len(gone))


def _heads(proposal: pl.DataFrame) -> pl.DataFrame:
    """The PARTIES, order_date, fingerprint, and a digest of all that the draft says."""
    whole = fingerprints(proposal, PARTIES, "order_date", "packs", "unit_cost", "reason")
    return (
        proposal.group_by(PARTIES)
        .agg(pl.first("order_date"))
        .join(fingerprints(proposal, PARTIES), on=PARTIES)
        .join(whole.rename({"fingerprint": "digest"}), on=PARTIES)
        .sort(PARTIES)
    )


def _on_other_terms(lines: pl.DataFrame, drafted: pl.DataFrame) -> int:
    """How many of the `drafted` orders have other items, quantities, dates or costs in `lines`."""
    new, old = (fingerprints(each, ["order_id"], "unit_cost") for each in (lines, drafted))
    return new.join(old, on="order_id").filter(pl.col("fingerprint") != pl.col("fingerprint_right")).height
