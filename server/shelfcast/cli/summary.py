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


def show_plan(plan: Plan, out: Path) -> None:
    _show(out, **{name: getattr(plan, name) for name in OUTPUTS})


def show_exported_plan(out: Path) -> None:
    """For files that a service has sent."""
    _show(out, **{name: pl.read_csv(out / f"{name}.csv", schema_overrides=OUTPUTS[name]) for name in OUTPUTS})


def _show(
    out: Path, forecast: pl.DataFrame, orders: pl.DataFrame, transfers: pl.DataFrame, alerts: pl.DataFrame
) -> None:
    units = f", {transfers['quantity'].sum():,.0f} units" if transfers.height else ""
    first, last = forecast.select(first=pl.min("date"), last=pl.max("date")).row(0)
    date, seventh = pl.col("date"), first + timedelta(6)
    series = forecast.select("store", "date", "stockout_risk").filter(
        date == date.filter(date <= seventh).max()
    )
    likely, within = (series["stockout_risk"] > 0.5).sum(), "a week" if last >= seventh else "the horizon"
    print(f"Forecast   {series.height:,} series from {first}; {likely:,} likely to run out within {within}")
    print(f"Orders     {_orders(orders, series['store'])}")
    print(f"Transfers  {counted(transfers.height, 'line')}{units}")
    print(f"Alerts     {_alerts(alerts)}")
    print(f"Wrote the plan to {out}. Open {out / 'report.html'}")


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
        parts.append(f"{orders.height - bought.height:,} more on your warehouses")
    return "; ".join(parts)


def _alerts(alerts: pl.DataFrame) -> str:
    kinds = alerts.group_by("kind").len().sort("len", "kind", descending=[True, False]).rows()
    named = [f"{number:,} {kind}" for kind, number in kinds[:_KINDS]]
    if others := sum(number for _, number in kinds[_KINDS:]):
        named.append(counted(others, "other"))
    return ", ".join(named) or "none"
