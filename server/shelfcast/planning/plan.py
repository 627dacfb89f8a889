"""The whole plan: forecast, orders, transfers and alerts."""

import math
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from shelfcast.arrays import Flags
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import MAX_HORIZON_DAYS, Calendar, Period
from shelfcast.planning.alerts import raise_alerts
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

_NAMES = pl.Schema({"sku": pl.String(), "name": pl.String()})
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
    names: pl.DataFrame = field(default_factory=_NAMES.to_frame)  # of the items, for the report
    period: Period = Period.DAY
    lines: pl.DataFrame = field(default_factory=pl.DataFrame)  # for the report: a row per series, in order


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
        tables.items.select(_NAMES.names()),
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
    figures = {
        "demand": demand.mean,
        **{name: demand.total(level) for name, level in QUANTILE_COLUMNS.items()},
        "residual_stock": projection.residual_stock,
        "stockout_risk": projection.stockout_risk,
    }
    dates = pl.Series([calendar.start(period) for period in range(horizon)])
    model = None if forecast.made_by is None else pl.Series(forecast.made_by)
    keys = tables.stock.select(*SERIES_KEY, model=model)[np.repeat(np.arange(series), horizon)]
    return (
        keys.with_columns(
            date=dates.gather(np.tile(np.arange(horizon), series)),
            **{name: values.astype(np.float64).round(DECIMALS).ravel() for name, values in figures.items()},
        )
        .select(FORECAST.names())
        .cast(FORECAST)
    )
