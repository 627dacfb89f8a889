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
    print(f"Orders     {_orders(orders, forecast['store'])}")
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


def _orders(orders: pl.DataFrame, stores: pl.Series) -> str:
    """As in the report, the value leaves out orders on the chain's own warehouses."""
    bought = orders.filter(~pl.col("supplier").is_in(stores.unique().implode()))
    parts, unpriced = [counted(orders.height, "line")], bought["unit_cost"].null_count()
    if bought.height:
        parts[0] = (
            f"{counted(bought.height, 'line')} for {counted(bought['supplier'].n_unique(), 'supplier')}"
        )
    if unpriced < bought.height:
        parts[0] += f", worth {(bought['quantity'] * bought['unit_cost']).sum():,.2f}"
    if unpriced:
        parts.append(f"{unpriced:,} with no unit_cost")
    if 0 < bought.height < orders.height:
        parts.append(f"{orders.height - bought.height:,} more on your own warehouses")
    return "; ".join(parts)


def _alerts(alerts: pl.DataFrame) -> str:
    kinds = alerts.group_by("kind").len().sort("len", "kind", descending=[True, False]).rows()
    named = [f"{number:,} {kind}" for kind, number in kinds[:_KINDS]]
    if others := sum(number for _, number in kinds[_KINDS:]):
        named.append(counted(others, "other"))
    return ", ".join(named) or "none"
