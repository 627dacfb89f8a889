"""Weather and footfall, as departures from what each store has lately seen. Unknown is zero."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.spans import by_period
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import delayed, ratio, trailing

WEATHER = {
    "temperature": pl.col("temperature") / 5,
    "precipitation": pl.col("precipitation").log1p(),
    "good_weather": pl.col("good_weather") * 2,
}


@dataclass(frozen=True)
class Conditions:
    weather: Floats  # (WEATHER, stores, periods)
    weather_known: Floats  # (stores, periods): the share of days with any weather
    footfall: Floats  # (stores, periods)


def lay_out_conditions(store_days: pl.DataFrame, groups: Groups, timeline: Timeline) -> Conditions:
    days = timeline.length * timeline.days
    rows = groups.per_store(store_days).with_columns(day=timeline.day(pl.col("date")))
    rows = rows.filter(pl.col("day").is_between(0, days - 1))

    def departures(value: pl.Expr, span: int, stride: int) -> Floats:
        row, day, values = rows.select("row", "day", value.alias("value")).drop_nulls()
        grid, known = np.zeros((2, groups.stores.height, days), np.float32)
        grid[row, day], known[row, day] = values, 1
        total, count = (delayed(trailing(part, span, stride), stride) for part in (grid, known))
        return by_period(((grid - ratio(total, count)) * known * (count > 0)).clip(-3, 3), timeline)

    known = np.zeros((groups.stores.height, days), np.float32)
    row, day = rows.filter(pl.any_horizontal(pl.col(*WEATHER).is_not_null())).select("row", "day")
    known[row, day] = 1
    # Nobody knows footfall ahead, and today's count is only part of a day.
    was_open = (pl.col("date") < timeline.calendar.as_of) & pl.col("closed").ne_missing(True)
    counted = was_open & (pl.col("footfall") > 0)
    return Conditions(
        weather=np.stack([departures(value, 21, 1) for value in WEATHER.values()]),
        weather_known=by_period(known, timeline),
        footfall=departures(pl.when(counted).then(pl.col("footfall").log()), 8, 7),
    )
