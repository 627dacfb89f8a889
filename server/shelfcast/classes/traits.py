"""How each series sells: the features that demand classes are found from."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.smoothing import ratio, sum_by
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series

MEMORY_DAYS, RECENT_DAYS = 42, 10  # a day's weight fades by 1/e over these
FEWEST_DAYS = 7  # on sale; with fewer, a series has no class
_PRIOR_DAYS = 2  # of the usual rate, added to each rate that rests on only some days


@dataclass(frozen=True)
class Traits:
    known: Flags  # (series,): on sale for long enough to tell
    rate: Floats  # (series,): demand on an open day, what empty shelves hid included
    features: dict[str, Floats]  # each (series,)


def measure_traits(tables: Tables, panel: Panel, rows: Ints) -> Traits:
    """Only the series in `rows` can be known, and no other has a say in their scale."""
    past, days, store = panel.timeline.past, panel.timeline.days, panel.groups.store
    seen = panel.trust * ~panel.silence.was_empty
    known = np.isin(np.arange(len(seen)), rows) & (seen.sum(1) * days >= FEWEST_DAYS)
    # Age counts from the last period seen, so a shelf that has long been empty keeps its last rate.
    last_seen = past - 1 - (seen > 0)[:, ::-1].argmax(1)
    age = np.maximum(last_seen[:, None] - np.arange(past), 0).astype(np.float32) * days
    weight, daily = seen * np.exp(-age / MEMORY_DAYS), panel.demand / days
    rate = ratio((daily * weight).sum(1), weight.sum(1))

    def rate_on(weights: Floats) -> Floats:
        return ((daily * weights).sum(1) + _PRIOR_DAYS / days * rate) / (weights.sum(1) + _PRIOR_DAYS / days)

    _, rain, good_weather = panel.conditions.weather[..., :past]
    occasions = {
        "on events": (panel.event[:, :past] > 0)[store],
        "in fine weather": ((good_weather > 0) | (rain < 0))[store],
        "on promotion": panel.offers.promoted[:, :past] > 0.5,
    }
    store_mean = ratio(sum_by((rate * known)[:, None], store), sum_by(known[:, None] * 1.0, store))[store, 0]
    amounts = {
        "demand": rate,
        "recent demand": rate_on(seen * np.exp(-age / RECENT_DAYS)),
        **{f"demand {when}": rate_on(weight * on) for when, on in occasions.items() if on[known].any()},
        "demand against the store's mean": ratio(rate, store_mean),
    }
    if (price := _prices(tables, panel)) is not None:
        amounts["takings"] = rate * price
    features = {name: _log_scale(values, known) for name, values in amounts.items()}
    features["share of periods with a sale"] = ratio(((daily > 0) * weight).sum(1), weight.sum(1))
    return Traits(known, rate, features)


def _log_scale(values: Floats, known: Flags) -> Floats:
    """Logarithms, in which what sells nothing lies just below the slow sellers and not far off alone."""
    selling = values[known & (values > 0)]
    return np.log1p(values / (0.2 * np.median(selling))) if len(selling) else values


def _prices(tables: Tables, panel: Panel) -> Floats | None:
    """Each series' latest price, else its item's, else the median. None if there are no prices."""
    begun = tables.prices.filter(pl.col("start") < panel.timeline.calendar.as_of)
    latest = per_series(begun, tables.stock).sort("start", ~pl.col("chain_wide"))
    latest = latest.unique("series", keep="last").select("series", own="price")
    series = tables.stock.select("sku").with_row_index("series")
    price = (
        series.join(latest, on="series", how="left", maintain_order="left")
        .join(tables.items.select("sku", "price"), on="sku", how="left", maintain_order="left")
        .select(pl.coalesce("own", "price"))
        .to_series()
    )
    return None if price.is_null().all() else price.fill_null(price.median()).to_numpy()
