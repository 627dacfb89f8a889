"""Estimating what would have sold while a shelf was empty."""

import numpy as np

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import around, delayed, latest, ratio, trailing

CURVES = (1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0)
FEWEST_CASES, ENOUGH_CASES = 200, 50_000
FILLED_DAYS = 7
MOST_SCALED = 7  # with no rate before it; as from a launch on a week's last day


def uncensor(
    sold: Floats, stockout: Floats, on_offer: Flags, promoted: Floats, timeline: Timeline
) -> tuple[Floats, Floats]:
    """Demand, and how far each period's figure can be trusted (0 to 1). Shapes are (series, past periods).

    Shelves empty when demand is high, so leaving those periods out would keep a low sample. A part
    period is scaled up, and the first days of an empty shelf get the rate just before them.
    """
    offered = on_offer.astype(np.float32)
    if not stockout.any():
        return sold, offered
    on = promoted[:, : timeline.past] > 0.5
    some = np.s_[:: max(int(((stockout > 0) & (stockout < 1)).sum()) // ENOUGH_CASES, 1)]
    curve = _exposure_curve(sold[some], stockout[some], on_offer[some], on[some])
    exposure = (1 - stockout**curve) * offered
    # Sales from a shelf that was empty throughout: the figure is a flag for "sold out", not a share.
    flagged = (stockout == 1) & (sold > 0)
    span = 4 if timeline.daily else 2
    before, evidence = np.zeros_like(sold), np.zeros_like(sold)
    for state in (on, ~on):
        counted = state & (exposure > 0)
        units, periods = (delayed(trailing(part * counted, span), 1) for part in (sold, exposure))
        before, evidence = np.where(state, ratio(units, periods), before), np.where(state, periods, evidence)

    # The less of the period was on sale, the more the rate before it counts.
    own = np.minimum(exposure * np.where(evidence > 0, np.float32(1 / 0.3), np.float32(MOST_SCALED)), 1)
    demand = np.maximum(own * ratio(sold, exposure) + (1 - own) * before, sold)
    since_on_sale = (np.arange(timeline.past) - latest(exposure > 0)) * timeline.days
    filled = on_offer & (since_on_sale <= FILLED_DAYS) & (evidence > 0.1)
    return demand, np.maximum(exposure, np.float32(0.5) * (filled | flagged))


def _exposure_curve(sold: Floats, stockout: Floats, on_offer: Flags, promoted: Flags) -> float:
    """The power p for which 1 - stockout ** p of a period's demand is served.

    The hours lost are mostly late ones, so p is often above 1. But where shelves empty because the day is
    busy, sales stay high whatever the share, and that says nothing about the hours. So the fit is believed
    only as far as the periods with a stock-out look ordinary.
    """
    usual = np.zeros_like(sold)
    for state in (promoted, ~promoted):
        full = (state & on_offer & (stockout == 0)).astype(np.float32)
        usual += state * ratio(around(sold * full, 28), around(full, 28))
    partial, full_shelf = on_offer & (stockout > 0) & (stockout < 1) & (usual > 0), on_offer & (stockout == 0)
    if partial.sum() < FEWEST_CASES:
        return 1.0
    units, log_share = sold[partial], np.log(stockout[partial].astype(np.float64))
    expected = usual[partial]
    served = {power: expected * -np.expm1(power * log_share) for power in CURVES}
    best = max(CURVES, key=lambda power: (units * np.log(served[power] / served[power].sum())).sum())
    busier = units.sum() / served[best].sum() - 1
    ordinary_miss = 1.25 * np.abs(sold - usual)[full_shelf].sum() / usual[full_shelf].sum()
    return float(1 + (best - 1) * np.clip(1 - busier / (ordinary_miss + 1e-6), 0, 1))
