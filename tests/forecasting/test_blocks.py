"""A large chain is forecast in blocks of stores."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from shelfcast.backtest.contender import Contender
from shelfcast.forecasting.blocks import blocks_of, sample_of
from shelfcast.forecasting.features.panel import chain_panel
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.training import train
from shelfcast.simulation import simulate_chain
from shelfcast.tables.validation import build_tables
from tests.shops import AS_OF, CALENDAR, day


@pytest.fixture(scope="module")
def chain():
    return simulate_chain(AS_OF, stores=5, items=8, days=100).tables


@pytest.fixture(scope="module")
def model(chain):
    return train(chain, CALENDAR, steps=2)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr("shelfcast.forecasting.blocks.MOST_SERIES", 16)


def test_each_block_is_forecast_as_a_chain_of_its_stores_would_be(chain, model, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("shelfcast.forecasting.blocks.MOST_SERIES", 16)
        blocks, joined = blocks_of(chain, CALENDAR), predict(chain, CALENDAR, 9, model.card, model.run)
    assert len(blocks) == 3 and sorted(np.concatenate([each.rows for each in blocks])) == list(range(40))
    for block in blocks:
        own = pl.col("store").is_in(block.stores) | pl.col("store").is_null()
        parts = {name: rows.filter(own) for name, rows in vars(chain).items() if "store" in rows.columns}
        assert all(getattr(block.tables(), name).equals(rows) for name, rows in parts.items())
        alone = predict(block.with_kin(), CALENDAR, 9, model.card, model.run).take(slice(len(block.rows)))
        part = joined.take(block.rows)
        np.testing.assert_equal(vars(part.demand), vars(alone.demand))
        np.testing.assert_equal(vars(part) | {"demand": 0}, vars(alone) | {"demand": 0})


def test_every_block_has_a_store_with_sales_to_learn_from(chain, small_blocks):
    selling = chain.stock["store"].unique().sort()[-2:].to_list()
    opening = replace(chain, sales=chain.sales.filter(pl.col("store").is_in(selling)))
    assert sorted(len(set(block.stores) & set(selling)) for block in blocks_of(opening, CALENDAR)) == [1, 1]


def test_training_reads_one_block_however_large_the_chain(chain, small_blocks):
    assert train(chain, CALENDAR, steps=1).card.known["store"] == blocks_of(chain, CALENDAR)[0].stores


def steady(stock, sales):
    """`stock` gives each store's items, and `sales` each series' daily units and its days of history."""
    rows = [
        {"store": store, "sku": sku, "date": day(-ago), "quantity": units}
        for (store, sku), (units, days) in sales.items()
        for ago in range(1, days + 1)
    ]
    series = [{"store": store, "sku": sku, "on_hand": 9} for store, skus in stock.items() for sku in skus]
    return build_tables({"sales": pl.DataFrame(rows), "stock": pl.DataFrame(series)})


@pytest.fixture
def a_block_a_store(monkeypatch):
    monkeypatch.setattr("shelfcast.forecasting.blocks.MOST_SERIES", 2)


def test_a_new_item_borrows_from_the_stores_that_sell_it_in_any_block(model, request):
    sales = {("A", "x"): (2, 60), ("B", "x"): (2, 60), ("B", "y"): (80, 60)}
    tables = steady({"A": "xy", "B": "xy"}, sales)
    whole = predict(tables, CALENDAR, 7, model.card, model.run).demand.mean.mean(1)
    request.getfixturevalue("a_block_a_store")
    assert [block.kin.rows() for block in blocks_of(tables, CALENDAR)] == [[("B", "y")], []]
    forecast = predict(tables, CALENDAR, 7, model.card, model.run)
    assert forecast.has_sold.tolist() == [True, False, True, True]
    assert whole[1] > 30 and forecast.demand.mean.mean(1) == pytest.approx(whole, rel=0.1)


@pytest.mark.parametrize("sale", [{("A", "x"): (5, 3), ("A", "y"): (5, 3)}, {("A", "gone"): (5, 90)}])
def test_a_store_with_next_to_no_history_is_no_block_alone(sale, a_block_a_store):
    sales = {(store, sku): (5, 90) for store in "BC" for sku in "xy"} | sale
    tables = steady(dict.fromkeys("ABC", "xy"), sales)
    assert [block.stores for block in blocks_of(tables, CALENDAR)] == [["A", "B"], ["C"]]


def test_a_kiosk_does_not_stand_for_the_chain(a_block_a_store):
    stock = {"A": "u", "B": "uvwxyz"}
    tables = steady(stock, {(store, sku): (5, 30) for store in stock for sku in stock[store]})
    assert set(sample_of(tables, CALENDAR).stock["store"]) == {"B"}


def test_the_service_trains_on_the_block_that_a_folder_does(chain, monkeypatch):
    monkeypatch.setattr("shelfcast.forecasting.blocks.MOST_SERIES", 20)
    sample = sample_of(chain, CALENDAR)
    assert sample.stock.height > 20
    assert train(sample, CALENDAR, steps=1, sampled=True).files() == train(chain, CALENDAR, steps=1).files()


def test_a_classifier_reads_the_same_blocks_as_the_forecast(chain, model, small_blocks, monkeypatch):
    monkeypatch.setattr(
        model, "stockout_chance", lambda inputs, stock: model.run(inputs)["mean"] + stock[:, None]
    )
    contender, stock = Contender(model, 0), np.arange(40, dtype=np.float32)
    expected = contender(chain, CALENDAR, 5).demand.mean + stock[:, None]
    assert contender.classify(chain, CALENDAR, 5, stock) == pytest.approx(expected)


def test_what_compares_all_series_reads_as_much_history_as_fits(chain, monkeypatch):
    assert chain_panel(chain, CALENDAR).demand.shape == (40, 100)
    monkeypatch.setattr("shelfcast.forecasting.features.panel.MOST_CHAIN_CELLS", 40 * 30)
    assert chain_panel(chain, CALENDAR).demand.shape == (40, 30)
