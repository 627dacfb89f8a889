"""The one gate through which rows from any source become `Tables`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import lru_cache, partial

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.cells import as_flag, as_number, as_seen, as_text, find_decimal_mark
from shelfcast.tables.dates import find_date_order, on_own_clock, read_moments
from shelfcast.tables.distinct import Distinct, is_text
from shelfcast.tables.problems import ROW, BadCells, Origin, Report, refuse, shown, stop
from shelfcast.tables.rules import check_rows, standard_words
from shelfcast.tables.schema import TABLES, Column, Kind, Table, Tables
from shelfcast.tables.series import SERIES_KEY
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

FIRST_DAY, LAST_DAY = date(1990, 1, 1), date(2099, 12, 31)
_NO_END = date(9999, 12, 31)  # how ERPs write "until further notice"
_NO_START = date(1900, 1, 1)  # and "since ever"
_USUAL = Spelling()
_NUMERIC, _DATED = (Kind.NUMBER, Kind.WHOLE), (Kind.DATE, Kind.MOMENT)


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
    cells = {
        column: Distinct(given, repeats=is_text(given) or column.kind is Kind.TEXT)
        for column in table.columns
        if (given := origin.raw.get_column(column.name, default=None)) is not None
        and given.null_count() < len(given)
    }
    mark = find_decimal_mark((cells[column].values for column in cells if column.kind in _NUMERIC), spelling)
    order = find_date_order([cells[column].values for column in cells if column.kind in _DATED], spelling)
    typed: dict[str, pl.Series] = {}
    # Text first, since a timestamp needs its row's store.
    for column in sorted(table.columns, key=lambda column: column.kind is not Kind.TEXT):
        if column not in cells:
            values = pl.repeat(column.default, frame.height, dtype=column.kind.value, eager=True)
            bad = None
        elif column.kind in _DATED:
            read = partial(_moments, column, cells[column], order, typed.get("store"), timezones)
            values, bad = _read_good_cells(column, cells[column], read, origin)
        else:
            read = partial(_values, column, cells[column], mark, spelling)
            values, bad = _read_good_cells(column, cells[column], read, origin)
        # A column that is missing from a header has been reported as that.
        if column.required and values.has_nulls() and (column.name in origin.raw or frame.columns == [ROW]):
            missing = values.is_null() if bad is None else values.is_null() & ~bad
            origin.check(column.name, missing, "is missing, and is required")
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


def _read_good_cells(
    column: Column, cells: Distinct, read: Callable[[pl.Series], pl.Series], origin: Origin
) -> tuple[pl.Series, pl.Series | None]:
    """Each row's value, and the rows whose cell is bad, if any. Each cause is reported once."""
    values, bad = cells.values, None
    while True:
        try:
            return read(values), bad
        except BadCells as found:
            where = cells.spread(found.where).fill_null(False)
            origin.check(column.name, where, found.cause)
            values = pl.select(pl.when(found.where).then(None).otherwise(values)).to_series()
            bad = where if bad is None else bad | where


def _values(
    column: Column, cells: Distinct, decimal_mark: str | None, spelling: Spelling, values: pl.Series
) -> pl.Series:
    if column.kind is Kind.FLAG:
        flags = cells.spread(as_flag(values))
        if column.default and flags.has_nulls() and flags.all() and is_text(values):
            ticked = values.str.strip_chars().str.to_lowercase() == "x"
            refuse(ticked, "says no more than an empty cell, which means true: write no in the other rows")
        return flags
    if column.kind is Kind.TEXT:
        text = as_text(as_seen(values) if spelling.in_a_file and is_text(values) else values)
        text = standard_words(column.name, text)
        if column.choices:
            text = text.str.to_lowercase()
            refuse(~text.is_in(column.choices), f"is not {' or '.join(column.choices)}")
        return cells.spread(text)
    numbers = as_number(values, decimal_mark)
    if column.kind is Kind.WHOLE:
        refuse(numbers % 1 != 0, "is not a whole number")
    if column.low is not None:
        refuse(numbers < column.low, f"is below {column.low:g}")
    if column.high is not None:
        hint = ": write a share as 0.25 or 25%" if column.high == 1 else ""
        refuse(numbers > column.high, f"is above {column.high:g}{hint}")
    return cells.spread(numbers)


def _moments(
    column: Column,
    cells: Distinct,
    order: str | None,
    stores: pl.Series | None,
    timezones: Mapping[str, str],
    values: pl.Series,
) -> pl.Series:
    local, utc = read_moments(values, order)
    days = local.cast(pl.Date)
    outside = ~days.is_between(FIRST_DAY, LAST_DAY)
    if outside.any():
        open_ended = days.eq_missing({"start": _NO_START, "end": _NO_END}.get(column.name))
        refuse(outside & ~open_ended, f"is not between {FIRST_DAY.year} and {LAST_DAY.year}")
    if utc is not None and stores is not None and timezones:
        moments = on_own_clock(cells.spread(local), cells.spread(utc), stores, timezones)
    else:
        moments = cells.spread(days if column.kind is Kind.DATE else local)
    return moments.cast(pl.Date).clip(FIRST_DAY, LAST_DAY) if outside.any() else moments
