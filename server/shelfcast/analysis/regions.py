"""Demand by locality: each series' class, and what sells best in each region."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.classes.clustering import CLASS_NAMES, Silhouettes, classify, silhouettes
from shelfcast.classes.selection import selling_series
from shelfcast.classes.traits import measure_traits
from shelfcast.errors import InputError
from shelfcast.forecasting.features.panel import chain_panel
from shelfcast.periods import Calendar
from shelfcast.planning.outputs import DECIMALS
from shelfcast.tables.schema import Tables

DEFAULT_TOP, MOST_TOP = 10, 100


@dataclass(frozen=True)
class Regions:
    calendar: Calendar
    # region, store, sku, name, category, demand_class, daily_demand, component_1, component_2
    classes: pl.DataFrame
    silhouettes: Silhouettes
    explained: float | None  # the first component's share of the variance

    def top_products(self, count: int = 0) -> pl.DataFrame:
        """region, rank, sku, name, daily_demand, store_count, high_in_stores: by demand in all its stores."""
        if not 0 <= count <= MOST_TOP:
            raise InputError(f"top is {count}, and must be from 1 to {MOST_TOP}")
        return (
            self.classes.drop_nulls("daily_demand")
            .group_by("region", "sku", "name")
            .agg(
                pl.sum("daily_demand").round(DECIMALS),
                store_count=pl.len(),
                high_in_stores=(pl.col("demand_class") == "high").sum(),
            )
            .filter(pl.col("daily_demand") > 0)
            .sort("region", -pl.col("daily_demand"), "sku")
            .select(
                "region", pl.int_range(1, pl.len() + 1).over("region").alias("rank"), pl.exclude("region")
            )
            .filter(pl.col("rank") <= (count or DEFAULT_TOP))
        )


def demand_by_locality(tables: Tables, calendar: Calendar, stores: Sequence[str] = ()) -> Regions:
    """The classes compare all the series of `stores`, so low and high mean the same in each of them."""
    panel = chain_panel(tables, calendar)
    series = selling_series(tables, panel.last_sale[:, -1] >= 0, stores)
    rows = series["series"].to_numpy()
    traits = measure_traits(tables, panel, rows)
    classes = classify(traits)
    figures = np.full((len(traits.known), 3), np.nan)
    figures[traits.known] = np.column_stack([traits.rate[traits.known], classes.components])
    table = series.drop("series").with_columns(
        pl.Series("demand_class", CLASS_NAMES).gather(classes.of_series[rows]),
        *pl.DataFrame(
            figures[rows].round(DECIMALS), ["daily_demand", "component_1", "component_2"], orient="row"
        ).fill_nan(None),
    )
    return Regions(
        calendar, table.sort("region", "store", "sku"), silhouettes(traits, classes), classes.explained
    )
