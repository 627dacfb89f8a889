"""The input tables as stored, and changing them by the fewest rows."""

import uuid
from dataclasses import dataclass

import polars as pl
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage import schema
from shelfcast.storage.database import announce_change
from shelfcast.storage.frames import among, copy_in, copy_out
from shelfcast.tables.schema import TABLES

_ORDER_MATTERS = {"suppliers"}  # the first row is the preferred supplier


@dataclass(frozen=True)
class Stored:
    name: str
    revision: str
    loaded: str  # source and digest of the rows last taken from a folder or the ERP
    records: pl.DataFrame  # row_id and pushed, then the table's columns

    @property
    def rows(self) -> pl.DataFrame:
        return self.records.drop("row_id", "pushed")


@dataclass(frozen=True)
class Edit:
    after: Stored
    removed: pl.DataFrame  # records
    added: pl.DataFrame


def replace_rows(stored: Stored, where: pl.Series, rows: pl.DataFrame, loaded: str | None = None) -> Edit:
    """Put `rows` in place of the records `where`. They count as pushed unless `loaded` gives their digest.

    Records that would come back the same stay as they are, so a retry changes nothing.
    """
    old, new = stored.records.filter(where), rows.select(pl.lit(loaded is None).alias("pushed"), pl.all())
    if old.drop("row_id").equals(new):
        old, new = old.clear(), new.clear()
    elif old.height and stored.name not in _ORDER_MATTERS:
        old, new = _unmatched(old, new, new.columns), _unmatched(new, old, new.columns)
    first_id = stored.records["row_id"][-1] + 1 if stored.records.height else 0
    added = new.select(pl.int_range(first_id, first_id + new.height).alias("row_id"), pl.all())
    kept = stored.records.filter(~pl.col("row_id").is_in(old["row_id"].implode()))
    revision = uuid.uuid4().hex if old.height or new.height else stored.revision
    return Edit(Stored(stored.name, revision, loaded or stored.loaded, pl.concat([kept, added])), old, added)


def _unmatched(rows: pl.DataFrame, others: pl.DataFrame, columns: list[str]) -> pl.DataFrame:
    """Equal rows add up, so each is matched by one row of `others` at most."""
    copy = pl.struct(columns).is_first_distinct()
    numbered = [
        frame.with_columns(
            copy=0 if frame.select(copy.all()).item() else pl.int_range(pl.len()).over(columns)
        ).cast({"copy": pl.Int64})
        for frame in (rows, others)
    ]
    on = [*columns, "copy"]
    return (
        numbered[0].join(numbered[1], on=on, how="anti", nulls_equal=True, maintain_order="left").drop("copy")
    )


class RowStore:
    """Reads a table only when its revision is not the one last seen."""

    def __init__(self) -> None:
        self._seen: dict[str, Stored] = {}

    def read(self, connection: sa.Connection) -> dict[str, Stored]:
        marks = {
            row.name: (row.revision, row.loaded) for row in connection.execute(schema.revisions.select())
        }
        tables = {}
        for name, table in schema.inputs.items():
            revision, loaded = marks.get(name, ("", ""))
            if (seen := self._seen.get(name)) and seen.revision == revision:
                records = seen.records
            else:
                dtypes = pl.Schema({"row_id": pl.Int64(), "pushed": pl.Boolean(), **TABLES[name].dtypes})
                records = copy_out(connection, table.select().order_by(table.c.row_id), dtypes)
            tables[name] = self._seen[name] = Stored(name, revision, loaded, records)
        return tables

    def write(self, connection: sa.Connection, edit: Edit) -> None:
        after, table = edit.after, schema.inputs[edit.after.name]
        connection.execute(table.delete().where(among(table.c.row_id, edit.removed["row_id"].to_list())))
        copy_in(connection, table, edit.added)
        marks = {"revision": after.revision, "loaded": after.loaded}
        statement = insert(schema.revisions).values(name=after.name, **marks)
        connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_=marks))
        if edit.removed.height or edit.added.height:
            announce_change(connection)
        self._seen[after.name] = after  # after a rollback its revision matches nothing, and it is read again
