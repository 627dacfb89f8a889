"""Forecasts added up by supplier, category, store, region or chain, and by week or month."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
import polars as pl
from scipy import stats

from shelfcast.analysis.comovement import PastErrors, group_sums, pair_products
from shelfcast.analysis.selection import selling_series
from shelfcast.analysis.spans import QUANTILES, SpanDemand, Spans, span_demand
from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.smoothing import ratio
from shelfcast.planning.outputs import DECIMALS, QUANTILE_COLUMNS
from shelfcast.tables.links import by_preference, supplier_rows, warehouses
from shelfcast.tables.schema import Tables

Grouping = Literal["supplier", "category", "store", "region", "chain"]
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)
QUANTILE_NAMES = [name.removeprefix("cumulative_") for name in QUANTILE_COLUMNS]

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
    """The columns of TOTALS, over the forecast's whole horizon. Every grouping adds up to the same chain."""
    series = grouped_series(tables, stores)
    if series.is_empty():
        return TOTALS.to_frame()
    rows = series["series"].to_numpy()
    spans = Spans.covering(forecast.calendar, forecast.demand.horizon, per)
    demand = span_demand(forecast.demand.take(rows), spans)
    past = PastErrors(build_panel(tables, forecast.calendar, horizon=0), rows)
    windows = list(zip(spans.edges[:-1], np.diff(spans.edges), strict=True))

    frames = []
    for grouping in dict.fromkeys(groupings):
        group = series[grouping].rank("dense").to_numpy().astype(np.int64) - 1
        shared = np.stack([past.shared_variance(lead, days, group) for lead, days in windows], axis=1)
        figures = np.dstack([group_sums(demand.mean, group), _quantiles(demand, group, shared)])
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


def grouped_series(tables: Tables, stores: Sequence[str] = ()) -> pl.DataFrame:
    """The selling series, with a column for each grouping."""
    return (
        selling_series(tables, stores)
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


def _quantiles(demand: SpanDemand, group: Ints, shared: Floats) -> Floats:
    """Shape (groups, spans, QUANTILES), from the `shared` variance of shape (groups, spans).

    A total of many series is about gamma. One that a single series rules keeps that series' own shape.
    """
    mean = group_sums(demand.mean, group)
    variance = group_sums(demand.sd**2, group) + shared * pair_products(demand.mean, group).clip(min=0)
    centre, spread = (np.maximum(values, 1e-9)[..., None] for values in (mean, variance))
    smooth = stats.gamma.ppf(QUANTILES, centre**2 / spread, scale=spread / centre)

    narrowing = ratio(np.sqrt(variance), group_sums(demand.sd, group), otherwise=1)[..., None]
    own = centre + narrowing * (group_sums(demand.quantiles, group) - centre)
    ruled = ratio(group_sums(demand.sd**3, group), variance**1.5, otherwise=1)[..., None]
    quantiles = (ruled * own + (1 - ruled) * smooth).clip(min=0)
    return np.where(
        (group_sums(~demand.whole * 1.0, group) == 0)[:, None, None], np.rint(quantiles), quantiles
    )
