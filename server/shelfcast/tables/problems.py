"""Saying where in a table a problem is."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from shelfcast.errors import InputError

ROW = "__row__"  # optional column of a raw frame: the row's number as its author sees it
_IDS = ("store", "sku", "supplier")
_LONGEST_VALUE = 60
_CALENDAR_DAYS = (-719_161, 2_932_896)  # the years 1 to 9999, from 1970
_MOST_ROWS_NAMED = 10

type Report = Callable[[InputError], None]  # is told each problem; if it returns, checking goes on


def stop(problem: InputError) -> None:
    raise problem from None


class BadCells(Exception):
    """Cells of one column that cannot be used. `Origin.error` tells the user where they are."""

    def __init__(self, where: pl.Series, cause: str) -> None:
        super().__init__(cause)
        self.where, self.cause = where, cause


def refuse(where: pl.Series, cause: str) -> None:
    if where.any():
        raise BadCells(where, cause)


def shown(value: object) -> str:
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return repr(text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "...")


def row_list(numbers: pl.Series) -> str:
    """To follow a message about the first of these rows."""
    named = ", ".join(map(str, numbers[:_MOST_ROWS_NAMED])) + ", ..." * (len(numbers) > _MOST_ROWS_NAMED)
    return f" ({len(numbers):,} such rows in all: {named})" if len(numbers) > 1 else ""


@dataclass(frozen=True)
class Origin:
    """A table as it was given, to quote from."""

    source: str
    raw: pl.DataFrame
    report: Report = stop

    def row_number(self, position: int) -> int:
        return int(self.raw[ROW][position]) if ROW in self.raw else position + 1

    def only(self, kept: pl.Series) -> Origin:
        numbered = self.raw if ROW in self.raw else self.raw.with_row_index(ROW, 1)
        return replace(self, raw=numbered.filter(kept))

    def error(self, column: str, where: pl.Series, cause: str) -> InputError:
        positions = where.arg_true()
        row = self.raw[int(positions[0])]
        cells = {name: row[name][0] for name in _IDS if name in row and name != column}
        ids = ", ".join(f"{name} {shown(value)}" for name, value in cells.items() if value not in (None, ""))
        value = _cell(row[column]) if column in row else None
        place = f"{self.source}, row {self.row_number(positions[0])}" + (f" ({ids})" if ids else "")
        subject = column if value in (None, "") else f"{column} {shown(value)}"
        numbers = self.raw[ROW][positions] if ROW in self.raw else positions + 1
        return InputError(f"{place}: {subject} {cause}{row_list(numbers)}")

    def check(self, column: str, where: pl.Series, cause: str) -> None:
        if where.any():
            self.report(self.error(column, where, cause))


def off_the_calendar(moments: pl.Series) -> pl.Series:
    """Typed dates that Python cannot hold, such as milliseconds taken for days."""
    return ~moments.dt.epoch("d").is_between(*_CALENDAR_DAYS)


def _cell(cell: pl.Series) -> object:
    dated = cell.dtype in (pl.Date, pl.Datetime)
    return cell.to_physical()[0] if dated and off_the_calendar(cell).any() else cell[0]
