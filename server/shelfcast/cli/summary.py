"""The few lines that say what a plan came to."""

from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from shelfcast.cli.terminal import counted
from shelfcast.planning.outputs import OUTPUTS

if TYPE_CHECKING:
    from shelfcast.planning.plan import Plan

_KINDS = 3  # of alerts that are named


def show_plan(plan: "Plan", out: Path) -> None:
    _show(out, **{name: getattr(plan, name) for name in OUTPUTS})


def show_exported_plan(out: Path) -> None:
    """For files that a service has sent."""
    _show(out, **{name: pl.read_csv(out / f"{name}.csv", schema_overrides=OUTPUTS[name]) for name in OUTPUTS})


def _show(
    out: Path, forecast: pl.DataFrame, orders: pl.DataFrame, transfers: pl.DataFrame, alerts: pl.DataFrame
) -> None:
    units = f", {transfers['quantity'].sum():,.0f} units" if transfers.height else ""
    print(f"Forecast   {_risks(forecast)}")
    print(f"Orders     {_orders(orders)}")
    print(f"Transfers  {counted(transfers.height, 'line')}{units}")
    print(f"Alerts     {_alerts(alerts)}")
    print(f"Wrote the plan to {out}. Open {out / 'report.html'}")


def _risks(forecast: pl.DataFrame) -> str:
    first, last = forecast.select(first=pl.min("date"), last=pl.max("date")).row(0)
    if first is None:
        return "no series"
    date, seventh = pl.col("date"), first + timedelta(6)
    risks = forecast["stockout_risk"].filter(
        forecast.select(date == date.filter(date <= seventh).max())["date"]
    )
    within = "a week" if last >= seventh else "the horizon"
    return f"{risks.len():,} series from {first}; {(risks > 0.5).sum():,} likely to run out within {within}"


def _orders(orders: pl.DataFrame) -> str:
    text, unpriced = counted(orders.height, "line"), orders["unit_cost"].null_count()
    if orders.height:
        text += f" for {counted(orders['supplier'].n_unique(), 'supplier')}"
    if unpriced < orders.height:
        text += f", worth {(orders['quantity'] * orders['unit_cost']).sum():,.2f}"
    return f"{text}; {unpriced:,} with no unit_cost" if unpriced else text


def _alerts(alerts: pl.DataFrame) -> str:
    kinds = alerts.group_by("kind").len().sort("len", "kind", descending=[True, False]).rows()
    named = [f"{number:,} {kind}" for kind, number in kinds[:_KINDS]]
    if others := sum(number for _, number in kinds[_KINDS:]):
        named.append(counted(others, "other"))
    return ", ".join(named) or "none"
