"""A sheet of an Excel workbook as a grid of text."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import fastexcel
import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.cells import UNCALCULATED
from shelfcast.tables.headers import TITLE_ROWS, find_header
from shelfcast.tables.problems import ROW, shown
from shelfcast.tables.schema import Kind, Table
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling
from shelfcast.tables.validation import plain_name

_MOST_DIGITS = 15  # that Excel keeps of a number
_FAILED = pl.Schema({"row": pl.Int64(), "at": pl.Int64(), "text": pl.String()})
_CELL = rb'<c r="([A-Z]+)(\d+)"([^>/]*)>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>|(?=<v>#))(?:<v>([^<]*))?'


def tabs_of(path: Path) -> list[str]:
    with _reading(path):
        return fastexcel.read_excel(path).sheet_names


class Worksheet:
    """The sheet `tab`, or else the one that is named after the table or has its header."""

    def __init__(self, path: Path, tab: str | None, table: Table, spelling: Spelling) -> None:
        self._path, self._table = path, table
        with _reading(path):
            self._book = fastexcel.read_excel(path)
            tabs = self._book.sheet_names
            named = [tab] if tab else [each for each in tabs if plain_name(each) == plain_name(table.name)]
            grids = {each: self._grid(each) for each in named or tabs}
        fits = {each: find_header(grids[each].head(TITLE_ROWS).rows(), table, spelling)[0] for each in grids}
        self._tab = max(fits, key=fits.__getitem__)
        needed = sum(column.required for column in table.columns) - bool(spelling.only_store)
        whole = [each for each in fits if fits[each][0] >= max(needed, 1)]
        if len(whole) > 1:
            raise InputError(
                f"{path}: sheets {shown(whole[0])} and {shown(whole[1])} could both be the table: "
                f"put all its rows on one sheet and name that {table.name}, "
                f'or put {table.name}.sheet = "its name" in {SETTINGS_FILE}'
            )
        self.grid = grids[self._tab]

    def with_numbers(self, rows: pl.DataFrame, positions: dict[str, int]) -> pl.DataFrame:
        """`rows` of the grid, in which a numeric cell cannot be taken for text that looks like it."""
        with _reading(self._path):
            # Read as flags, only numeric cells have a value: that tells the number 1.234 from the text.
            flags = pl.DataFrame(self._load(self._tab, "boolean"))
        numeric = flags.vstack(flags.clear(self.grid.height - flags.height))[rows[ROW] - 1]
        numeric = numeric.select(pl.all().is_not_null())
        kinds = {plain_name(column.name): column.kind for column in self._table.columns}
        keepers = {Kind.NUMBER: _keep_numbers, Kind.TEXT: _show_lost_digits}
        return rows.with_columns(
            keepers[kind](rows[name], numeric.to_series(position))
            for name, position in positions.items()
            if (kind := kinds.get(plain_name(name))) in keepers
        )

    def _load(self, tab: str, dtype: fastexcel.DType) -> fastexcel.ExcelSheet:
        return self._book.load_sheet(tab, header_row=None, skip_rows=0, dtypes=dtype)

    def _grid(self, tab: str) -> pl.DataFrame:
        sheet = self._load(tab, "string")
        grid = pl.DataFrame(sheet)
        names = {column.absolute_index: column.name for column in sheet.selected_columns}
        failed = pl.DataFrame(list(_failed_formulas(self._path, tab)), _FAILED, orient="row")
        # Cells with no value do not count towards the sheet's size.
        failed = failed.filter(pl.col("at").is_in(list(names)))
        if failed.height:
            grid = grid.vstack(grid.clear(max(failed["row"][-1] + 1 - grid.height, 0)))
        return grid.with_columns(
            grid[names[at]].scatter(cells["row"], cells["text"]) for (at,), cells in failed.group_by("at")
        )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (fastexcel.FastExcelError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise InputError(f"{path} is not a readable .xlsx file: {str(error).splitlines()[0]}") from error


def _failed_formulas(path: Path, tab: str) -> Iterator[tuple[int, int, str]]:
    """The row, column and text of each formula with no result, which fastexcel gives as empty or as 0.

    A program that writes formulas leaves no value, or a 0 and a note for Excel to calculate on loading.
    """
    with zipfile.ZipFile(path) as archive:
        book, links = (
            ElementTree.fromstring(archive.read(f"xl/{name}"))
            for name in ("workbook.xml", "_rels/workbook.xml.rels")
        )
        sheet = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == tab)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    if b't="e"' not in xml and b"</f>" not in xml:
        return
    stand_ins = [b"", b"0"] if book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None else [b""]
    for letters, row, kind, value in re.findall(_CELL, xml):
        failed = b't="e"' in kind
        if failed or (value in stand_ins and not re.search(rb't="(str|b)"', kind)):
            column = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
            yield int(row) - 1, column - 1, value.decode() if failed else UNCALCULATED


def _keep_numbers(cells: pl.Series, numeric: pl.Series) -> pl.Series:
    """Numeric cells as numbers or, among text, as 1234e-3, which says nothing about that text's marks."""
    numbers = cells.cast(pl.Float64, strict=False)
    if (cells.is_null() | (numeric & numbers.is_not_null())).all():
        return numbers
    decimals = cells.str.extract(r"^-?\d+\.(\d+)$").str.len_bytes().cast(pl.String)
    unmarked = cells.str.replace(".", "", literal=True) + "e-" + decimals
    return unmarked.zip_with(numeric & unmarked.is_not_null(), cells)


def _show_lost_digits(cells: pl.Series, numeric: pl.Series) -> pl.Series:
    """An id that is too long for a numeric cell, as Excel shows it: 4.00638E+17."""
    at = (numeric & cells.str.contains(rf"^\d{{{_MOST_DIGITS + 1}}}")).arg_true()
    return cells.clone().scatter(at, [f"{float(cell):.5E}" for cell in cells[at]]) if len(at) else cells
