"""Stores with lanes, and warehouses, for a `KnownShop`."""

COSTS = {"holding_cost": 0.02, "shortage_cost": 4}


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
