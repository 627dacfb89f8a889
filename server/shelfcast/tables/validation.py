"""The one gate through which rows from any source become `Tables`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.columns import ColumnReader
from shelfcast.tables.problems import ROW, Origin, Report, shown, stop
from shelfcast.tables.rules import check_rows
from shelfcast.tables.schema import TABLES, Kind, Table, Tables
from shelfcast.tables.series import SERIES_KEY
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

_USUAL = Spelling()


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """A file, sheet or column name with only its letters and digits: 'On Hand' is 'on_hand' is 'onhand'."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).lower())


def conform(
    name: str,
    frame: pl.DataFrame,
    *,
    source: str,
    timezones: Mapping[str, str],
    spelling: Spelling = _USUAL,
    report: Report = stop,
) -> pl.DataFrame:
    """One table, from text or typed columns, with the schema's columns, types and defaults.

    `source` names it in errors, and `timezones` maps stores to their zones. With a `report` that returns,
    a bad cell is given as an empty one, and a row with a bad id is left out.
    """
    table = TABLES[name]
    origin = Origin(source, _known_columns(table, frame, source, spelling, report), report)
    reader = ColumnReader(table, origin, spelling, timezones)
    typed: dict[str, pl.Series] = {}
    # Text first, since a timestamp needs its row's store.
    for column in sorted(table.columns, key=lambda column: column.kind is not Kind.TEXT):
        values, bad = reader.read(column, typed.get("store"))
        # A column that is missing from a header has been reported as that.
        if column.required and values.has_nulls() and (column.name in origin.raw or frame.columns == [ROW]):
            origin.check(column.name, values.is_null() & ~bad, "is missing, and is required")
        values = values if column.default is None else values.fill_null(column.default)
        typed[column.name] = values.cast(column.kind.value)
    rows = pl.DataFrame({column.name: typed[column.name] for column in table.columns})
    ids = [c.name for c in table.columns if c.required and (c.kind is Kind.TEXT or c.name in table.key)]
    if any(typed[column].has_nulls() for column in ids):
        known = rows.select(pl.all_horizontal(pl.col(ids).is_not_null())).to_series()
        rows, origin = rows.filter(known), origin.only(known)
    return check_rows(table, rows, origin)


def assemble(frames: Mapping[str, pl.DataFrame]) -> Tables:
    """Conformed frames as `Tables`. One that is absent is empty."""
    complete = {name: frames.get(name, table.dtypes.to_frame()) for name, table in TABLES.items()}
    return Tables(**complete | {"stock": complete["stock"].sort(SERIES_KEY)})


def build_tables(raw: Mapping[str, pl.DataFrame]) -> Tables:
    """`Tables` from raw frames, by table name."""
    check_names(raw)
    frames: dict[str, pl.DataFrame] = {}
    for name in stores_first(raw):
        frames[name] = conform(name, raw[name], source=name, timezones=timezones_of(frames.get("stores")))
    return assemble(frames)


def check_names(names: Iterable[str]) -> None:
    if unknown := sorted(set(names) - TABLES.keys()):
        raise InputError(f"there is no table {shown(unknown[0])}; the tables are {', '.join(TABLES)}")


def stores_first(names: Iterable[str]) -> list[str]:
    """The order to conform tables in: the others' timestamps need the stores' time zones."""
    return sorted(names, key=lambda name: name != "stores")


def timezones_of(stores: pl.DataFrame | None) -> dict[str, str]:
    return {} if stores is None else dict(stores.select("store", "timezone").drop_nulls().iter_rows())


def _known_columns(
    table: Table, frame: pl.DataFrame, source: str, spelling: Spelling, report: Report
) -> pl.DataFrame:
    found = {name: plain_name(name) for name in frame.columns if name != ROW}
    chosen = {ROW: ROW} if ROW in frame else {}
    for column in table.columns:
        matches = [name for name, plain in found.items() if plain == plain_name(column.name)]
        if len(matches) > 1:
            report(InputError(f"{source}: more than one column is named {column.name}"))
        if matches:
            chosen[column.name] = matches[0]
            kind = frame[matches[0]].dtype
            odd = kind.is_nested() or kind in (pl.Binary, pl.Object, pl.Duration, pl.Time)
            if odd and frame[matches[0]].count():
                raise InputError(f"{source}: column {column.name} cannot be of type {kind}")
    missing = [column.name for column in table.columns if column.required and column.name not in chosen]
    if missing and found:
        listed = ", ".join(shown(name.strip()) for name in list(found)[:30] if name.strip())
        fix = _how_to_name(table, missing[-1]) if spelling.in_a_file else ""
        report(InputError(f"{source}: no column {', '.join(missing)}. The columns found are {listed}{fix}"))
    return pl.DataFrame([frame[given].alias(name) for name, given in chosen.items()])


def _how_to_name(table: Table, column: str) -> str:
    fix = f'. If one of them is it, put {table.name}.{column} = "its name" in {SETTINGS_FILE}'
    return fix + (', or only_store = "a name" if there is one store' if column == "store" else "")
