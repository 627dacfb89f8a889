"""A large chain is forecast in blocks of stores."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from shelfcast.forecasting.blocks import blocks_of
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.training import train
from shelfcast.simulation import simulate_chain
from tests.shops import AS_OF, CALENDAR


@pytest.fixture(scope="module")
def chain():
    return simulate_chain(AS_OF, stores=5, items=8, days=100).tables


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr("shelfcast.forecasting.blocks.MOST_SERIES", 16)


def test_each_block_is_forecast_as_a_chain_of_its_stores_would_be(chain, monkeypatch):
    model = train(chain, CALENDAR, steps=2)
    with monkeypatch.context() as patch:
        patch.setattr("shelfcast.forecasting.blocks.MOST_SERIES", 16)
        blocks, joined = blocks_of(chain, CALENDAR), predict(chain, CALENDAR, 9, model.card, model.run)
    assert len(blocks) == 3 and sorted(np.concatenate([each.rows for each in blocks])) == list(range(40))
    for block in blocks:
        own = pl.col("store").is_in(block.stores) | pl.col("store").is_null()
        parts = {name: rows.filter(own) for name, rows in vars(chain).items() if "store" in rows.columns}
        alone = predict(replace(chain, **parts), CALENDAR, 9, model.card, model.run)
        part = joined.take(block.rows)
        np.testing.assert_equal(vars(part.demand), vars(alone.demand))
        np.testing.assert_equal(vars(part) | {"demand": 0}, vars(alone) | {"demand": 0})


def test_every_block_has_a_store_with_sales_to_learn_from(chain, small_blocks):
    selling = chain.stock["store"].unique().sort()[-2:].to_list()
    opening = replace(chain, sales=chain.sales.filter(pl.col("store").is_in(selling)))
    assert sorted(len(set(block.stores) & set(selling)) for block in blocks_of(opening, CALENDAR)) == [1, 1]


def test_training_reads_one_block_however_large_the_chain(chain, small_blocks):
    assert train(chain, CALENDAR, steps=1).card.known["store"] == blocks_of(chain, CALENDAR)[0].stores
