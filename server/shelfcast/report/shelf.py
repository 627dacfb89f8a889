"""Each series' stock with and without today's proposal, played from the forecast's five quantiles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.planning.outputs import QUANTILE_COLUMNS
from shelfcast.planning.plan import Plan
from shelfcast.planning.position import CONFIRMED
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

BLOCK = 2_000  # series that are worked on, and later unpacked by the page, together
NEVER = -1
_MEDIAN = 2
_WEIGHTS = np.array([0.15, 0.225, 0.25, 0.225, 0.15])  # exact for normal demand and stock at its mean
_SLACK = 1e-3  # the quantiles are rounded


def moves_of(plan: Plan, tables: Tables, series: pl.DataFrame) -> pl.DataFrame:
    """All that comes or goes: series, day, quantity, kind, party, order_id, and the `line` of the proposal.

    What leaves for another store is negative, and goes today.
    """
    ordered = tables.open_orders.lazy().filter(pl.col("quantity") > 0)
    transfers = plan.transfers.lazy().with_row_index("line").rename({"to_store": "store"})
    orders = plan.orders.lazy().with_row_index("line")

    def rows(source: pl.LazyFrame, kind: pl.Expr, party: pl.Expr, *more: str) -> pl.LazyFrame:
        ids = pl.col(SERIES_KEY).cast(pl.String)
        return source.select(ids, "quantity", "due", *more, kind=kind, party=party.cast(pl.String))

    def leaving(source: pl.LazyFrame) -> pl.LazyFrame:
        return source.with_columns(
            -pl.col("quantity"), store="from_store", to="store", due=pl.lit(None, pl.Date)
        )

    parts = [
        rows(ordered, pl.col("status"), pl.coalesce("from_store", "supplier"), "order_id"),
        rows(leaving(ordered.filter(~CONFIRMED)), pl.lit("promised"), pl.col("to"), "order_id"),
        rows(orders, pl.lit("order"), pl.col("supplier"), "line"),
        rows(transfers, pl.lit("receive"), pl.col("from_store"), "line"),
        rows(leaving(transfers), pl.lit("send"), pl.col("to"), "line"),
    ]
    day = (pl.col("due") - pl.col("as_of")).dt.total_days().fill_null(0)
    kind = pl.when(day < 0).then(pl.lit("overdue")).otherwise("kind").alias("kind")
    return (
        pl.concat(parts, how="diagonal")
        .join(series.lazy().select(*SERIES_KEY, "series", "as_of"), on=SERIES_KEY)
        .select("series", day.alias("day"), "quantity", kind, "party", "order_id", "line")
        .sort(pl.all())
        .collect()
    )


@dataclass(frozen=True)
class Played:
    """The first axis of `lost` and `runs_out` is: with confirmed orders alone, and with the proposal too."""

    lost: Floats  # (2, series): the demand expected to go unmet before the day `until`
    runs_out: Ints  # (2, series): the first day on which the median demand goes unmet, or NEVER
    left: Floats  # (quantiles of demand, series, periods): the stock with the proposal


class Shelves:
    def __init__(self, plan: Plan, series: pl.DataFrame, moves: pl.DataFrame) -> None:
        self.plan, self.count = plan, series.height
        self.horizon = plan.forecast.height // self.count
        start = series.select("stock", "elapsed", "supplies", "until").cast(pl.Float64)
        self._start = np.array(start.to_numpy(), order="C")
        moves = moves.filter(pl.col("day") >= 0)
        self._first = np.searchsorted(moves["series"].to_numpy(), np.arange(self.count + 1))
        self._moves = (
            np.array(moves["day"], np.int64),
            np.array(moves["quantity"], np.float64),
            np.array(moves["kind"] == "confirmed", bool),
        )

    def blocks(self) -> Iterator[slice]:
        return (slice(first, min(first + BLOCK, self.count)) for first in range(0, self.count, BLOCK))

    def figures(self, rows: slice, columns: Sequence[str]) -> Floats:
        """Those of the forecast table: (columns, series, periods)."""
        part = self.plan.forecast[rows.start * self.horizon : rows.stop * self.horizon]
        figures = np.array([part[column].to_numpy() for column in columns], np.float64)
        return figures.reshape(len(columns), -1, self.horizon)

    def play(self, rows: slice) -> Played:
        totals = self.figures(rows, list(QUANTILE_COLUMNS))
        first = self._first[rows.start : rows.stop + 1]
        return Played(*_play(totals, self._start[rows], first, *self._moves, self.plan.period.days))


@compiled
def _play(
    totals: Floats, start: Floats, first: Ints, due: Ints, units: Floats, confirmed: Flags, period_days: int
) -> tuple[Floats, Ints, Floats]:
    """Demand is even within a period, but a warehouse's leaves on the first day."""
    levels, series, periods = totals.shape
    lost, runs_out, left = np.zeros((2, series)), np.full((2, series), NEVER), np.empty_like(totals)
    for s in range(series):
        stock, elapsed, at_once, until = start[s, 0], start[s, 1], start[s, 2], start[s, 3]
        for level in range(levels):
            gone = 0.0 if at_once else totals[level, s, 0] * elapsed / period_days
            for proposed in range(2):
                supply, unmet, unmet_in_time, before, move = stock, 0.0, 0.0, 0.0, first[s]
                for period in range(periods):
                    total = totals[level, s, period]
                    for weekday in range(period_days):
                        day = period * period_days + weekday
                        while move < first[s + 1] and due[move] == day:
                            supply += units[move] if proposed or confirmed[move] else 0.0
                            move += 1
                        to_come = 0.0 if at_once else (total - before) * (period_days - 1 - weekday)
                        unmet = max(unmet, total - to_come / period_days - gone - max(supply, 0.0))
                        if day < until:
                            unmet_in_time = unmet
                        if level == _MEDIAN and unmet > _SLACK and runs_out[proposed, s] == NEVER:
                            runs_out[proposed, s] = day
                    left[level, s, period] = max(supply + unmet + gone - total, 0.0)
                    before = total
                lost[proposed, s] += _WEIGHTS[level] * unmet_in_time
    return lost, runs_out, left
