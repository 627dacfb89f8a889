import numpy as np
import polars as pl
import pytest

from shelfcast.periods import Period
from tests.planning.chains import any_chain
from tests.planning.known import KnownShop
from tests.shops import day


@pytest.mark.parametrize("period", Period)
@pytest.mark.parametrize("seed", range(2))
def test_no_store_gives_more_than_it_has_and_every_figure_is_possible(seed, period):
    shop = any_chain(KnownShop(period), np.random.default_rng(seed))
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
