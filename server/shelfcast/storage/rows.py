"""The input tables as stored, and changing them by the fewest rows."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage import schema
from shelfcast.storage.batches import BATCH_ROWS, Batch, edited, in_batches, read_batches, write_batches
from shelfcast.storage.database import announce_change
from shelfcast.storage.frames import among, copy_in, copy_out
from shelfcast.tables.schema import TABLES, Tables
from shelfcast.tables.series import SERIES_KEY

MOST_MATCHED = 2_000_000  # rows: more are quicker to write again than to match, and in far less memory
_ORDER_MATTERS = {"suppliers"}  # the first row is the preferred supplier


@dataclass(frozen=True)
class Stored:
    name: str
    revision: str
    loaded: str  # source and digest of the rows last taken from a folder or the ERP
    batches: list[Batch]

    @cached_property
    def records(self) -> pl.DataFrame:
        """row_id and pushed, then the table's columns. It shares the batches' memory."""
        parts = [batch.records for batch in self.batches] or [_dtypes(self.name).to_frame()]
        return pl.concat(parts, rechunk=False)

    @cached_property
    def rows(self) -> pl.DataFrame:
        return self.records.drop("row_id", "pushed")

    @cached_property
    def assembled(self) -> pl.DataFrame:
        """The rows as `Tables` holds them."""
        return self.rows.sort(SERIES_KEY) if self.name == "stock" else self.rows


def tables_of(stored: Mapping[str, Stored]) -> Tables:
    return Tables(**{name: table.assembled for name, table in stored.items()})


@dataclass(frozen=True)
class Edit:
    before: Stored
    after: Stored
    removed: pl.DataFrame  # records
    added: pl.DataFrame


def replace_rows(stored: Stored, where: pl.Series, rows: pl.DataFrame, loaded: str | None = None) -> Edit:
    """Put `rows` in place of the records `where`. They count as pushed unless `loaded` gives their digest.

    Records that would come back the same stay as they are, so a retry changes nothing.
    """
    pushed = pl.Series("pushed", np.full(rows.height, loaded is None))
    old, new = stored.records.filter(where), pl.DataFrame([pushed, *rows])
    same = _same_start(old.drop("row_id"), new)
    old, new = old[same:], new[same:]
    if old.height and 0 < new.height <= MOST_MATCHED - old.height and stored.name not in _ORDER_MATTERS:
        old, new = _unmatched(old, new)
    first_id = stored.records["row_id"][-1] + 1 if stored.records.height else 0
    added = pl.DataFrame([pl.Series("row_id", np.arange(first_id, first_id + new.height)), *new])
    revision = uuid.uuid4().hex if old.height or new.height else stored.revision
    batches = edited(stored.batches, old["row_id"], added)
    return Edit(stored, Stored(stored.name, revision, loaded or stored.loaded, batches), old, added)


def _same_start(old: pl.DataFrame, new: pl.DataFrame) -> int:
    """How many rows the two begin with alike: as a rule, all of a history that has only grown."""
    length = min(old.height, new.height)
    for start in range(0, length, BATCH_ROWS):
        ours, theirs = (rows[start : min(start + BATCH_ROWS, length)] for rows in (old, new))
        differ = (column.ne_missing(theirs[column.name]) for column in ours)
        if firsts := [int(flags.arg_max() or 0) for flags in differ if flags.any()]:
            return start + min(firsts)
    return length


def _unmatched(old: pl.DataFrame, new: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Equal rows add up, so each is matched by one row of the other side at most."""
    columns = new.columns

    def numbered(rows: pl.DataFrame) -> pl.DataFrame:
        distinct = rows.select(columns).hash_rows().n_unique() == rows.height
        copy = pl.lit(0, pl.Int64) if distinct else pl.int_range(pl.len()).over(columns)
        return rows.with_columns(copy=copy).with_row_index("place")

    pairs = numbered(old).join(numbered(new), on=[*columns, "copy"], nulls_equal=True)
    return old.filter(_all_but(pairs["place"], old)), new.filter(_all_but(pairs["place_right"], new))


def _all_but(places: pl.Series, rows: pl.DataFrame) -> pl.Series:
    return pl.repeat(True, rows.height, eager=True).scatter(places.sort(), False)


class RowStore:
    """Reads a table only when its revision is not the one last seen."""

    def __init__(self) -> None:
        self._seen = {name: Stored(name, "", "", []) for name in TABLES}

    def read(self, connection: sa.Connection) -> dict[str, Stored]:
        marks = {
            row.name: (row.revision, row.loaded) for row in connection.execute(schema.revisions.select())
        }
        tables = dict(self._seen)
        for name, seen in tables.items():
            revision, loaded = marks.get(name, ("", ""))
            if (revision, loaded) != (seen.revision, seen.loaded):
                batches = seen.batches if revision == seen.revision else _read(connection, seen)
                tables[name] = self._seen[name] = Stored(name, revision, loaded, batches)
        return tables

    def write(self, connection: sa.Connection, edit: Edit) -> None:
        after = edit.after
        if after.name in schema.BATCHED:
            write_batches(connection, after.name, edit.before.batches, after.batches)
        else:
            table = schema.inputs[after.name]
            connection.execute(table.delete().where(among(table.c.row_id, edit.removed["row_id"].to_list())))
            copy_in(connection, table, edit.added)
        marks = {"revision": after.revision, "loaded": after.loaded}
        statement = insert(schema.revisions).values(name=after.name, **marks)
        connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_=marks))
        if edit.removed.height or edit.added.height:
            announce_change(connection)
        self._seen[after.name] = after  # after a rollback its revision matches nothing, and it is read again


def _read(connection: sa.Connection, seen: Stored) -> list[Batch]:
    if seen.name in schema.BATCHED:
        return read_batches(connection, seen.name, seen.batches)
    table = schema.inputs[seen.name]
    records = copy_out(connection, table.select().order_by(table.c.row_id), _dtypes(seen.name))
    return in_batches(records)


def _dtypes(name: str) -> pl.Schema:
    return pl.Schema({"row_id": pl.Int64(), "pushed": pl.Boolean(), **TABLES[name].dtypes})
