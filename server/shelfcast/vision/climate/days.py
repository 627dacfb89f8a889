"""Whether a day's weather was good for shopping."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.vision.quarters import PER_DAY, PER_HOUR, Figures

LOOKS = (8, 12, 17)  # hours of the store's day
NEAR, FURTHEST = PER_HOUR // 2, 2 * PER_HOUR  # quarters

_APART = np.abs(np.arange(PER_DAY) + 0.5 - PER_HOUR * np.array(LOOKS)[:, None])  # (LOOKS, PER_DAY)


def good_weather(curves: Floats) -> Figures:
    """From the share of the time with bad weather by quarter of an hour, (days, PER_DAY), to 1 or 0.

    A look is the hour around its time, or else the nearest frames. Any may be missing, and one bad look
    makes a bad day.
    """
    apart = np.where(np.isfinite(curves)[:, None] & (_APART < FURTHEST), _APART, np.nan)
    used = apart <= np.fmax(np.fmin.reduce(apart, 2, keepdims=True), NEAR)
    quarters = used.sum(2)
    bad = 2 * (np.nan_to_num(curves)[:, None] * used).sum(2) > quarters
    return Figures(np.where(quarters.any(1), 1.0 - bad.any(1), np.nan), (quarters > 0).mean(1))
