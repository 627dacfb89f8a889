"""Which stored rows a load from a folder or the ERP replaces."""

import hashlib
import io
import logging
from collections.abc import Collection, Mapping
from dataclasses import replace

import polars as pl

from shelfcast.errors import InputError
from shelfcast.service.intake.scope import Scope
from shelfcast.service.region import Region
from shelfcast.storage.batches import BATCH_ROWS
from shelfcast.storage.rows import Edit, Stored, replace_rows
from shelfcast.tables.validation import assemble

log = logging.getLogger(__name__)

ERP, FOLDER = "the ERP", "the folder"
_LATER_COLUMNS = ("hold", "draft_at")


def regional(
    name: str | None, frames: dict[str, pl.DataFrame], stored: dict[str, Stored]
) -> tuple[dict[str, pl.DataFrame], dict[str, pl.Expr]]:
    """The rows to store, and for each table the stored rows that they stand for."""
    if not name:
        return frames, dict.fromkeys(frames, pl.lit(True))
    stores = frames["stores"] if frames["stores"].height else stored["stores"].rows  # it may be pushed
    region = Region.of(name, assemble(frames | {"stores": stores}))
    closed = stored["stores"].rows.filter(region=name).join(stores, on="store", how="anti")
    with_closed = replace(region, read=region.read.union(closed["store"]))
    narrowed = {table: rows.filter(region.holds(table)) for table, rows in frames.items()}
    return narrowed, {table: with_closed.holds(table) for table in frames}


def refuse_lost_views(stored: Mapping[str, Stored], views: Collection[str]) -> None:
    """A migration can drop a view unnoticed, and without its open orders all would be bought again."""
    for name, table in stored.items():
        if name not in views and table.loaded.startswith(ERP) and not table.records["pushed"].all():
            raise InputError(
                f"the ERP no longer has the view {name}, which gave rows before: restore it, "
                "or make it return no rows to clear the table"
            )


def reload(
    stored: dict[str, Stored],
    frames: Mapping[str, pl.DataFrame],
    covered: Mapping[str, pl.Expr],
    source: str,
    whole: Collection[str] = (),
) -> list[Edit]:
    """Edit `stored` so that it holds `frames` in place of the last load.

    A table that is the same as last time is left alone, with every push since. In one that has changed,
    pushed rows give way only for the stores and dates that the source has, or if it is among `whole`.
    """
    edits = []
    for name, rows in frames.items():
        before, digest = stored[name], f"{source}: {_digest(rows)}"
        pushed = before.records["pushed"]
        marks = before.loaded.splitlines()
        if digest in marks and not (name in whole and pushed.any()):
            continue
        where = ~pushed
        if pushed.any() and (rows.height or name in whole):
            where |= Scope(whole_table=name in whole).covers(before.rows, rows)
        where &= before.records.with_columns(covered=covered[name])["covered"]
        # Regions that share the database each remember their own folder.
        others = [
            mark
            for mark in marks
            if _is_regional(mark) and _is_regional(source) and not mark.startswith(f"{source}: ")
        ]
        edits.append(replace_rows(before, where, rows, loaded="\n".join([digest, *others])))
        stored[name] = edits[-1].after
        if lost := edits[-1].removed["pushed"].sum():
            log.warning("%s: %s replaces %d rows that were pushed", name, source, lost)
    return edits


def _is_regional(source: str) -> bool:
    return source.startswith(f"{FOLDER} for ")


def _digest(rows: pl.DataFrame) -> str:
    """An empty column that a release added must not make an unchanged file look new, and undo pushes."""
    unused = [name for name in _LATER_COLUMNS if name in rows and rows[name].is_null().all()]
    rows = rows.drop(unused)
    digest = hashlib.sha256(rows.clear().write_csv().encode())
    for part in rows.iter_slices(BATCH_ROWS):
        part.write_csv(text := io.BytesIO(), include_header=False)
        digest.update(text.getbuffer())
    return digest.hexdigest()
