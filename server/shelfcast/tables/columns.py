"""Turning one column of cells into the values that the schema allows."""

from collections.abc import Mapping
from datetime import date

import polars as pl

from shelfcast.tables.cells import UNCALCULATED, as_flag, as_number, as_seen, as_text, find_decimal_mark
from shelfcast.tables.dates import find_date_order, on_own_clock, read_moments
from shelfcast.tables.distinct import Distinct, is_text
from shelfcast.tables.problems import BadCells, Origin, refuse
from shelfcast.tables.schema import FIRST_DAY, LAST_DAY, Column, Kind, Table
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling
from shelfcast.tables.words import standard_words

_OPEN_ENDS = {"start": date(1900, 1, 1), "end": date(9999, 12, 31)}  # as ERPs write them
_NEVER_CALCULATED = "is a formula that was never calculated: open the workbook in Excel, and save it"
_NUMERIC, _DATED = (Kind.NUMBER, Kind.WHOLE), (Kind.DATE, Kind.MOMENT)


class ColumnReader:
    """Reads the columns of one table, which share a decimal mark and an order of day and month."""

    def __init__(
        self, table: Table, origin: Origin, spelling: Spelling, timezones: Mapping[str, str]
    ) -> None:
        self._origin, self._spelling, self._timezones = origin, spelling, timezones
        self._cells = {
            column: Distinct(cells, repeats=is_text(cells) or column.kind is Kind.TEXT)
            for column in table.columns
            if column.name in origin.raw and (cells := origin.raw[column.name]).count()
        }
        self._mark = find_decimal_mark(self._values_of(_NUMERIC), spelling)
        self._order = find_date_order(self._values_of(_DATED), spelling)

    def read(self, column: Column, stores: pl.Series | None) -> tuple[pl.Series, pl.Series]:
        """Each row's value, and whether its cell is bad. Each cause is reported once."""
        bad = pl.Series([False])
        if column not in self._cells:
            return pl.repeat(None, self._origin.raw.height, dtype=column.kind.value, eager=True), bad
        cells = self._cells[column]
        values = cells.values
        while True:
            try:
                return self._typed(column, cells, values, stores), bad
            except BadCells as found:
                where = cells.spread(found.where).fill_null(False)
                self._origin.check(column.name, where, found.cause + self._how_to_skip(column, found, values))
                values = pl.select(pl.when(found.where).then(None).otherwise(values)).to_series()
                bad = where | bad

    def _how_to_skip(self, column: Column, found: BadCells, values: pl.Series) -> str:
        """An export's column may have one of our names by chance."""
        foreign = self._spelling.in_a_file and not column.required and found.where.sum() == values.count() > 1
        return f'. To leave the column out, put {column.name} = "" in {SETTINGS_FILE}' if foreign else ""

    def _values_of(self, kinds: tuple[Kind, ...]) -> list[pl.Series]:
        return [cells.values for column, cells in self._cells.items() if column.kind in kinds]

    def _typed(
        self, column: Column, cells: Distinct, values: pl.Series, stores: pl.Series | None
    ) -> pl.Series:
        if self._spelling.in_a_file and is_text(values):
            refuse(values == UNCALCULATED, _NEVER_CALCULATED)
        if column.kind in _DATED:
            return self._moments(column, cells, values, stores)
        if column.kind in _NUMERIC:
            return cells.spread(_in_range(column, as_number(values, self._mark)))
        if column.kind is Kind.FLAG:
            return _flags(column, cells, values)
        if self._spelling.in_a_file and is_text(values):
            values = as_seen(values)
            # pandas writes the id 6 as 6.0 in a column with gaps.
            if not column.required and values.str.contains(r"^(\d+\.0)?$").all():
                values = values.str.strip_suffix(".0")
        return cells.spread(standard_words(column.name, as_text(values)))

    def _moments(
        self, column: Column, cells: Distinct, values: pl.Series, stores: pl.Series | None
    ) -> pl.Series:
        local, utc = read_moments(values, self._order)
        days = local.cast(pl.Date)
        outside = ~days.is_between(FIRST_DAY, LAST_DAY)
        if outside.any():
            open_ended = days.eq_missing(_OPEN_ENDS.get(column.name))
            refuse(outside & ~open_ended, f"is not between {FIRST_DAY.year} and {LAST_DAY.year}")
        if utc is not None and stores is not None and self._timezones:
            moments = on_own_clock(cells.spread(local), cells.spread(utc), stores, self._timezones)
        else:
            moments = cells.spread(days if column.kind is Kind.DATE else local)
        return moments.cast(pl.Date).clip(FIRST_DAY, LAST_DAY) if outside.any() else moments


def _flags(column: Column, cells: Distinct, values: pl.Series) -> pl.Series:
    flags = cells.spread(as_flag(values))
    if column.default and flags.has_nulls() and flags.all() and is_text(values):
        ticked = values.str.strip_chars().str.to_lowercase() == "x"
        refuse(ticked, "says no more than an empty cell, which means true: write no in the other rows")
    return flags


def _in_range(column: Column, numbers: pl.Series) -> pl.Series:
    if column.kind is Kind.WHOLE:
        refuse(numbers % 1 != 0, "is not a whole number")
    if column.low is not None:
        refuse(numbers < column.low, f"is below {column.low:g}")
    if column.high is not None:
        hint = ": write a share as 0.25 or 25%" if column.high == 1 else ""
        refuse(numbers > column.high, f"is above {column.high:g}{hint}")
    return numbers
