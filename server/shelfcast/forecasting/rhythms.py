"""What weekdays and occasions do to demand. Each period's effect is learned from the periods before it."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.forecasting.evidence import Evidence
from shelfcast.forecasting.groups import Groups
from shelfcast.forecasting.occasions import Occasion
from shelfcast.forecasting.smoothing import around, beyond_noise, latest, ratio, sum_by, trailing
from shelfcast.forecasting.timeline import Timeline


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
    return shared, shared * departure(counts, expected * shared, 26, 8)


def occasion_effects(
    evidence: Evidence, effect: Floats, occasions: list[Occasion], groups: Groups, timeline: Timeline
) -> tuple[Floats, Floats]:
    """Log effects: as foreseen, shape (series, periods), and in hindsight, shape (series, past periods)."""
    counts, expected = evidence.counts, evidence.expected(effect, 14 if timeline.daily else 4, hindsight=True)
    day_noise = _day_noise(counts, expected, groups)
    # Time runs down the rows here, so that an occasion's periods are quick to pick.
    counts, expected = np.ascontiguousarray(counts.T), np.ascontiguousarray(expected.T)
    foreseen, hindsight = np.zeros((timeline.length, counts.shape[1]), np.float32), np.zeros_like(counts)
    for occasion in occasions:
        columns = occasion.columns
        past = columns[columns < timeline.past]
        applies = occasion.stores[groups.store].astype(np.float32)
        sold, usual = counts[past].T * applies[:, : len(past)], expected[past].T * applies[:, : len(past)]
        learned = np.zeros_like(sold)
        for group, doubt in ((groups.chain, 2), (groups.store, 6), (groups.category, 6), (groups.item, 12)):
            group_sold, group_usual = sum_by(sold, group), sum_by(usual, group)
            times, due = (group_usual > 0).cumsum(1, dtype=np.float32), group_usual.cumsum(1)
            change = np.log((group_sold.cumsum(1) + 1) / (due + 1))
            learned += beyond_noise(change, doubt * (1 / (due + 1) + day_noise / times.clip(min=1)))[group]
            usual = usual * np.exp(change * (due / (due + 5)))[group]
        # An occasion of several periods is foreseen from those that ended before it began.
        starts = latest(np.diff(columns, prepend=-2)[None] > 1)[0]
        known = np.where(columns < timeline.past, starts, len(past))
        foreseen[columns] += (np.pad(learned, ((0, 0), (1, 0)))[:, known] * applies).T
        explained = (learned * applies[:, : len(past)]).T
        hindsight[past] += explained
        expected[past] *= np.exp(explained)
    return np.ascontiguousarray(foreseen.T).clip(-3, 3), np.ascontiguousarray(hindsight.T).clip(-3, 3)


def _day_noise(counts: Floats, expected: Floats, groups: Groups) -> float:
    """The variance of the whole chain's log surprise in an ordinary period."""
    sold, due = sum_by(counts, groups.chain), sum_by(expected, groups.chain)
    surprises = np.log((sold + 1) / (due + 1))[due > 0]
    return max(float(np.median(surprises**2)) * 2.2, 0.002) if len(surprises) else 1.0
