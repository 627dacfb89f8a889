"""The one gate through which rows from any source become `Tables`."""

import re
from collections.abc import Iterable, Mapping
from datetime import date

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.cells import as_flag, as_number, as_text, find_decimal_mark
from shelfcast.tables.dates import as_moment, find_date_order
from shelfcast.tables.problems import ROW, BadCells, Origin, refuse, shown
from shelfcast.tables.rules import check_rows, standard_words
from shelfcast.tables.schema import TABLES, Column, Kind, Table, Tables
from shelfcast.tables.series import SERIES_KEY
from shelfcast.tables.spelling import Spelling

FIRST_DAY, LAST_DAY = date(1990, 1, 1), date(2099, 12, 31)
_NO_END = date(9999, 12, 31)  # how ERPs write "until further notice"
_NO_START = date(1900, 1, 1)  # and "since ever"
_USUAL = Spelling()


def plain_name(name: str) -> str:
    """A file, sheet or column name with only its letters and digits: 'On Hand' is 'on_hand' is 'onhand'."""
    return re.sub(r"[\W_]+", "", name.lower())


def conform(
    name: str, frame: pl.DataFrame, *, source: str, timezones: Mapping[str, str], spelling: Spelling = _USUAL
) -> pl.DataFrame:
    """One table, from text or typed columns, with the schema's columns, types and defaults.

    `source` names it in errors, and `timezones` maps stores to their zones.
    """
    table = TABLES[name]
    origin = Origin(source, _known_columns(table, frame, source))
    raw = origin.raw
    numeric = [column.name for column in table.columns if column.kind in (Kind.NUMBER, Kind.WHOLE)]
    mark = find_decimal_mark((raw[column] for column in numeric if column in raw), spelling)
    dated = [column.name for column in table.columns if column.kind in (Kind.DATE, Kind.MOMENT)]
    order = find_date_order([raw[column] for column in dated if column in raw], spelling)
    typed: dict[str, pl.Series] = {}
    # Text first, since a timestamp needs its row's store.
    for column in sorted(table.columns, key=lambda column: column.kind is not Kind.TEXT):
        cells = raw.get_column(column.name, default=None)
        try:
            if cells is None or cells.null_count() == len(cells):
                values = pl.repeat(None, raw.height, dtype=column.kind.value, eager=True)
            elif cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Object, pl.Duration, pl.Time):
                raise InputError(f"{source}: column {column.name} cannot be of type {cells.dtype}")
            elif column.kind in (Kind.DATE, Kind.MOMENT):
                values = _in_range(column, as_moment(cells, typed.get("store"), timezones, order))
            else:
                values = _values(column, cells, mark)
            if column.required:
                refuse(values.is_null(), "is missing, and is required")
        except BadCells as bad:
            raise origin.error(column.name, bad.where, bad.cause) from None
        values = values if column.default is None else values.fill_null(column.default)
        typed[column.name] = values.cast(column.kind.value)
    return check_rows(table, pl.DataFrame(typed).select(table.dtypes.names()), origin)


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


def _known_columns(table: Table, frame: pl.DataFrame, source: str) -> pl.DataFrame:
    found = [name for name in frame.columns if name != ROW]
    chosen = {ROW: ROW} if ROW in frame else {}
    for column in table.columns:
        matches = [name for name in found if plain_name(name) == plain_name(column.name)]
        if len(matches) > 1:
            raise InputError(f"{source}: more than one column is named {column.name}")
        if matches:
            chosen[column.name] = matches[0]
    missing = [column.name for column in table.columns if column.required and column.name not in chosen]
    if missing and found:
        listed = ", ".join(shown(name.strip()) for name in found[:30] if name.strip())
        raise InputError(f"{source}: no column {', '.join(missing)}. The columns found are {listed}")
    return frame.select(pl.Series(name, frame[given]) for name, given in chosen.items())


def _values(column: Column, cells: pl.Series, decimal_mark: str | None) -> pl.Series:
    if column.kind is Kind.FLAG:
        return as_flag(cells)
    if column.kind is Kind.TEXT:
        text = standard_words(column.name, as_text(cells))
        if column.choices:
            text = text.str.to_lowercase()
            refuse(~text.is_in(column.choices), f"is not {' or '.join(column.choices)}")
        return text
    numbers = as_number(cells, decimal_mark)
    if column.kind is Kind.WHOLE:
        refuse(numbers % 1 != 0, "is not a whole number")
    if column.low is not None:
        refuse(numbers < column.low, f"is below {column.low:g}")
    if column.high is not None:
        hint = ": write a share as 0.25 or 25%" if column.high == 1 else ""
        refuse(numbers > column.high, f"is above {column.high:g}{hint}")
    return numbers


def _in_range(column: Column, moments: pl.Series) -> pl.Series:
    days = moments.cast(pl.Date)
    if column.name == "end":
        days = days.replace(_NO_END, LAST_DAY)
    if column.name == "start":
        days = days.replace(_NO_START, FIRST_DAY)
    refuse(~days.is_between(FIRST_DAY, LAST_DAY), f"is not between {FIRST_DAY.year} and {LAST_DAY.year}")
    return days if column.kind is Kind.DATE else moments
