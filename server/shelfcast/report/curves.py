"""The numbers behind each series' charts, in blocks that the page unpacks when one is looked at."""

import zlib

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.cores import on_all_cores
from shelfcast.forecasting.history.sales import past_rows, sales_grids
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.periods import Calendar, Period
from shelfcast.report.page import Packed
from shelfcast.report.shelf import BLOCK, Shelves
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

PAST_PERIODS = 56
MOST_PERIODS_AHEAD = 91
PAST_CURVES = ("sold", "stockout")
FUTURE_CURVES = ("demand", "residual", "risk", "spread", "high", "left", "low")
FINEST_POWER = -3


def past_periods(sales: pl.DataFrame, calendar: Calendar) -> int:
    """As many as the chart shows, or as there are."""
    earliest = sales.select(calendar.index(pl.col("date").min())).item() or 0
    return min(max(-earliest, 1), PAST_PERIODS)


def packed_curves(shelves: Shelves, series: pl.DataFrame, tables: Tables, past: int) -> Packed:
    """For each block of series, the curves of those that are `charted`."""
    charted, ahead = series["charted"].to_numpy(), min(shelves.horizon, MOST_PERIODS_AHEAD)
    history = _history(
        series.select(*SERIES_KEY, "as_of").filter(series["charted"]), tables, shelves.plan.period, past
    )
    before = np.concatenate([[0], charted.cumsum()])
    spread = series["spread"]

    def pack(rows: slice) -> tuple[str, bytes]:
        future = [
            *shelves.figures(rows, ["demand", "residual_stock", "stockout_risk"]),
            spread[rows].to_numpy(),
            *shelves.play(rows).left[::2],
        ]
        curves = [
            *history[:, before[rows.start] : before[rows.stop]],
            *(curve[charted[rows], :ahead] for curve in future),
        ]
        deflate = zlib.compressobj(1, strategy=zlib.Z_RLE)
        parts = [deflate.compress(part) for curve in curves for part in quantised(curve)]
        return f"curves-{rows.start // BLOCK}", b"".join([*parts, deflate.flush()])

    return dict(on_all_cores(pack, [rows for rows in shelves.blocks() if charted[rows].any()]))


def quantised(curve: Floats) -> list[bytes]:
    """(series, periods) as each series' power of ten, and the low and the high bytes of its multiples.

    A series' largest value keeps three digits, and whole numbers up to 65,000 are exact.
    """
    top = np.log10(np.maximum(curve.max(axis=1), 1e-9))
    power = np.maximum(np.clip(np.floor(top) - 2, FINEST_POWER, 0), np.ceil(top - np.log10(65_000)))
    steps = (curve * (10.0**-power)[:, None] + 0.5).astype(np.uint16)
    return [part.astype(np.uint8).tobytes() for part in (power - FINEST_POWER, steps, steps >> 8)]


def _history(series: pl.DataFrame, tables: Tables, period: Period, past: int) -> Floats:
    """PAST_CURVES, each up to its series' own as-of date: (curves, series, past)."""
    history = np.zeros((len(PAST_CURVES), series.height, past), np.float32)
    for as_of in series["as_of"].unique():
        own, calendar = series["as_of"] == as_of, Calendar(as_of, period)
        keys = series.select(SERIES_KEY).filter(own)
        rows = past_rows(tables.sales, calendar).lazy().filter(pl.col("date") >= calendar.start(-past))
        if keys.height < tables.stock.height:  # so that the others' rows are never copied
            rows = rows.join(keys.lazy(), on=SERIES_KEY, how="semi")
        history[:, own.to_numpy()] = sales_grids(rows.collect(), keys, Timeline(calendar, past, past))[:2]
    return history
