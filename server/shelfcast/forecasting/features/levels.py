"""Each series' own level and noise at a forecast date, with the known effects taken out."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.forecasting.features.lookback import LONG, MEDIUM, SLOW, Lookback
from shelfcast.forecasting.features.origins import Origins
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.smoothing import ratio

DRIFT_PER_DAY = 0.002  # how fast the log of a level wanders, as a variance
WIDEST_GAP_DOUBT = 0.1


@dataclass(frozen=True)
class Levels:
    """Arrays of shape (samples,), unless stated."""

    by_span: Floats  # (samples, spans)
    level: Floats
    noise: Floats  # variance per unit sold
    doubt: Floats  # variance of the level's log
    own_lift: Floats  # log effect of a promotion, beyond the category's
    factor: Floats  # (samples, lookback): the lookback's, with that lift


def measure_levels(panel: Panel, origins: Origins, past: Lookback) -> Levels:
    lump, days = panel.lump[origins.series], panel.timeline.days
    own_lift = _own_lift(past, lump)
    factor = past.factor * np.exp(own_lift[:, None] * past.promoted)

    # Each span's level leans on the next longer one's, and the longest on the other series.
    units, exposure = past.faded(past.demand), past.faded(factor)
    by_span, level = np.empty_like(units), panel.borrowed_level[origins.series]
    for place, span in reversed(list(enumerate(past.spans))):
        lean = (
            np.minimum(0.7 * lump / level, 0.5) if place == LONG else np.minimum(2 * lump / level, 0.3 * span)
        )
        by_span[:, place] = level = (units[:, place] + lean * level) / (exposure[:, place] + lean)

    # The noisier the series, the further back its level is read.
    noise = _noise(past, factor, by_span[:, MEDIUM], lump)
    best_span = np.sqrt((noise / by_span[:, MEDIUM] + 0.02) / (DRIFT_PER_DAY * days)).clip(
        max=past.spans[SLOW]
    )
    blend = np.exp(-0.5 * np.log(past.spans / best_span[:, None]) ** 2)
    level = (by_span * blend).sum(1) / blend.sum(1)

    seen = past.periods[:, MEDIUM]
    doubt = noise / level / (2 * seen + 0.1) + 0.15 / (1 + seen) ** 2
    doubt += np.minimum((origins.column - past.end) * days * DRIFT_PER_DAY / 2, WIDEST_GAP_DOUBT)
    doubt = np.where(past.has_sold, doubt.clip(max=1), panel.borrowed_variance[origins.series])
    return Levels(by_span, level, noise, doubt, own_lift, factor)


def _own_lift(past: Lookback, lump: Floats) -> Floats:
    units, exposure = past.faded(past.demand)[:, LONG], past.faded(past.factor)[:, LONG]
    units_on, exposure_on = (past.faded(part * past.promoted)[:, LONG] for part in (past.demand, past.factor))
    level = ratio(units, exposure)
    slack = 3 * (lump + level)
    on = (units_on + slack) / (exposure_on * level + slack)
    off = (units - units_on + slack) / ((exposure - exposure_on) * level + slack)
    return np.log(on / off)


def _noise(past: Lookback, factor: Floats, level: Floats, lump: Floats) -> Floats:
    """Steps from one period to the next measure noise without mistaking a drift for it."""
    demand, fading = past.demand, past.fading[1:, SLOW]
    pair = past.weight[:, 1:] * past.weight[:, :-1]
    step = demand[:, 1:] * factor[:, :-1] - demand[:, :-1] * factor[:, 1:]
    units = (demand[:, 1:] + demand[:, :-1]) * factor[:, 1:] * factor[:, :-1]
    slack = 6 * level
    return ((pair * step * step) @ fading + slack * (lump + 0.1 * level)) / ((pair * units) @ fading + slack)
