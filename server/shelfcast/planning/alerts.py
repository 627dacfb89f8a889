"""What needs a person's attention, and what to do about it."""

import polars as pl

from shelfcast.planning.data_alerts import (
    negative_stock,
    new_item,
    no_stock_row,
    no_supplier,
    old_count,
    on_hold,
    phantom_stock,
    stale_data,
    stopped_selling,
)
from shelfcast.planning.order_alerts import expedite, min_order_value, overdue
from shelfcast.planning.ordering import Proposal
from shelfcast.planning.outputs import ALERTS
from shelfcast.planning.position import deliveries
from shelfcast.planning.stock_alerts import overstock, shelf_life
from shelfcast.planning.warehouses.alerts import order_cut, warehouse_demand, warehouse_short
from shelfcast.tables.schema import Tables


def raise_alerts(tables: Tables, proposal: Proposal) -> pl.DataFrame:
    """At most one alert of a kind per series, with the columns of ALERTS. A store's own come first."""
    forecast, calendar = proposal.forecast, proposal.forecast.calendar
    lines = proposal.lines
    stale = stale_data(tables, calendar, lines)
    lines = lines.with_columns(stale=pl.col("store").is_in(stale["store"].implode()))
    orders = deliveries(tables, calendar)
    kinds = {
        "stale_data": stale,
        "old_count": old_count(tables, calendar),
        "no_stock_row": no_stock_row(tables, calendar),
        "on_hold": on_hold(lines),
        "stopped_selling": stopped_selling(lines, proposal.orders),
        "negative_stock": negative_stock(lines),
        "phantom_stock": phantom_stock(lines),
        "no_supplier": no_supplier(lines),
        "new_item": new_item(lines),
        "overdue": overdue(lines, orders),
        "expedite": expedite(lines, orders, forecast),
        "min_order_value": min_order_value(proposal.decisions),
        "shelf_life": shelf_life(lines, proposal.decisions, forecast),
        "overstock": overstock(lines, forecast),
    }
    if lines["warehouse"].any():
        kinds["warehouse_demand"] = warehouse_demand(lines)
        kinds["warehouse_short"] = warehouse_short(proposal.decisions)
        kinds["order_cut"] = order_cut(proposal.decisions)
    alerts = (
        rows.with_columns(kind=pl.lit(kind)).select(ALERTS.names()).cast(ALERTS)
        for kind, rows in kinds.items()
    )
    return pl.concat(alerts).sort("store", "sku", "kind")
