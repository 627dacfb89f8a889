"""Estimating what would have sold while a shelf was empty."""

import numpy as np

from shelfcast.arrays import Flags, Floats
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import around, delayed, latest, ratio, trailing

CURVES = (1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0)
FEWEST_CASES = 200
FILLED_DAYS = 7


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
    exposure = (1 - stockout ** _exposure_curve(sold, stockout, on_offer)) * offered
    exposure[(stockout == 1) & (sold > 0)] = 0  # goods came and went, so the share says nothing
    on = promoted[:, : timeline.past] > 0.5
    span = 4 if timeline.daily else 2
    before, evidence = np.zeros_like(sold), np.zeros_like(sold)
    for state in (on, ~on):
        counted = state & (exposure > 0)
        units, periods = (delayed(trailing(part * counted, span), 1) for part in (sold, exposure))
        before, evidence = np.where(state, ratio(units, periods), before), np.where(state, periods, evidence)

    # The less of the period was on sale, the more the rate before it counts.
    own = np.minimum(exposure / 0.3, 1)
    demand = np.maximum(own * ratio(sold, exposure) + (1 - own) * before, sold)
    since_on_sale = (np.arange(timeline.past) - latest(exposure > 0)) * timeline.days
    filled = on_offer & (since_on_sale <= FILLED_DAYS) & (evidence > 0.1)
    return demand, np.maximum(exposure, np.float32(0.5) * filled)


def _exposure_curve(sold: Floats, stockout: Floats, on_offer: Flags) -> float:
    """The power p for which 1 - stockout ** p of a period's demand is served.

    The hours lost are mostly late ones, so p is often above 1. The fit has a free level, because a
    period with a stock-out is a busy one to begin with.
    """
    full = (on_offer & (stockout == 0)).astype(np.float32)
    usual = ratio(around(sold * full, 14), around(full, 14))
    partial = on_offer & (stockout > 0) & (stockout < 1) & (usual > 0)
    if partial.sum() < FEWEST_CASES:
        return CURVES[0]
    relative, share = sold[partial] / usual[partial], stockout[partial].astype(np.float64)

    def likelihood(power: float) -> float:
        served = 1 - share**power
        return float((relative * np.log(served / served.sum())).sum())

    return max(CURVES, key=likelihood)
