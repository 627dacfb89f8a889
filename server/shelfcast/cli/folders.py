"""What the commands that take a folder have in common."""

import logging
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from shelfcast.cli.terminal import progress, training_bar
from shelfcast.errors import InputError
from shelfcast.periods import Calendar, Period
from shelfcast.tables.as_of import default_as_of
from shelfcast.tables.folder import read_folder
from shelfcast.tables.schema import FIRST_DAY, LAST_DAY, Tables
from shelfcast.tables.unmatched import input_warnings
from shelfcast.tables.weeks import period_for

if TYPE_CHECKING:
    from shelfcast.forecasting.model import Model

log = logging.getLogger(__name__)


def read_and_warn(folder: Path) -> Tables:
    with progress("Reading"):
        try:
            tables = read_folder(folder)
        except InputError as error:
            if not folder.exists():
                raise
            raise InputError(f"{error}\n`shelfcast check {folder}` lists every problem at once.") from None
        warnings = input_warnings(tables)
    for warning in warnings:
        log.warning("Warning: %s", warning)
    return tables


def as_of_date(given: date) -> date:
    if not FIRST_DAY <= given <= LAST_DAY:
        raise InputError(f"--as-of must be between {FIRST_DAY.year} and {LAST_DAY.year}")
    return given


def calendar_for(tables: Tables, as_of: datetime | None, stated: str | None) -> Calendar:
    period = period_for(tables, Period(stated) if stated else None)
    if as_of:
        return Calendar(as_of_date(as_of.date()), period)
    day = default_as_of(tables, period, date.today())
    log.info("As of %s, the first open day after the last sale.", day)
    if day != date.today():
        log.warning("Warning: that is not today, %s. --as-of sets another date.", date.today())
    return Calendar(day, period)


def warn_if_old(tables: Tables, period: Period) -> None:
    last: date = tables.sales.select("date").max().item()
    if (date.today() - last).days > period.days + 7:
        log.warning("Warning: sales end on %s, but the service forecasts from today. See --as-of.", last)


def train_model(
    tables: Tables,
    calendar: Calendar,
    name: str | None,
    steps: int | None,
    seed: int | None,
    start: Model | None = None,
) -> Model:
    from shelfcast.forecasting.training import train  # only now that the input is good: torch is slow to load

    with training_bar() as advance:
        return train(
            tables, calendar, name=name or "tcn", steps=steps, seed=seed or 0, progress=advance, start=start
        )
