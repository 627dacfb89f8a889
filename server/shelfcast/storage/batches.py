"""A table's records in batches that never change, so that an edit or a catch-up costs what it touches."""

import io
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import polars as pl
import sqlalchemy as sa

from shelfcast.storage.frames import among
from shelfcast.storage.schema import row_batches

BATCH_ROWS = 131_072


@dataclass(frozen=True)
class Batch:
    """Its columns are in one piece each: polars copies a whole table whose columns are cut differently."""

    records: pl.DataFrame  # at least one, by row_id
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


def edited(batches: Iterable[Batch], removed: pl.Series, added: pl.DataFrame) -> list[Batch]:
    """Without the `removed` row ids, which are sorted, and with `added` at the end."""
    if not (kept := list(_without(batches, removed))):
        return in_batches(added)
    # Merging like sizes keeps the batches few, and copies each row only a few times.
    while kept and kept[-1].records.height <= min(2 * added.height, BATCH_ROWS - added.height):
        added = pl.concat([kept.pop().records, added])
    # Copies, texts included: a part of a frame keeps all of it in memory, such as a sync's whole history.
    return kept + [Batch(_unpacked(_packed(part))) for part in added.iter_slices(BATCH_ROWS)]


def in_batches(records: pl.DataFrame) -> list[Batch]:
    return [Batch(part.rechunk()) for part in records.iter_slices(BATCH_ROWS)]


def _without(batches: Iterable[Batch], removed: pl.Series) -> Iterator[Batch]:
    gone, start = removed.to_numpy(), 0
    for batch in batches:
        end = int(gone.searchsorted(batch.records["row_id"][-1], "right"))
        if end == start:
            yield batch
        elif end - start < batch.records.height:
            yield Batch(batch.records.filter(~pl.col("row_id").is_in(removed[start:end].implode())))
        start = end


def read_batches(connection: sa.Connection, name: str, known: Iterable[Batch]) -> list[Batch]:
    """Only those that are not `known` are fetched."""
    batches, columns = {batch.id: batch for batch in known}, row_batches.c
    ids = connection.scalars(sa.select(columns.id).filter_by(name=name).order_by(columns.first_row)).all()
    for each in set(ids) - batches.keys():
        content = connection.scalars(sa.select(columns.content).filter_by(id=each)).one()
        batches[each] = Batch(_unpacked(content), each)
    return [batches[each] for each in ids]


def write_batches(connection: sa.Connection, name: str, before: list[Batch], after: list[Batch]) -> None:
    old, new = ({batch.id for batch in batches} for batches in (before, after))
    if gone := list(old - new):
        connection.execute(row_batches.delete().where(among(row_batches.c.id, gone)))
    for batch in after:
        if batch.id not in old:
            place = {"id": batch.id, "name": name, "first_row": batch.records["row_id"][0]}
            connection.execute(row_batches.insert(), place | {"content": _packed(batch.records)})


def _packed(records: pl.DataFrame) -> bytes:
    records.write_parquet(file := io.BytesIO(), compression="lz4", statistics=False)
    return file.getvalue()


def _unpacked(content: bytes) -> pl.DataFrame:
    return pl.read_parquet(content).rechunk()
