from dataclasses import replace

import polars as pl
import pytest

from shelfcast.forecasting import blocks
from shelfcast.forecasting.training import train
from shelfcast.simulation import simulate_chain, with_lanes
from tests.shops import AS_OF, CALENDAR

LINKED = ["Castlegate", "Northgate"]  # the first store and the fourth, so that their rows lie apart


@pytest.fixture(scope="session")
def six_stores():
    """Two are linked by lanes. One that has closed still has rows."""
    tables = with_lanes(simulate_chain(AS_OF, stores=6, items=24, days=120)).tables
    lanes = tables.lanes[:2].with_columns(from_store=pl.Series(LINKED), to_store=pl.Series(LINKED[::-1]))
    stock = tables.stock.with_columns(pl.col("on_hand") * pl.when(store=LINKED[0]).then(8).otherwise(0.5))
    closed = tables.sales.filter(store="Riverside").with_columns(store=pl.lit("Closed"))
    return replace(tables, lanes=lanes, stock=stock, sales=pl.concat([tables.sales, closed]))


@pytest.fixture(scope="session")
def model(six_stores):
    return train(six_stores, CALENDAR, steps=2)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "MOST_SERIES", 40)
