"""Reading one file, or one sheet of a workbook, into a frame of raw cells."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from pathlib import Path

import fastexcel
import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.problems import ROW, shown
from shelfcast.tables.schema import Kind, Table
from shelfcast.tables.spelling import Spelling
from shelfcast.tables.validation import plain_name

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50  # how far down the header may be
_CHUNK_ROWS = 500  # small enough that Python's garbage collector never scans them twice


@dataclass(frozen=True)
class Sheet:
    """Where one table is kept."""

    path: Path
    tab: str | None = None  # in a workbook with a sheet for each table

    def __str__(self) -> str:
        return str(self.path) + (f", sheet {shown(self.tab)}" if self.tab else "")

    def read(self, table: Table, spelling: Spelling) -> tuple[pl.DataFrame, Spelling]:
        """The cells under the header, and the folder's `spelling` as it applies to this kind of file."""
        with _reading(self.path):
            match self.path.suffix.lower():
                case ".parquet":
                    return pl.read_parquet(self.path, glob=False), spelling
                case ".xlsx":
                    return self._read_workbook(table), replace(spelling, point_is_usual=False)
                case _:
                    separator = _separator(self.path, table)
                    rows = self._below_header(_read_csv(self.path, separator), table)
                    return rows, replace(spelling, point_is_usual=separator == ",")

    def _read_workbook(self, table: Table) -> pl.DataFrame:
        book = fastexcel.read_excel(self.path)
        tabs = (
            [self.tab]
            if self.tab
            else [t for t in book.sheet_names if plain_name(t) == plain_name(table.name)]
        )

        def load(tab: str, dtype: fastexcel.DType) -> pl.DataFrame:
            return pl.DataFrame(book.load_sheet(tab, header_row=None, skip_rows=0, dtypes=dtype))

        grids = {tab: load(tab, "string") for tab in tabs or book.sheet_names}
        fits = {tab: _header(grid.head(_TITLE_ROWS).rows(), table)[0] for tab, grid in grids.items()}
        whole = [tab for tab in fits if fits[tab][0] == sum(column.required for column in table.columns)]
        if len(whole) > 1:
            raise InputError(
                f"{self}: sheets {shown(whole[0])} and {shown(whole[1])} could both be the table: "
                f"put all its rows on one sheet, and name that sheet {table.name}"
            )
        tab = max(fits, key=fits.__getitem__)
        rows = self._below_header(grids[tab], table)
        # Read as flags, only numeric cells have a value: that tells the number 1.234 from the text.
        numeric = load(tab, "boolean").select(pl.all().is_not_null())[rows[ROW] - 1]
        header = grids[tab].row(_header(grids[tab].head(_TITLE_ROWS).rows(), table)[1])
        amounts = {plain_name(column.name) for column in table.columns if column.kind is Kind.NUMBER}
        return rows.with_columns(
            _keep_numbers(
                rows[name], numeric.to_series([(cell or "").strip() for cell in header].index(name.strip()))
            )
            for name in rows.columns
            if plain_name(name) in amounts
        )

    def _below_header(self, grid: pl.DataFrame, table: Table) -> pl.DataFrame:
        """`grid` holds every row of the source as text, from its first."""
        top = _header(grid.head(_TITLE_ROWS).rows(), table)[1]
        names = [(name or "").strip() for name in grid.row(top)] if grid.height else []
        if not any(names):
            raise InputError(f"{self} is empty: it needs a header, even with no rows")
        filled = [pl.col(column).str.contains(r"\S").fill_null(False) for column in grid.columns]
        rows = grid.with_row_index(ROW, 1).slice(top + 1).filter(pl.any_horizontal(filled))
        width = max(position for position, name in enumerate(names, 1) if name)
        if (
            self.path.suffix.lower() == ".csv"
            and (long := rows.filter(pl.any_horizontal(False, *filled[width:]))).height
        ):
            raise InputError(
                f"{self}, row {long[ROW][0]}: more cells than the header's {width}. "
                "A value that holds the separator must be in double quotes"
            )
        # Trailing spaces keep a repeated name apart, for `conform` to refuse if it is one of the table's.
        labels = {grid.columns[n]: name + " " * names[:n].count(name) for n, name in enumerate(names) if name}
        return _without_total(rows.select(ROW, *labels).rename(labels), table)


def tabs_of(workbook: Path) -> list[str]:
    with _reading(workbook):
        return fastexcel.read_excel(workbook).sheet_names


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: save it as 'CSV UTF-8' or as .xlsx") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except (fastexcel.FastExcelError, pl.exceptions.PolarsError, csv.Error) as error:
        raise InputError(
            f"{path} is not a readable {path.suffix} file: {str(error).splitlines()[0]}"
        ) from error


def _keep_numbers(cells: pl.Series, numeric: pl.Series) -> pl.Series:
    """Numeric cells as numbers or, among text, with a fourth decimal so that they cannot be thousands."""
    numbers = cells.cast(pl.Float64, strict=False)
    if (cells.is_null() | (numeric & numbers.is_not_null())).all():
        return numbers
    return cells.str.replace(r"(\.\d{3})$", "${1}0").zip_with(numeric, cells)


def _header(rows: Iterable[Sequence[str | None]], table: Table) -> tuple[tuple[int, int, int], int]:
    """How well the likeliest header row fits the table, and its position."""
    fits = []
    for row in rows:
        names = {plain_name(cell) for cell in row if cell} - {""}
        found = [column.required for column in table.columns if plain_name(column.name) in names]
        fits.append((sum(found), len(found), len(names)))
    best = max(fits, default=(0, 0, 0))
    return best, fits.index(best) if fits else 0


def _separator(path: Path, table: Table) -> str:
    with path.open(encoding="utf-8-sig") as file:
        lines = list(islice(file, _TITLE_ROWS))
    if any("\0" in line for line in lines):
        raise UnicodeDecodeError("utf-8", b"\0", 0, 1, "NUL in text")
    return max(_SEPARATORS, key=lambda mark: _header(csv.reader(lines, delimiter=mark), table)[0])


def _read_csv(path: Path, separator: str) -> pl.DataFrame:
    """Python's reader, unlike polars', takes the inch marks in 12" pizza and tells the line of an error."""
    columns: list[list[pl.Series]] = []
    height = 0
    with path.open(encoding="utf-8-sig") as file:
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            while chunk := list(islice(reader, _CHUNK_ROWS)):
                cells = list(zip_longest(*chunk))
                columns += [[_nulls(height)] for _ in cells[len(columns) :]]
                for parts, part in zip_longest(columns, cells):
                    parts.append(pl.Series(part, dtype=pl.String) if part else _nulls(len(chunk)))
                height += len(chunk)
        except csv.Error as error:
            raise InputError(
                f"{path}, line {reader.line_num} or above: a double quote is left open ({error})"
            ) from error
    return pl.DataFrame({f"column_{n}": pl.concat(parts, rechunk=True) for n, parts in enumerate(columns)})


def _nulls(count: int) -> pl.Series:
    return pl.repeat(None, count, dtype=pl.String, eager=True)


def _without_total(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Leave out a last row that is labelled as the total, and lacks something that a real row has."""
    if rows.is_empty():
        return rows
    last = {
        plain_name(name): plain_name(cell or "") for name, cell in rows.drop(ROW).row(-1, named=True).items()
    }
    label = next((cell for cell in last.values() if cell), "")
    incomplete = any(column.required and not last.get(plain_name(column.name)) for column in table.columns)
    return rows.head(-1) if incomplete and label in ("total", "totals", "grandtotal", "sum") else rows
