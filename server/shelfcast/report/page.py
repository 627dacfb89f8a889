"""The plan as one page for a buyer. It shows the top of each list; the CSV files hold the rest."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from shelfcast.tables.series import SERIES_KEY

if TYPE_CHECKING:
    from shelfcast.planning.plan import Plan

_LIKELY = 0.5
_LONGEST_LIST = 200
_ORDER_LINES = 2_000  # shared among the suppliers


@dataclass(frozen=True)
class Listing:
    rows: list[dict[str, Any]]
    total: int

    @classmethod
    def top(cls, rows: pl.DataFrame, limit: int = _LONGEST_LIST) -> "Listing":
        return cls(rows.head(limit).to_dicts(), rows.height)


def render_plan(plan: "Plan") -> str:
    templates = Environment(
        loader=PackageLoader("shelfcast.report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.filters["amount"] = lambda value, digits=3: f"{value:,.{digits}f}".rstrip("0").rstrip(".")
    templates.filters["money"] = "{:,.2f}".format

    def named(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.join(plan.names, on="sku", how="left", maintain_order="left")

    orders = named(plan.orders).with_columns(value=pl.col("quantity") * pl.col("unit_cost"))
    alerts = named(plan.alerts).partition_by("kind", as_dict=True)
    return templates.get_template("plan.html").render(
        as_of=plan.forecast["date"].min(),
        last_period=plan.forecast["date"].max(),
        series=plan.forecast.n_unique(SERIES_KEY),
        running_out=Listing.top(named(_running_out(plan))),
        order_lines=orders.height,
        order_value=orders["value"].sum(),
        unpriced=orders["value"].null_count(),
        suppliers=_by_supplier(orders),
        transfers=Listing.top(named(plan.transfers).sort("from_store", "to_store", "sku")),
        alert_count=plan.alerts.height,
        alerts={kind: Listing.top(rows) for (kind,), rows in sorted(alerts.items())},
    )


def _running_out(plan: "Plan") -> pl.DataFrame:
    """The series that will more likely than not lose a sale, soonest and then fastest selling first."""
    forecast = plan.forecast
    orders = pl.concat([plan.orders, plan.transfers.rename({"to_store": "store"})], how="diagonal")
    likely = forecast.filter(pl.col("stockout_risk") >= _LIKELY).sort("date").unique(SERIES_KEY, keep="first")
    rates = forecast.group_by(SERIES_KEY).agg(rate=pl.col("demand").mean())
    ordered = orders.group_by(SERIES_KEY).agg(ordered=pl.col("quantity").sum(), due=pl.col("due").min())
    return (
        likely.join(rates, on=SERIES_KEY)
        .join(ordered, on=SERIES_KEY, how="left")
        .sort("date", -pl.col("rate"), *SERIES_KEY)
    )


def _by_supplier(orders: pl.DataFrame) -> Listing:
    totals = orders.group_by("supplier").agg(pl.col("value").sum(), unpriced=pl.col("value").null_count())
    suppliers = Listing.top(totals.sort(-pl.col("value"), "supplier"))
    for supplier in suppliers.rows:
        lines = orders.filter(supplier=supplier["supplier"]).sort(
            -pl.col("value"), *SERIES_KEY, nulls_last=True
        )
        supplier["lines"] = Listing.top(lines, _ORDER_LINES // len(suppliers.rows))
    return suppliers
