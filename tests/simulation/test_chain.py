import numpy as np
import polars as pl
import pytest

from shelfcast.simulation import simulate_chain
from tests.shops import AS_OF, day


@pytest.fixture(scope="module")
def chain():
    return simulate_chain(AS_OF)


@pytest.fixture(scope="module")
def days(chain):
    """One row per series and past day, with its true demand, its sales and its store's day."""
    dates = pl.date_range(chain.first_day, day(-1), eager=True).to_frame("date")
    grid = chain.tables.stock.select("store", "sku").join(dates, how="cross", maintain_order="left_right")
    return (
        grid.with_columns(demand=chain.demand_from(chain.first_day, dates.height).ravel())
        .join(chain.tables.sales, on=["store", "sku", "date"], how="left")
        .with_columns(pl.col("quantity", "stockout").fill_null(0))
        .join(chain.tables.store_days, on=["store", "date"])
        .join(chain.tables.items, on="sku")
    )


def test_a_seed_gives_the_same_chain_again_and_another_seed_does_not():
    first, again, other = (simulate_chain(AS_OF, seed, stores=1, items=6, days=60) for seed in (1, 1, 2))
    assert first.tables.sales.equals(again.tables.sales)
    assert not first.tables.sales.equals(other.tables.sales)


def test_sales_are_the_demand_unless_the_shelf_ran_empty(days):
    full = days.filter(stockout=0)
    assert np.allclose(full["quantity"], full["demand"], rtol=0.01, atol=1e-3)
    assert (days["quantity"] <= days["demand"] + 1e-3).all()
    assert 0.85 < days["quantity"].sum() / days["demand"].sum() < 0.98


def test_the_tables_tell_nothing_that_is_unknown_on_the_as_of_date(chain):
    future = chain.tables.store_days.filter(pl.col("date") >= AS_OF)
    assert chain.tables.sales["date"].max() < AS_OF
    assert future["footfall"].null_count() == future["temperature"].null_count() == future.height
    assert chain.tables.promotions["start"].max() > AS_OF
    assert chain.demand_from(AS_OF, 28).shape == (180, 28)


def test_a_closed_store_sells_nothing(days):
    closed = days.filter("closed")
    assert closed.height and closed["demand"].sum() == closed["stockout"].sum() == 0


def test_only_goods_by_weight_sell_in_fractions(days):
    assert set(days.filter(pl.col("quantity") % 1 != 0)["fractional"]) == {True}


def test_ice_cream_sells_in_summer(days):
    by_month = dict(
        days.filter(category="frozen").group_by(pl.col("date").dt.month()).agg(pl.mean("demand")).rows()
    )
    assert by_month[7] > 2 * by_month[1]


def test_a_flyer_lifts_demand_more_than_a_shelf_promotion(chain, days):
    offers = chain.tables.promotions.select("sku", "kind", date=pl.date_ranges("start", "end")).explode(
        "date"
    )
    relative = days.with_columns(pl.col("demand") / pl.mean("demand").over("store", "sku")).drop_nans(
        "demand"
    )
    lift = dict(
        relative.join(offers, on=["sku", "date"], how="left").group_by("kind").agg(pl.mean("demand")).rows()
    )
    assert lift["flyer"] > 1.2 * lift["shelf"] > 1.2 * 1.4 * lift[None]


def test_last_weeks_footfall_foretells_this_weeks_demand(days):
    store = days.filter(store="Castlegate")
    weeks = store.sort("date").group_by_dynamic("date", every="1w").agg(pl.mean("demand", "footfall"))
    assert weeks.select(pl.corr("demand", pl.col("footfall").shift())).item() > 0.3


def test_there_are_new_items_and_orders_on_their_way(chain):
    assert chain.tables.sales.filter(pl.col("quantity") > 0)["sku"].n_unique() == 59
    assert chain.tables.open_orders["due"].min() >= AS_OF


def test_a_large_catalogue_keeps_its_ids_apart():
    assert simulate_chain(AS_OF, stores=8, items=400, days=10).tables.stock.height == 3200
