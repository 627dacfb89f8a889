"""Stores with lanes, and warehouses."""

from itertools import permutations

import numpy as np

from tests.shops import Shop, day

COSTS = {"holding_cost": 0.02, "shortage_cost": 4}
RATES = {"busy": 20, "busier": 25, "middling": 5, "quiet": 1}


def stores(shop, **on_hand):
    """The item `tea` in each store named. A value is its stock, or the arguments of `item`."""
    return [
        shop.item(**{"store": store, "sku": "tea"} | (own if isinstance(own, dict) else {"on_hand": own}))
        for store, own in on_hand.items()
    ]


def lane(shop, start, end, days=1, unit_cost=0.05):
    shop.add("lanes", from_store=start, to_store=end, days=days, unit_cost=unit_cost)


def moves(plan):
    return {
        (start, end): units
        for start, end, units in plan.transfers["from_store", "to_store", "quantity"].rows()
    }


def orders(plan):
    return dict(plan.orders["store", "quantity"].rows())


def supplied(shop, warehouse, on_hand, *names, lead=2, terms=(), **columns):
    """Add a warehouse with `tea` that has never sold, and make it the supplier of the stores named."""
    for store in names:
        shop.add("suppliers", sku="tea", store=store, supplier=warehouse, lead_time_days=lead, **dict(terms))
    unsold = {"has_sold": False, "sales": ()}
    return shop.item(store=warehouse, sku="tea", on_hand=on_hand, **unsold | columns)


def coast(stock, lane_cost=0.1, later_sales=0, **item):
    """Sun cream sells at RATES. An order takes a week, and a transfer a day."""
    shop, rng = Shop(), np.random.default_rng(0)
    terms = {"terms": [{"lead_time_days": 7, "unit_cost": 1}], "holding_cost": 0.03, "shortage_cost": 1}
    for store, rate in RATES.items():
        series = shop.item(
            rng.poisson(rate, 90), stock.get(store, 10 * rate), store=store, sku="cream", **terms | item
        )
        shop.add("sales", **series, date=day(3), quantity=float(later_sales))
    for start, end in permutations(RATES, 2):
        shop.add("lanes", from_store=start, to_store=end, days=1, unit_cost=float(lane_cost))
    return shop
