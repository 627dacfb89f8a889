"""A folder of files, one for each table, or a workbook with a sheet for each."""

import logging
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.ignored import ignored_columns
from shelfcast.tables.links import check_lanes, check_supply
from shelfcast.tables.locations import locate
from shelfcast.tables.problems import Report, shown, stop
from shelfcast.tables.schema import REQUIRED_TABLES, TABLES, Tables
from shelfcast.tables.series import SERIES_KEY, series_of
from shelfcast.tables.sheets import Sheet
from shelfcast.tables.spelling import read_spellings
from shelfcast.tables.validation import assemble, conform, stores_first, timezones_of

log = logging.getLogger(__name__)

_FIRST_LOOK = 1000  # rows of sales, among which one nearly always matches


@dataclass(frozen=True)
class Reading:
    tables: Tables  # valid only if no problem was reported
    sheets: Mapping[str, Sheet]
    unreadable: Set[str]  # the tables of those that gave no rows at all


def read_folder(path: Path) -> Tables:
    """The first problem is raised. Files, sheets and columns that are not read are logged."""
    return inspect_folder(path, stop, lambda warning: log.warning("Warning: %s", warning)).tables


def inspect_folder(path: Path, report: Report, warn: Callable[[str], None]) -> Reading:
    """Read all that can be read. Only a folder or settings that cannot be read at all are raised."""
    spellings = read_spellings(path.parent if path.is_file() else path)
    found = locate(path, spellings, report)
    for warning in found.warnings:
        warn(warning)
    frames: dict[str, pl.DataFrame] = {}
    for name in stores_first(found.sheets):
        source, zones = str(found.sheets[name]), timezones_of(frames.get("stores"))
        with _reported(report):
            raw, spelling = found.sheets[name].read(TABLES[name], spellings[name], report)
            for warning in ignored_columns(TABLES[name], raw.columns, source):
                warn(warning)
            frames[name] = conform(
                name, raw, source=source, timezones=zones, spelling=spelling, report=report
            )
            if raw.is_empty() and name in REQUIRED_TABLES:
                raise InputError(f"{source} has no rows")
            del raw  # before the next table is loaded
    tables = assemble(frames)
    checks: tuple[Callable[[], None], ...] = (
        lambda: _check_ids(tables, found.sheets),
        lambda: check_lanes(tables, str(found.sheets.get("lanes"))),
        lambda: check_supply(tables, str(found.sheets.get("suppliers"))),
    )
    for check in checks if tables.stock.height else ():
        with _reported(report):
            check()
    return Reading(tables, found.sheets, found.sheets.keys() - frames.keys())


@contextmanager
def _reported(report: Report) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        report(error)


def _check_ids(tables: Tables, sheets: Mapping[str, Sheet]) -> None:
    sales, stock = tables.sales, tables.stock
    if sales.height and not any(series_of(rows, stock).count() for rows in (sales.head(_FIRST_LOOK), sales)):
        raise InputError(
            f"no row of {sheets['sales']} has the store and sku of a row of {sheets['stock']}: the first has "
            f"{_ids(sales)}, the second {_ids(stock)}. Ids must match exactly, leading zeros and capitals too"
        )


def _ids(rows: pl.DataFrame) -> str:
    store, sku = rows.select(SERIES_KEY).row(0)
    return f"store {shown(store)}, sku {shown(sku)}"
