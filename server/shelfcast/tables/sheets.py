"""Reading one file, or one sheet of a workbook, into a frame of raw cells."""

from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.csv_files import read_csv
from shelfcast.tables.headers import TITLE_ROWS, data_rows, find_header, our_names, without_total
from shelfcast.tables.problems import ROW, Report, row_list, shown, stop
from shelfcast.tables.schema import Table
from shelfcast.tables.spelling import Spelling
from shelfcast.tables.validation import plain_name

WORKBOOKS = (".xlsx", ".xlsm")


@dataclass(frozen=True)
class Sheet:
    """Where one table is kept."""

    path: Path
    tab: str | None = None  # in a workbook with a sheet for each table

    def __str__(self) -> str:
        return str(self.path) + (f", sheet {shown(self.tab)}" if self.tab else "")

    def read(self, table: Table, spelling: Spelling, report: Report = stop) -> tuple[pl.DataFrame, Spelling]:
        """The cells under the header, by our names, and `spelling` as it applies to this kind of file."""
        suffix = self.path.suffix.lower()
        try:
            if suffix == ".parquet":
                rows = self._read_parquet(table, spelling)
            elif suffix in WORKBOOKS:
                rows, spelling = self._read_workbook(table, spelling), replace(spelling, point_is_usual=False)
            else:
                grid, separator = read_csv(self.path, table, spelling)
                rows = self._below_header(grid, table, spelling, too_long=report)[0]
                spelling = replace(spelling, point_is_usual=separator == ",")
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror or error}") from error
        except pl.exceptions.PolarsError as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"{self.path} is not a readable {self.path.suffix} file: {cause}") from error
        needs_store = any(column.required and column.name == "store" for column in table.columns)
        if spelling.only_store and needs_store and "store" not in map(plain_name, rows.columns):
            rows = rows.with_columns(store=pl.lit(spelling.only_store))
        return rows, spelling

    def _read_parquet(self, table: Table, spelling: Spelling) -> pl.DataFrame:
        """Columns that the table does not have are not loaded: only their names are needed."""
        file = pl.scan_parquet(self.path, glob=False)
        header, known = file.collect_schema().names(), {plain_name(column.name) for column in table.columns}
        positions = our_names(header, spelling, str(self))
        cells = {name: pl.nth(at) for name, at in positions.items() if plain_name(name) in known}
        rows = file.select(**cells).collect()
        return rows.with_columns(**dict.fromkeys([name for name in positions if name not in cells]))

    def _read_workbook(self, table: Table, spelling: Spelling) -> pl.DataFrame:
        from shelfcast.tables.workbooks import Worksheet  # fastexcel is slow to import

        sheet = Worksheet(self.path, self.tab, table, spelling)
        return sheet.with_numbers(*self._below_header(sheet.grid, table, spelling))

    def _below_header(
        self, grid: pl.DataFrame, table: Table, spelling: Spelling, too_long: Report | None = None
    ) -> tuple[pl.DataFrame, dict[str, int]]:
        """From every row of the source as text: the table's rows, and where each column is in `grid`.

        `too_long` is told of rows with cells beyond the header. In a workbook those are only notes.
        """
        top = find_header(grid.head(TITLE_ROWS).rows(), table, spelling)[1]
        header = [(name or "").strip() for name in grid.row(top)] if grid.height else []
        if not any(header):
            raise InputError(f"{self} is empty: it needs a header, even with no rows")
        rows = data_rows(grid, top)
        width = max(position for position, name in enumerate(header, 1) if name)
        beyond = [pl.col(column).cast(pl.String).str.contains(r"\S") for column in grid.columns[width:]]
        if too_long and beyond and (long := rows.filter(pl.any_horizontal(beyond))[ROW]).len():
            too_long(
                InputError(
                    f"{self}, row {long[0]}: more cells than the header's {width}{row_list(long)}. "
                    "A value that holds the separator must be in double quotes"
                )
            )
            rows = rows.remove(pl.col(ROW).is_in(long.implode()))
        positions = our_names(header, spelling, str(self))
        named = rows.select(ROW, **{name: grid.columns[at] for name, at in positions.items()})
        return without_total(named, table), positions
