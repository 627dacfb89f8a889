"""The transfers and purchase orders to place on the as-of date."""

from dataclasses import dataclass

import polars as pl

from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.decisions import Decided, decide, supplied_lines
from shelfcast.planning.demand_so_far import demand_before
from shelfcast.planning.lines import order_lines
from shelfcast.planning.offers import price_breaks
from shelfcast.planning.outputs import ORDERS, TRANSFERS
from shelfcast.planning.reasons import reason, with_transfers
from shelfcast.planning.supply import with_drafts
from shelfcast.planning.transfers.moves import choose_transfers
from shelfcast.planning.transfers.network import Network, TransferPolicy, lay_out
from shelfcast.planning.transfers.solver import solve
from shelfcast.planning.wording import date_of
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.schema import Tables


@dataclass(frozen=True)
class Proposal:
    orders: pl.DataFrame  # with the columns of ORDERS
    transfers: pl.DataFrame  # with the columns of TRANSFERS
    forecast: Forecast  # in which a warehouse's demand includes its stores' orders
    lines: pl.DataFrame  # every series, with its terms and its supply
    decisions: pl.DataFrame  # the lines that may be ordered today, with each step to their quantity

    @property
    def placed(self) -> pl.DataFrame:
        """The transfers, with `from_store`, and the orders, with `supplier`: store, sku, quantity, due."""
        return pl.concat([self.transfers.rename({"to_store": "store"}), self.orders], how="diagonal")


def propose_orders(tables: Tables, forecast: Forecast, policy: TransferPolicy | None = solve) -> Proposal:
    """`forecast` must cover `plan.lookahead` periods. With no `policy`, nothing is transferred."""
    calendar, suppliers = forecast.calendar, supplier_rows(tables)
    terms = order_lines(tables, calendar, suppliers)
    reach = max(terms["reach"].unique(), default=0)
    if forecast.demand.horizon < reach:
        raise ValueError(
            f"orders look {reach} periods ahead, but the forecast covers {forecast.demand.horizon}"
        )
    breaks, transfers = price_breaks(suppliers, terms), TRANSFERS.to_frame()
    if policy and tables.lanes.height:
        transfers = choose_transfers(network_of(tables, forecast, terms, breaks), policy)
        tables = with_drafts(tables, transfers.rename({"to_store": "store"}))
    decided = decide(tables, forecast, terms, breaks)
    orders = _order_rows(decided, transfers)
    return Proposal(orders, transfers, decided.forecast, decided.lines, decided.decisions)


def network_of(tables: Tables, forecast: Forecast, terms: pl.DataFrame, breaks: pl.DataFrame) -> Network:
    """Where there are warehouses, a first round of orders tells their demand, and who will go short."""
    lines, coming = supplied_lines(tables, forecast, terms)
    if not lines["warehouse"].any():
        return lay_out(tables, forecast, lines.with_columns(rationed=False), coming)
    first = decide(tables, forecast, terms, breaks)
    short = first.decisions.filter(pl.col("quantity") < pl.col("asked"))["ships_from"].unique()
    rationed = pl.col("ships_from").is_in(short.implode()).fill_null(False)
    allotted = first.decisions.filter(rationed).select("series", day="due_day", quantity="quantity")
    return lay_out(
        tables, first.forecast, lines.with_columns(rationed=rationed), pl.concat([coming, allotted])
    )


def _order_rows(decided: Decided, transfers: pl.DataFrame) -> pl.DataFrame:
    forecast, bought = decided.forecast, decided.decisions.filter(pl.col("quantity") > 0)
    bought = with_transfers(bought, transfers, forecast.calendar)
    start, end = (demand_before(forecast, bought, pl.col(day)) for day in ("due_day", "next_day"))
    orders = bought.with_columns(cycle_demand=end - start).with_columns(
        packs=(pl.col("quantity") / pl.col("pack_size").fill_null(1)).round(6),
        due=date_of(pl.col("due_day"), forecast.calendar),
        reason=reason(forecast.calendar),
    )
    return orders.select(ORDERS.names()).cast(ORDERS)
