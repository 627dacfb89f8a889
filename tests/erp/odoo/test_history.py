from collections import Counter
from datetime import datetime, timedelta

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shelfcast_erp.odoo.history import LONGEST_OPEN_STOCKOUT_DAYS, empty_days

START = datetime(2025, 3, 3)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(-3, 6), st.dictionaries(st.integers(0, 200), st.integers(-4, 4), min_size=1, max_size=12))
def test_empty_days_agree_with_a_look_at_the_shelf_every_hour(opening, changes):
    hours = sorted(changes)
    entries = pl.DataFrame({"at": [START + timedelta(hours=hour) for hour in hours]}).with_columns(
        warehouse=1, product=1, change=pl.Series([changes[hour] for hour in hours], dtype=pl.Float64)
    )
    held = pl.DataFrame({"warehouse": 1, "product": 1, "on_hand": opening + sum(changes.values())}).cast(
        pl.Int32
    )
    found = empty_days(entries.with_columns(sale=pl.col("change") < 0), held)

    expected, stock, selling = Counter(), opening, False
    for hour in range(hours[-1] + 24 * LONGEST_OPEN_STOCKOUT_DAYS):
        stock, selling = stock + changes.get(hour, 0), selling or changes.get(hour, 0) < 0
        if selling and stock <= 0 and 6 <= hour % 24 < 22:
            expected[(START + timedelta(hours=hour)).date()] += 1 / 16
    assert dict(found.filter(pl.col("stockout") > 0).select("date", "stockout").rows()) == pytest.approx(
        expected
    )
