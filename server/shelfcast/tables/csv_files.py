"""A CSV file as a grid of text."""

import codecs
import csv
import io
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.headers import TITLE_ROWS, find_header
from shelfcast.tables.schema import Table
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

_SEPARATORS = ",;\t|"


def read_csv(path: Path, table: Table, spelling: Spelling) -> tuple[pl.DataFrame, str]:
    """Every row of the file, from its first, and the separator under which it has the table's header."""
    data = path.read_bytes()
    try:
        data = data.decode(spelling.encoding).encode() if spelling.encoding else data
        data = data.removeprefix(codecs.BOM_UTF8)
        lines = list(islice(_lines(data), TITLE_ROWS))
        if lines and "\0" in lines[0]:
            raise UnicodeError("it holds NUL characters")
        heads = {mark: list(csv.reader(lines, delimiter=mark, skipinitialspace=True)) for mark in _SEPARATORS}
        separator = max(heads, key=lambda mark: find_header(heads[mark], table, spelling)[0])
        if _is_standard(data, separator):
            with suppress(pl.exceptions.ComputeError):  # a row that is longer than the first ones
                return _grid(data, separator, max(map(len, heads[separator]), default=0)), separator
        data, width = _made_standard(data, separator, path)
        return _grid(data, separator, width), separator
    except UnicodeError as error:
        raise InputError(
            f"{path} is not {spelling.encoding or 'UTF-8'} text. Save it as 'CSV UTF-8' or as .xlsx, "
            f'or name its encoding in {SETTINGS_FILE}: encoding = "cp1252" for Windows in Western '
            'languages, or "utf-16" for Excel\'s Unicode text'
        ) from error


def _grid(data: bytes, separator: str, width: int) -> pl.DataFrame:
    """Categories take a quarter of the memory of strings."""
    schema = {f"column_{n}": pl.Categorical(pl.Categories.random()) for n in range(width)}
    if not schema:
        return pl.DataFrame()
    return pl.read_csv(
        data,
        has_header=False,
        separator=separator,
        schema=schema,
        missing_columns="insert",
        truncate_ragged_lines=False,
    )


def _is_standard(data: bytes, separator: str) -> bool:
    """Whether lines end in a line feed, and quotes enclose whole cells. polars reads nothing else."""
    if b"\r" in data and re.search(rb"\r(?!\n)", data):
        return False
    quoted = rf'(?<![^{separator}\n])"[^"]*+(?:""[^"]*+)*+"(?![^{separator}\r\n])'
    return b'"' not in data or bool(re.fullmatch(rf'(?:[^"]*+{quoted})*+[^"]*+'.encode(), data))


def _made_standard(data: bytes, separator: str, path: Path) -> tuple[bytes, int]:
    """The same rows, with the usual line ends and with 12" pizza in quotes; and the width of the longest."""
    reader = csv.reader(_lines(data), delimiter=separator, skipinitialspace=True, strict=True)
    text, width = io.TextIOWrapper(result := io.BytesIO(), "utf-8", newline=""), 0
    writer = csv.writer(text, delimiter=separator)
    try:
        for row in reader:
            writer.writerow(row)
            width = max(width, len(row))
    except csv.Error as error:
        raise InputError(
            f"{path}, line {reader.line_num} or above: a double quote is left open, "
            f"or has text after it ({error})"
        ) from error
    text.flush()
    return result.getvalue(), width


def _lines(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8")
