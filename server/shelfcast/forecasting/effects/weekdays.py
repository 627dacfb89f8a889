"""What weekdays do to demand. Each period's factor is learned from the periods up to it."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.forecasting.effects.evidence import Evidence
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import beyond_noise, sum_by, trailing


def weekday_factors(
    evidence: Evidence, effect: Floats, groups: Groups, timeline: Timeline
) -> tuple[Floats, Floats]:
    """The factor of each past period's weekday, as known at its end: from the series' groups, and its own."""
    counts, expected = evidence.counts, evidence.expected(effect, 4 * timeline.week, hindsight=False)
    shared = np.ones_like(counts)
    if not timeline.daily:
        return shared, shared

    def departure(sold: Floats, expected: Floats, weeks: int, doubt: float) -> Floats:
        due = trailing(expected, weeks, 7) + 1
        return np.exp(beyond_noise(np.log((trailing(sold, weeks, 7) + 1) / due), doubt / due))

    for group, weeks, doubt in ((groups.chain, 12, 2), (groups.store, 12, 4), (groups.category, 26, 8)):
        shared = (
            shared * departure(sum_by(counts, group), sum_by(expected * shared, group), weeks, doubt)[group]
        )
    return _levelled(shared), _levelled(shared * departure(counts, expected * shared, 26, 8))


def _levelled(factors: Floats) -> Floats:
    """Scaled so that each week's mean is 1: a rise on all weekdays is no weekday effect."""
    week = factors.copy()
    for back in range(1, 7):
        week[:, :back] += 1
        week[:, back:] += factors[:, :-back]
    return 7 * factors / week
