"""Stores with lanes, and warehouses."""

from itertools import permutations

import numpy as np

from tests.shops import Shop, day

COSTS = {"holding_cost": 0.02, "shortage_cost": 4}
ABOVE = {"a": "depot", "b": "depot", "c": "central", "depot": "central", "central": "V1"}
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


def any_chain(shop, rng):
    """Two levels of warehouses, with lanes, and every kind of term mixed at random."""

    def some(chance=0.25, **options):
        return {name: value for name, value in options.items() if rng.random() < chance}

    for sku in map(str, range(30)):
        item = some(fractional=True, shelf_life_days=int(rng.integers(1, 40)), service_level=0.8, **COSTS)
        item |= some(0.08, active=False, replaces=str(int(sku) + 1))
        for store, supplier in ABOVE.items():
            rate, sells = rng.lognormal(0.5, 1.5), store in "abc" or rng.random() < 0.3
            own = some(0.1, reserved=3, min_stock=9, hold="Held.", silence=70, counted_at=f"{day(0)} 15:00")
            on_hand = np.floor(rng.lognormal(2.5, 2)) - 2
            shop.item(
                rate, store=store, sku=sku, on_hand=on_hand, poisson=True, has_sold=sells, **item, **own
            )
            terms = some(pack_size=6, moq=20, order_weekdays="Tue Fri", review_days=1, lead_time_sd_days=2)
            terms |= {"lead_time_days": int(rng.choice([1, 2, 9, 45])), "unit_cost": 3} | some(
                min_order_value=50
            )
            shop.add("suppliers", sku=sku, store=store, supplier=supplier, **terms)
            if rng.random() < 0.2:
                order = {"quantity": 15, "due": day(int(rng.integers(-3, 9)))} | some(0.5, status="draft")
                shop.add("open_orders", store=store, sku=sku, supplier=supplier, **order)
            if rng.random() < 0.1:
                shop.add(
                    "overrides",
                    store=store,
                    sku=sku,
                    start=day(int(rng.integers(4))),
                    end=day(9),
                    blocked=True,
                )
    for start, end in rng.permutation([(a, b) for a in ABOVE for b in ABOVE if a != b])[:12]:
        lane(shop, str(start), str(end), int(rng.choice([0, 1, 3, 700])), rng.choice([0, 0.1]))
    shop.add("store_days", store=str(rng.choice(list(ABOVE))), date=day(int(rng.integers(2))), closed=True)
    return shop.add("supplier_closures", supplier="central", start=day(int(rng.integers(3))), end=day(12))
