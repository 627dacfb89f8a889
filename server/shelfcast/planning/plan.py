"""The whole plan: forecast, orders, transfers and alerts."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Ints
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import MAX_HORIZON_DAYS, Calendar, Period
from shelfcast.planning.alerts import raise_alerts
from shelfcast.planning.chunks import in_chunks
from shelfcast.planning.lines import order_lines
from shelfcast.planning.ordering import Proposal, propose_orders
from shelfcast.planning.outputs import DECIMALS, FORECAST, QUANTILE_COLUMNS
from shelfcast.planning.position import stock_position
from shelfcast.planning.projection import project
from shelfcast.planning.transfers.network import TransferPolicy
from shelfcast.planning.transfers.solver import solve
from shelfcast.planning.warehouses.levels import days_looked_past
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

_REPORTED = (
    *("store", "sku", "available", "inherited", "elapsed", "supplier", "unit_cost", "active", "replaced"),
    *("supplies", "order_day", "due_day", "next_day"),
)


@dataclass(frozen=True)
class Plan:
    """The first four frames have the columns of their entries in `outputs.OUTPUTS`."""

    forecast: pl.DataFrame
    orders: pl.DataFrame
    transfers: pl.DataFrame
    alerts: pl.DataFrame
    period: Period
    lines: pl.DataFrame  # for the report: a row per series, in the forecast's order


def lookahead(tables: Tables, calendar: Calendar, horizon: int) -> int:
    """The periods that a forecast must cover: the horizon, and a few weeks past every order's cycle."""
    lines, days = order_lines(tables, calendar, supplier_rows(tables)), calendar.period.days
    periods = max([horizon, *lines["reach"].unique()]) + math.ceil(days_looked_past(lines) / days)
    return int(max(min(periods, MAX_HORIZON_DAYS // days), horizon))


def make_plan(
    tables: Tables, forecast: Forecast, horizon: int, policy: TransferPolicy | None = solve
) -> Plan:
    """`forecast` must cover `lookahead` periods. The horizon sets only the length of the forecast table."""
    return plan_of(tables, propose_orders(tables, forecast, policy), horizon)


def plan_of(tables: Tables, proposal: Proposal, horizon: int) -> Plan:
    spread = proposal.forecast.demand.spread[:, :horizon].astype(np.float32)
    return Plan(
        forecast_table(tables, proposal.forecast, horizon, supplying(proposal)),
        proposal.orders,
        proposal.transfers,
        raise_alerts(tables, proposal),
        proposal.forecast.calendar.period,
        proposal.lines.select(_REPORTED).with_columns(spread=pl.Series(spread)),
    )


def supplying(proposal: Proposal) -> Flags:
    return proposal.lines["supplies"].to_numpy(writable=True)


def forecast_table(
    tables: Tables, forecast: Forecast, horizon: int, supplies: Flags | None = None
) -> pl.DataFrame:
    """One row per series and period, with the columns of FORECAST."""
    calendar, series = forecast.calendar, tables.stock.height
    demand = forecast.demand.take(slice(None), horizon)
    projection = project(demand, stock_position(tables, calendar, horizon, supplies), horizon)
    figures = np.empty((1 + len(QUANTILE_COLUMNS), series, horizon))

    def read_off(rows: Ints) -> None:
        chunk = demand.take(rows)
        values = np.array([chunk.mean, *map(chunk.total, QUANTILE_COLUMNS.values())], np.float64)
        figures[:, rows] = values.round(DECIMALS)

    in_chunks(np.arange(series), horizon, read_off)
    numbers = dict(zip(["demand", *QUANTILE_COLUMNS], figures, strict=True)) | vars(projection)
    dates = pl.Series([calendar.start(period) for period in range(horizon)])
    model = (
        pl.lit(None, pl.String) if forecast.made_by is None else pl.Series(forecast.made_by, dtype=pl.String)
    )
    row, period = np.divmod(np.arange(series * horizon, dtype=np.uint32), horizon)
    return (
        tables.stock.select(*SERIES_KEY, model=model)[row]
        .with_columns(date=dates.gather(period), **{name: grid.ravel() for name, grid in numbers.items()})
        .select(FORECAST.names())
    )
