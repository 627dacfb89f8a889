"""A folder of files, one for each table."""

import logging
from pathlib import Path

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.ignored import ignored_columns
from shelfcast.tables.links import check_lanes, check_supply
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import REQUIRED_TABLES, TABLES, Tables
from shelfcast.tables.series import SERIES_KEY
from shelfcast.tables.sheets import Sheet, tabs_of
from shelfcast.tables.spelling import read_spelling
from shelfcast.tables.validation import assemble, conform, plain_name, stores_first, timezones_of

log = logging.getLogger(__name__)

_FORMATS = (".csv", ".xlsx", ".parquet")
_OTHER_FORMATS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".tsv", ".json")
_TABLE_NAMED = {plain_name(name): name for name in TABLES}


def read_folder(path: Path) -> Tables:
    sheets = find_sheets(path)
    if missing := [name for name in REQUIRED_TABLES if name not in sheets]:
        files = ", ".join(file.name for file in _files(path)[:30]) or "no files"
        raise InputError(f"{path} has no {missing[0]}.csv, .xlsx or .parquet. It holds {files}")
    folder_spelling = read_spelling(path)
    frames: dict[str, pl.DataFrame] = {}
    for name in stores_first(sheets):
        raw, spelling = sheets[name].read(TABLES[name], folder_spelling)
        zones = timezones_of(frames.get("stores"))
        frames[name] = conform(name, raw, source=str(sheets[name]), timezones=zones, spelling=spelling)
        for warning in ignored_columns(TABLES[name], raw.columns, str(sheets[name])):
            log.warning("Warning: %s", warning)
    for name in REQUIRED_TABLES:
        if frames[name].is_empty():
            raise InputError(f"{sheets[name]} has no rows")
    sales, stock = (frames[name].select(SERIES_KEY) for name in REQUIRED_TABLES)
    if stock.join(sales, on=SERIES_KEY, how="semi").is_empty():
        raise InputError(
            f"no row of {sheets['sales']} has the store and sku of a row of {sheets['stock']}: the first has "
            f"{_ids(sales)}, the second {_ids(stock)}. Ids must match exactly, leading zeros and capitals too"
        )
    tables = assemble(frames)
    check_lanes(tables, str(sheets.get("lanes")))
    check_supply(tables, str(sheets.get("suppliers")))
    return tables


def find_sheets(folder: Path) -> dict[str, Sheet]:
    """Where each table is: in a file named after it, or on a sheet so named in another workbook."""
    found: dict[str, Sheet] = {}
    files = _files(folder)
    for file in files:
        suffix = file.suffix.lower()
        sheets = {file.stem: Sheet(file)} if suffix in _FORMATS else {}
        if suffix == ".xlsx" and plain_name(file.stem) not in _TABLE_NAMED:
            sheets = {tab: Sheet(file, tab) for tab in tabs_of(file)}
        for title, sheet in sheets.items():
            name = _TABLE_NAMED.get(plain_name(title))
            if name and found.setdefault(name, sheet) != sheet:
                raise InputError(f"{found[name]} and {sheet} both hold the table {name}: keep one")
    for file in files:
        name = _TABLE_NAMED.get(plain_name(file.stem))
        if name and name not in found and file.suffix.lower() in _OTHER_FORMATS:
            raise InputError(f"{file}: save it as .csv, .xlsx or .parquet")
    return found


def unread_files(folder: Path) -> list[Path]:
    """Files of data that are named after no table, such as a misspelt open_order.csv."""
    read = {sheet.path for sheet in find_sheets(folder).values()}
    return [file for file in _files(folder) if file.suffix.lower() in _FORMATS and file not in read]


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(file for file in folder.iterdir() if not file.name.startswith((".", "~$")))
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from error


def _ids(series: pl.DataFrame) -> str:
    store, sku = series.row(0)
    return f"store {shown(store)}, sku {shown(sku)}"
