"""The dates that may move demand: events, holidays, the days around them, and paydays."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

import numpy as np
import polars as pl
from dateutil.easter import easter

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.tables.schema import Tables

DAYS_AROUND = (0, -1, 1, -2, -3, 2)
WEEKS_AROUND = (0, -7, 7)
# Feasts that move through the year or the week. A shop that ignores them learns no effect.
DAYS_FROM_EASTER = (-47, *range(-6, 3), *range(38, 43), *range(48, 51))
DAYS_FROM_CHRISTMAS = tuple(range(-7, 10))
DAYS_FROM_BLACK_FRIDAY = tuple(range(-3, 4))

_SCHEMA = pl.Schema({"date": pl.Date, "store": pl.String, "event": pl.String})


@dataclass(frozen=True)
class Occasion:
    columns: Ints  # the periods in which some store has it, in order
    stores: Flags  # (stores, columns)
    monthly: bool  # a day of the month, which seldom matters


@dataclass(frozen=True)
class Occasions:
    recurring: list[Occasion]  # the commonest first, so that a rare one explains only what is left
    event: Floats  # (stores, periods): 1 with an event or a public holiday


def lay_out_occasions(tables: Tables, groups: Groups, timeline: Timeline) -> Occasions:
    dates = timeline.dates()
    years = range(timeline.first_day.year - 1, dates[-1].year + 2)
    named = pl.concat([tables.events, _public_holidays(tables.stores, years)])
    named = groups.per_store(named).select("row", "date", "event").unique()
    offsets = pl.DataFrame({"offset": DAYS_AROUND if timeline.daily else WEEKS_AROUND})
    near = named.join(offsets, how="cross").with_columns(pl.col("date") + pl.duration(days="offset"))
    # Within an event of several days, no day is its eve.
    near = near.sort(pl.col("offset").abs(), "offset").unique(["row", "date", "event"], keep="first")
    everywhere = groups.per_store(feast_days(years, timeline.daily)).with_columns(offset=0)
    monthly = groups.per_store(_month_days(dates, timeline)).with_columns(offset=0)
    parts = (
        near,
        near.with_columns(event=pl.lit("")),
        everywhere,
        monthly,
    )  # "": any event, for one never seen
    cells = pl.concat(
        part.select(
            "row", "event", pl.col("offset").cast(pl.Int64), column=timeline.column(pl.col("date")), part=n
        )
        for n, part in enumerate(parts)
    ).filter(pl.col("column").is_between(0, timeline.length - 1))

    event = np.zeros((groups.stores.height, timeline.length), np.float32)
    row, column = cells.filter(part=0, offset=0).select("row", "column")
    event[row, column] = 1

    seen = pl.col("column").filter(pl.col("column") < timeline.past).n_unique()
    keys = (
        cells.group_by("part", "event", "offset").agg("row", "column", seen=seen).filter(pl.col("seen") > 0)
    )
    keys = keys.sort(pl.col("part") == 3, -pl.col("seen").cast(pl.Int64), "part", "event", "offset")
    recurring = []
    for rows, periods, part in zip(keys["row"], keys["column"], keys["part"], strict=True):
        columns, place = np.unique(periods.to_numpy(), return_inverse=True)
        stores = np.zeros((groups.stores.height, len(columns)), bool)
        stores[rows.to_numpy(), place] = True
        recurring.append(Occasion(columns, stores, part == 3))
    return Occasions(recurring, event)


def _public_holidays(stores: pl.DataFrame, years: range) -> pl.DataFrame:
    rows = [
        (day, country, name)
        for country in stores["country"].drop_nulls().unique()
        for day, name in _holidays_in(country, years)
    ]
    by_country = pl.DataFrame(rows, {"date": pl.Date, "country": pl.String, "event": pl.String}, orient="row")
    return by_country.join(stores, on="country").select(_SCHEMA.names())


@lru_cache(256)
def _holidays_in(country: str, years: range) -> list[tuple[date, str]]:
    import holidays  # slow to load, and many shops name no country

    return list(holidays.country_holidays(country, years=years).items())


def feast_days(years: range, daily: bool) -> pl.DataFrame:
    """Rows like those of `events`. A week's feast on a fixed date is left to the yearly season."""
    rows = []
    for year in years:
        black_friday = date(year, 11, 23) + timedelta((4 - date(year, 11, 23).weekday()) % 7)
        for name, day, offsets in (
            ("easter", easter(year), DAYS_FROM_EASTER if daily else (-7, -1, 1)),
            ("christmas", date(year, 12, 25), DAYS_FROM_CHRISTMAS if daily else ()),
            ("black friday", black_friday, DAYS_FROM_BLACK_FRIDAY if daily else ()),
        ):
            rows += [(day + timedelta(offset), None, f"{name} {offset}") for offset in offsets]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _month_days(dates: pl.Series, timeline: Timeline) -> pl.DataFrame:
    day = pl.when(pl.col("date") == pl.col("date").dt.month_end()).then(31).otherwise(pl.col("date").dt.day())
    days = dates.to_frame().select("date", store=None, event=day).cast(_SCHEMA)
    return days if timeline.daily else days.clear()
