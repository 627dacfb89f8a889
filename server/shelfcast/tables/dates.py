"""Turning a column of cells, typed or text, into moments on each store's own clock."""

import re
from collections.abc import Mapping

import polars as pl

from shelfcast.tables.cells import filled_in
from shelfcast.tables.days import readings_of
from shelfcast.tables.distinct import is_text
from shelfcast.tables.problems import off_the_calendar, refuse
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

_MOMENT = pl.Datetime("us")
_ISO = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}"
_ISO_FORMS = {"$": "%F", " [0-9:]{6}[0-5][0-9]$": "%F %T", "T[0-9:]{6}[0-5][0-9]$": "%FT%T"}
_DAY_AND_CLOCK = (
    r"^(?<day>.+?)(?:[t ,]+(?<hour>[01]?\d|2[0-3]):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d)(?:[.,]\d+)?)?"
    r"\s*(?<half>am|pm)?\s*(?<utc>z|utc|gmt)?(?:(?<sign>[+-])(?<hours>[01]\d):?(?<minutes>[0-5]\d)?)?)?$"
)
_NOT_A_DATE = "is not a date: write it like 2025-04-30"


def read_moments(cells: pl.Series, order: str | None) -> tuple[pl.Series, pl.Series | None]:
    """Each cell's own clock time, and its time in UTC if any cell has an offset."""
    if cells.dtype not in (pl.Date, pl.Datetime):
        text = (cells.fill_nan(None) if cells.dtype.is_float() else cells).cast(pl.String)
        return (moments, None) if (moments := _in_iso(text)) is not None else _read_text(text, order)
    refuse(off_the_calendar(cells), _NOT_A_DATE)
    if not isinstance(cells.dtype, pl.Datetime) or cells.dtype.time_zone is None:
        return cells, None
    local, utc = (each.dt.replace_time_zone(None) for each in (cells, cells.dt.convert_time_zone("UTC")))
    return local, utc


def on_own_clock(
    local: pl.Series, utc: pl.Series, stores: pl.Series, timezones: Mapping[str, str]
) -> pl.Series:
    """A timestamp with an offset moves to its store's zone; with none known it keeps its own clock."""
    for zone in set(timezones.values()):
        there = stores.is_in([store for store in timezones if timezones[store] == zone]) & utc.is_not_null()
        at = there.arg_true()
        moved = utc[at].dt.replace_time_zone("UTC").dt.convert_time_zone(zone).dt.replace_time_zone(None)
        local = local.clone().scatter(at, moved)
    return local


def find_date_order(columns: list[pl.Series], spelling: Spelling) -> str | None:
    """The order of day and month that one of a table's date columns shows, to settle the others."""
    texts = [cells for cells in columns if is_text(cells)]
    if len(texts) > 1 and not (text := pl.concat(texts)).str.contains(_ISO).all():
        days = filled_in(text).str.extract(_DAY_AND_CLOCK).drop_nulls().unique()
        if len(readings := readings_of(days.to_list(), spelling.date_order)) == 1:
            return next(iter(readings))
    return spelling.date_order


def _in_iso(text: pl.Series) -> pl.Series | None:
    """The moments, if all are written in one of the forms that programs write: those are quick to read."""
    for ending, form in _ISO_FORMS.items():
        if text.str.contains(_ISO + ending).all():
            moments = text.str.to_datetime(form, time_unit="us", strict=False, cache=False)
            return moments if moments.null_count() == text.null_count() else None
    return None


def _read_text(cells: pl.Series, order: str | None) -> tuple[pl.Series, pl.Series | None]:
    parts = filled_in(cells).str.extract_groups(_DAY_AND_CLOCK).struct.unnest()

    def refuse_days(days: list[str], cause: str) -> None:
        if days:
            refuse(parts["day"].is_in(days), cause)

    written = parts["day"].drop_nulls().unique().to_list()
    refuse(parts["day"].is_null() & filled_in(cells).is_not_null(), _NOT_A_DATE)
    readings = list(readings_of(written, order).values())
    refuse_days([day for day in written if readings[0][day] is None], _NOT_A_DATE)
    refuse_days(
        [day for day in written if any(other[day] != readings[0][day] for other in readings[1:])],
        "is ambiguous: nothing shows which part is the day. "
        f'Write dates like 2025-04-30, or put date_order = "dmy" or "mdy" in {SETTINGS_FILE}',
    )
    left = [day for day in written if re.fullmatch(r"\d\d?/\d\d?/\d+", day)]
    turned = [day for day in written if re.match(_ISO, day)]
    day_of = {day: moment.day for day, moment in readings[0].items() if moment}
    if len(turned) > 1 and all(day_of[day] <= 12 for day in turned) and all(day_of[day] > 12 for day in left):
        refuse_days(
            left,
            "was left as text among dates whose days are all 12 or less, so a spreadsheet may have swapped "
            "their days and months: use the export as it came, or write all the dates one way",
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
    moments = parts.select(local=local, utc=pl.when(has_offset).then(local - pl.duration(minutes=offset)))
    return moments["local"], moments["utc"] if moments["utc"].count() else None
