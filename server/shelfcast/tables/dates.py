"""Turning a column of cells, typed or text, into moments on each store's own clock."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta

import polars as pl

from shelfcast.tables.cells import filled_in
from shelfcast.tables.problems import off_the_calendar, refuse
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

_MOMENT = pl.Datetime("us")
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_DAY_AND_CLOCK = (
    r"^(?<day>.+?)(?:[t ,]+(?<hour>[01]?\d|2[0-3]):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d)(?:[.,]\d+)?)?"
    r"\s*(?<half>am|pm)?\s*(?<utc>z|utc|gmt)?(?:(?<sign>[+-])(?<hours>[01]\d):?(?<minutes>[0-5]\d)?)?)?$"
)
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_NOT_A_DATE = "is not a date: write it like 2025-04-30"


def as_moment(
    cells: pl.Series, stores: pl.Series | None, timezones: Mapping[str, str], order: str | None
) -> pl.Series:
    """A timestamp with an offset moves to its store's zone; with none known it keeps its own clock."""
    if cells.dtype.is_temporal():
        refuse(off_the_calendar(cells), _NOT_A_DATE)
    if cells.dtype == pl.Date:
        return cells.cast(_MOMENT)
    if isinstance(cells.dtype, pl.Datetime):
        local = cells.dt.replace_time_zone(None).cast(_MOMENT)
        if cells.dtype.time_zone is None:
            return local
        utc = cells.dt.convert_time_zone("UTC").dt.replace_time_zone(None).cast(_MOMENT)
    else:
        text = (cells.fill_nan(None) if cells.dtype.is_float() else cells).cast(pl.String)
        local, utc = _read_moments(text, order)
    if stores is None or utc.null_count() == len(utc):
        return local
    for zone in set(timezones.values()):
        there = stores.is_in([store for store in timezones if timezones[store] == zone]) & utc.is_not_null()
        moved = utc.dt.replace_time_zone("UTC").dt.convert_time_zone(zone).dt.replace_time_zone(None)
        local = moved.zip_with(there.fill_null(False), local)
    return local


def find_date_order(columns: list[pl.Series], spelling: Spelling) -> str | None:
    """The order of day and month that one of a table's date columns shows, to settle the others."""
    texts = [cells.unique() for cells in columns if cells.dtype == pl.String] if len(columns) > 1 else []
    if texts:
        days = filled_in(pl.concat(texts)).str.extract(_DAY_AND_CLOCK).drop_nulls().unique()
        if len(readings := _readings(days.to_list(), spelling.date_order)) == 1:
            return next(iter(readings))
    return spelling.date_order


def _read_moments(cells: pl.Series, order: str | None) -> tuple[pl.Series, pl.Series]:
    """Each cell's own clock time, and its time in UTC where it has an offset."""
    seen = cells.unique(maintain_order=True).drop_nulls()
    parts = filled_in(seen).str.extract_groups(_DAY_AND_CLOCK).struct.unnest().with_columns(cell=seen)

    def refuse_days(days: list[str], cause: str) -> None:
        if days:
            refuse(cells.is_in(parts.filter(pl.col("day").is_in(days))["cell"].implode()), cause)

    written = parts["day"].drop_nulls().unique(maintain_order=True).to_list()
    readings = list(_readings(written, order).values())
    refuse_days([day for day in written if readings[0][day] is None], _NOT_A_DATE)
    refuse_days(
        [day for day in written if any(other[day] != readings[0][day] for other in readings[1:])],
        "is ambiguous: nothing shows which part is the day. "
        f'Write dates like 2025-04-30, or put date_order = "dmy" or "mdy" in {SETTINGS_FILE}',
    )

    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Int64, strict=False).fill_null(0)

    hour = (
        pl.when(pl.col("half").is_null())
        .then(number("hour"))
        .otherwise(number("hour") % 12 + 12 * (pl.col("half") == "pm"))
    )
    day = pl.col("day").replace_strict(readings[0], default=None, return_dtype=_MOMENT)
    local = day + pl.duration(hours=hour, minutes=number("minute"), seconds=number("second"))
    offset = (60 * number("hours") + number("minutes")) * pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    has_offset = pl.col("utc").is_not_null() | pl.col("sign").is_not_null()
    moments = parts.select(
        "cell", local=local, utc=pl.when(has_offset).then(local - pl.duration(minutes=offset))
    )
    found = cells.to_frame("cell").join(moments, on="cell", how="left", maintain_order="left")
    return found["local"], found["utc"]


def _readings(written: list[str], order: str | None) -> dict[str, dict[str, datetime | None]]:
    """The orders of day, month and year that read the most of these days: one, unless they are ambiguous."""
    orders = ["dmy", "mdy"]
    if order == "ymd" or any(re.fullmatch(r"\d\d-\d\d-\d\d", day) for day in written):
        orders.append("ymd")
    readings = {candidate: {day: _read_day(day, candidate) for day in written} for candidate in orders}
    unread = {candidate: list(reading.values()).count(None) for candidate, reading in readings.items()}
    best = [candidate for candidate in orders if unread[candidate] == min(unread.values())]
    if order is None and all("." in day or re.match(r"\d{4}", day) for day in written):
        order = "dmy"  # 03.04.2025 is 3 April wherever dates are written with points
    return {candidate: readings[candidate] for candidate in best if candidate == order or order not in best}


def _read_day(text: str, order: str) -> datetime | None:
    if re.fullmatch(r"[3-7]\d{4}([.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return _EXCEL_DAY_ZERO + timedelta(seconds=seconds)
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)(\.0)?", text):
        text = "-".join(compact.groups()[:3])
    parts = re.split(r"[-/., ]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", _WEEKDAY.sub("", text)).rstrip("."))
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4 and parts[0].isdigit():
        order = "ymd"
    elif not (parts[0] + parts[1]).isdigit():
        order = "dmy" if parts[0].isdigit() else "mdy"
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    named = [n for n, name in enumerate(_MONTHS.split(), 1) if len(month) >= 3 and name.startswith(month)]
    try:
        full_year = int(year) + (2000 if len(year) == 2 else 0)
        return datetime(full_year, named[0] if named else int(month), int(day))
    except (ValueError, OverflowError):
        return None
