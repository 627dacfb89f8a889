"""Training that goes on from an earlier model."""

import logging
from dataclasses import replace
from datetime import timedelta

import numpy as np
import polars as pl
import pytest

from shelfcast.forecasting.model import Model
from shelfcast.forecasting.training import train
from shelfcast.periods import Calendar
from tests.forecasting.made import poisson, tables_of
from tests.shops import AS_OF, CALENDAR

SHOP = tables_of(poisson(np.full((12, 120), 5)))
YESTERDAY = AS_OF - timedelta(1)


@pytest.fixture(scope="module")
def earlier():
    """It has not met the first item, so every other has a new number now."""
    fewer = replace(SHOP, stock=SHOP.stock.filter(pl.col("sku") != "0000"))
    model = train(fewer, Calendar(YESTERDAY), steps=10)
    model.weights["kept"][...] = 1
    model.weights["members.0.embeddings.2.weight"][:] = np.arange(12)[:, None]
    return model


def test_a_day_of_news_takes_a_few_steps_and_keeps_the_calibration(earlier):
    totals = []
    model = train(SHOP, CALENDAR, start=earlier, progress=lambda done, total: totals.append(total))
    assert set(totals) == {17}  # from 12 new periods; all 1,440 would take 86
    assert (model.weights["widths"] == earlier.weights["widths"]).all()
    moved = np.abs(model.weights["members.0.mix.weight"] - earlier.weights["members.0.mix.weight"]).max()
    assert 0 < moved < 0.02
    assert Model.from_files(model.files()).card.warm_since == YESTERDAY


def test_items_keep_what_was_learned_of_them_and_a_new_one_starts_as_unknown(earlier):
    learned = train(SHOP, CALENDAR, start=earlier, steps=2).weights["members.0.embeddings.2.weight"]
    assert learned[:, 0] == pytest.approx([0, *range(12)], abs=0.01)


@pytest.mark.parametrize(
    ("card", "name", "cause"),
    [
        ({"trained_as_of": AS_OF + timedelta(1)}, "tcn", "no sales are new"),
        ({"warm_since": AS_OF - timedelta(29)}, "tcn", "over 28 days old"),
        ({}, "tcn:copies=1", "is tcn by day, not tcn:copies=1 by day"),
        (
            {"known": {"store": ["S"], "category": [""], "sku": list("abcdefghijk")}},
            "tcn",
            "under half of the items",
        ),
    ],
)
def test_a_start_that_does_not_fit_is_left_aside_aloud(earlier, caplog, card, name, cause):
    start = Model(replace(earlier.card, **card), earlier.weights)
    with caplog.at_level(logging.INFO, "shelfcast"):
        model = train(SHOP, CALENDAR, name=name, steps=2, start=start)
    assert cause in caplog.text
    assert model.files() == train(SHOP, CALENDAR, name=name, steps=2).files()
