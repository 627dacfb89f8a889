"""The `check` command."""

from datetime import date
from typing import TYPE_CHECKING

from shelfcast.cli.options import AsOf, Folder, PeriodName
from shelfcast.cli.terminal import counted, progress
from shelfcast.errors import InputError

if TYPE_CHECKING:
    from shelfcast.tables.folder import Reading


def check(folder: Folder, as_of: AsOf = None, period: PeriodName = None) -> None:
    """List every problem in a folder's tables at once, and what a plan would leave out."""
    from shelfcast.cli.folders import calendar_for
    from shelfcast.tables.folder import inspect_folder
    from shelfcast.tables.unmatched import input_warnings

    problems: list[InputError] = []
    warnings: list[str] = []
    with progress("Reading"):
        reading = inspect_folder(folder, problems.append, warnings.append)
        warnings += input_warnings(reading.tables)
    if not problems:  # with rows missing, the dates would mislead
        try:
            calendar_for(reading.tables, as_of, period)
        except InputError as error:
            problems.append(error)
    if "suppliers" not in reading.sheets:
        warnings.append("there is no table suppliers, so a plan has forecasts but no orders")
    _show_tables(reading)
    for warning in warnings:
        print(f"Warning: {warning}")
    if problems:
        listed = "".join(f"\n- {problem}" for problem in problems)
        raise InputError(f"{folder} has {counted(len(problems), 'problem')}:{listed}")
    print(f"No problems, and {counted(len(warnings), 'warning')}. Next: shelfcast plan {folder} --out plan")


def _show_tables(reading: Reading) -> None:
    """What was understood: the range of dates shows at a glance whether they were read rightly."""
    for name, sheet in reading.sheets.items():
        rows = getattr(reading.tables, name)
        days: list[date] = [
            day
            for column in ("date", "due", "start", "end")
            if column in rows and rows[column].count()
            for day in (rows[column].min(), rows[column].max())
        ]
        span = f"{min(days)} to {max(days)}" if days else ""
        size = "unreadable" if name in reading.unreadable else counted(rows.height, "row")
        print(f"{name:<18}{size:>16}  {span:<26}{sheet}")
