"""Forecasts added up by supplier, category, store, region or chain, and by week or month."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
import polars as pl
from scipy import stats

from shelfcast.analysis.comovement import PastErrors, group_sums, pair_products
from shelfcast.analysis.spans import QUANTILES, SpanDemand, Spans, span_demand
from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.classes.selection import selling_series
from shelfcast.forecasting.features.panel import chain_panel
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.smoothing import ratio
from shelfcast.planning.outputs import DECIMALS, QUANTILE_COLUMNS
from shelfcast.tables.links import by_preference, supplier_rows, warehouses
from shelfcast.tables.schema import Tables

Grouping = Literal["supplier", "category", "store", "region", "chain"]
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)
QUANTILE_NAMES = [name.removeprefix("cumulative_") for name in QUANTILE_COLUMNS]
_LOWER = (np.sign(0.5 - QUANTILES) + 1) / 2

TOTALS = pl.Schema(
    {"by": pl.String(), "group": pl.String(), "start": pl.Date(), "end": pl.Date()}
    | {"days": pl.Int64(), "partial": pl.Boolean(), "series": pl.Int64()}
    | dict.fromkeys(["demand", *QUANTILE_NAMES], pl.Float64())
)


def forecast_totals(
    tables: Tables,
    forecast: Forecast,
    per: str = "week",
    groupings: Sequence[Grouping] = GROUPINGS,
    stores: Sequence[str] = (),
) -> pl.DataFrame:
    """The columns of TOTALS, over the forecast's whole horizon. Every grouping adds up to the same chain.

    `forecast` is of customers' demand, as `predict` gives it: without what stores order from a warehouse.
    """
    series = grouped_series(tables, forecast.has_sold, stores)
    if series.is_empty():
        return TOTALS.to_frame()
    rows = series["series"].to_numpy()
    spans = Spans.covering(forecast.calendar, forecast.demand.horizon, per)
    demand = span_demand(forecast.demand.take(rows), spans)
    past = PastErrors(chain_panel(tables, forecast.calendar), rows)
    windows = list(zip(spans.edges[:-1], np.diff(spans.edges), strict=True))

    frames = []
    for grouping in dict.fromkeys(groupings):
        group = series[grouping].rank("dense").to_numpy().astype(np.int64) - 1
        shared, silent = np.stack([past.comovement(lead, days, group) for lead, days in windows], axis=2)
        figures = np.dstack([group_sums(demand.mean, group), _quantiles(demand, group, shared, silent)])
        keys = series.group_by(group=grouping).agg(series=pl.len()).sort("group")
        frames.append(
            keys.join(spans.frame(), how="cross", maintain_order="left_right")
            .hstack(
                pl.DataFrame(
                    np.vstack(list(figures)).round(DECIMALS), ["demand", *QUANTILE_NAMES], orient="row"
                )
            )
            .with_columns(by=pl.lit(grouping))
            .select(TOTALS.names())
            .cast(TOTALS)
        )
    return pl.concat(frames)


def grouped_series(tables: Tables, has_sold: Flags, stores: Sequence[str] = ()) -> pl.DataFrame:
    """The selling series, with a column for each grouping."""
    return (
        selling_series(tables, has_sold, stores)
        .join(_outside_suppliers(tables), on="series", how="left", maintain_order="left")
        .with_columns(pl.col("supplier").fill_null(""), chain=pl.lit("all"))
    )


def _outside_suppliers(tables: Tables) -> pl.DataFrame:
    """series, supplier: the preferred one, followed through warehouses to whoever supplies those."""
    preferred = (
        by_preference(supplier_rows(tables))
        .unique("series", keep="first")
        .select("series", "store", "sku", "supplier")
    )
    upstream = preferred.select("sku", supplier="store", further="supplier")
    for _ in range(len(warehouses(tables))):
        preferred = preferred.join(upstream, on=["supplier", "sku"], how="left")
        preferred = preferred.with_columns(supplier=pl.coalesce("further", "supplier")).drop("further")
    return preferred.select("series", "supplier")


def _quantiles(demand: SpanDemand, group: Ints, shared: Floats, silent: Floats) -> Floats:
    """Shape (groups, spans, QUANTILES), from a Comovement's two figures of shape (groups, spans).

    A total of many series is about gamma. One that a single series rules keeps that series' own shape.
    """
    mean = group_sums(demand.mean, group)
    variance = group_sums(demand.sd**2, group) + shared * pair_products(demand.mean, group)
    smooth = _gamma_quantiles(mean, variance)
    narrowing = ratio(np.sqrt(variance), group_sums(demand.sd, group), otherwise=1)[..., None]
    own = mean[..., None] + narrowing * (group_sums(demand.quantiles, group) - mean[..., None])
    ruled = ratio(group_sums(demand.sd**3, group), variance**1.5, otherwise=1)[..., None]

    # A run of zero sales is taken for an empty shelf, but the customers may really have stayed away.
    # So the lower quantiles allow for series falling silent as they have before, unless one is all but alone.
    falling = silent * (1 - silent) * group_sums(demand.mean**2, group)
    drop = (smooth - _gamma_quantiles(mean * (1 - silent), variance + falling)) * _LOWER
    quantiles = np.sort(ruled * own + (1 - ruled) * smooth - (1 - ruled**4) * drop).clip(min=0)
    whole = group_sums(~demand.whole * 1.0, group) == 0
    return np.where(whole[:, None, None], np.rint(quantiles), quantiles)


def _gamma_quantiles(mean: Floats, variance: Floats) -> Floats:
    mean, variance = (np.maximum(values, 1e-9)[..., None] for values in (mean, variance))
    return stats.gamma.ppf(QUANTILES, mean**2 / variance, scale=variance / mean)
