"""How long the transfers of a large chain take. Demand is drawn, so that no forecaster is timed.

Run: python -m benchmarks.transfer_scale [--stores N] [--items N] [--lanes N] [--orders]
"""

import argparse

import numpy as np
import polars as pl

from benchmarks.common import AS_OF, timed
from shelfcast.forecasting.demand import NORMAL_SCORES, Demand
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar
from shelfcast.planning.lines import order_lines
from shelfcast.planning.offers import price_breaks
from shelfcast.planning.ordering import network_of, propose_orders
from shelfcast.planning.plan import lookahead
from shelfcast.planning.transfers.moves import choose_transfers
from shelfcast.planning.transfers.solver import solve
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.validation import build_tables

CALENDAR = Calendar(AS_OF)


def draw_chain(stores, items, lanes, rng):
    """Stock is about 9 days' demand and very uneven. Lanes take 1 to 3 days, and orders a week."""
    names, skus = (pl.Series([f"{n:05}" for n in range(count)]) for count in (stores, items))
    rate = np.outer(rng.lognormal(0, 0.4, stores), rng.lognormal(0.7, 1, items)).ravel()
    stock = names.to_frame("store").join(skus.to_frame("sku"), how="cross", maintain_order="left_right")
    start = np.repeat(np.arange(stores), lanes)
    further = np.concatenate([1 + rng.permutation(stores - 1)[:lanes] for _ in range(stores)])
    routes = {"from_store": names[start], "to_store": names[(start + further) % stores]}
    terms = {"days": rng.integers(1, 4, len(start)), "unit_cost": rng.uniform(0.05, 0.2, len(start))}
    tables = build_tables(
        {
            "stock": stock.with_columns(on_hand=np.ceil(9 * rate * rng.lognormal(0, 0.6, len(rate)))),
            "items": skus.to_frame("sku").with_columns(holding_cost=0.2 / 7, shortage_cost=1),
            "suppliers": skus.to_frame("sku").with_columns(supplier=pl.lit("V1"), lead_time_days=7),
            "lanes": pl.DataFrame(routes | terms),
        }
    )
    mean = np.repeat(rate[:, None], lookahead(tables, CALENDAR, 1), axis=1).astype(np.float32)
    total = mean.cumsum(axis=1)[..., None]
    quantiles = (np.sqrt(total) + 0.7 * NORMAL_SCORES.astype(np.float32)).clip(0) ** 2
    yes = np.ones(len(rate), bool)
    return tables, Forecast(CALENDAR, Demand(mean, np.sqrt(2 * mean), quantiles, yes), yes, 0 * yes, ~yes)


def transfers(tables, forecast):
    suppliers = supplier_rows(tables)
    terms = order_lines(tables, CALENDAR, suppliers)
    return choose_transfers(network_of(tables, forecast, terms, price_breaks(suppliers, terms)), solve)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stores", type=int, default=200)
    parser.add_argument("--items", type=int, default=2_000)
    parser.add_argument("--lanes", type=int, default=10, help="out of each store")
    parser.add_argument("--orders", action="store_true", help="also time transfers and orders together")
    args = parser.parse_args()
    rng = np.random.default_rng(0)
    propose_orders(*draw_chain(3, 5, 2, rng))  # compiles
    tables, forecast = draw_chain(args.stores, args.items, args.lanes, rng)
    with timed("Transfers"):
        moves = transfers(tables, forecast)
    print(f"{moves.height:,} transfers of {moves['quantity'].sum():,.0f} units")
    if args.orders:
        with timed("Transfers and orders"):
            propose_orders(tables, forecast)


if __name__ == "__main__":
    main()
