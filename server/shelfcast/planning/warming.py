"""Compiling planning's loops ahead of the first plan."""

from datetime import date

import numpy as np
import polars as pl

from shelfcast.forecasting.demand import LEVELS, Demand
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar
from shelfcast.planning.plan import lookahead, make_plan
from shelfcast.tables.validation import build_tables


def warm_up() -> None:
    """Plan a shop of one item. After an install that takes seconds, which later processes are then spared."""
    item = pl.DataFrame({"sku": ["item"]})
    tables = build_tables(
        {
            "stock": item.with_columns(store=pl.lit("store"), on_hand=0),
            "suppliers": item.with_columns(supplier=pl.lit("supplier"), lead_time_days=1),
        }
    )
    calendar = Calendar(date(2025, 1, 1))
    nothing, yes = np.zeros((1, lookahead(tables, calendar, 1)), np.float32), np.ones(1, bool)
    demand = Demand(nothing, nothing, np.zeros((*nothing.shape, len(LEVELS)), np.float32), yes)
    make_plan(tables, Forecast(calendar, demand, yes, np.zeros(1, np.int64), ~yes), 1)
