import numpy as np
import polars as pl
import pytest

from shelfcast.periods import Period
from tests.planning.chains import COSTS, lane
from tests.planning.known import KnownShop
from tests.shops import day

ABOVE = {"a": "depot", "b": "depot", "c": "central", "depot": "central", "central": "V1"}


def any_chain(rng, period):
    """Two levels of warehouses, with lanes, and every kind of term mixed at random."""
    shop = KnownShop(period)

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


@pytest.mark.parametrize("period", Period)
@pytest.mark.parametrize("seed", range(2))
def test_no_store_gives_more_than_it_has_and_every_figure_is_possible(seed, period):
    shop = any_chain(np.random.default_rng(seed), period)
    plan, tables = shop.plan(10), shop.tables()
    arrived = tables.open_orders.filter(due=day(0), status="confirmed")
    heirs = tables.items.drop_nulls("replaces")["sku"].implode()  # they ship the old item's stock too
    units = [
        tables.stock.select("store", "sku", quantity=(pl.col("on_hand") - pl.col("reserved")).clip(0)),
        arrived.select("store", "sku", "quantity"),
        plan.transfers.select(store="from_store", sku="sku", quantity=-pl.col("quantity")),
        plan.orders.select(store="supplier", sku="sku", quantity=-pl.col("quantity")),
    ]
    left = pl.concat(units).filter(pl.col("store") != "V1", ~pl.col("sku").is_in(heirs))
    assert left.group_by("store", "sku").agg(pl.sum("quantity"))["quantity"].min() > -1e-6
    assert plan.transfers.height and plan.orders.filter(pl.col("supplier") != "V1").height
    assert plan.transfers["reason"].null_count() == plan.orders["reason"].null_count() == 0
    both_ways = plan.transfers.select("sku", from_store="to_store", to_store="from_store")
    assert both_ways.join(plan.transfers, on=both_ways.columns).is_empty()

    quantiles = plan.forecast.select("^cumulative.*$").to_numpy().reshape(-1, 10, 5)
    assert min(quantiles.min(), np.diff(quantiles, axis=1).min(), np.diff(quantiles, axis=2).min()) >= 0
    assert plan.forecast.select("demand", "residual_stock").to_numpy().min() >= 0
