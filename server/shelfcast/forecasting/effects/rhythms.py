"""What weekdays and occasions do to demand. Each period's effect is learned from the periods before it."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.forecasting.effects.evidence import Evidence
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.occasions import Occasion
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import beyond_noise, latest, sum_by, trailing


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
    running = np.pad(factors, ((0, 0), (7, 0)), constant_values=1).cumsum(1)
    return factors * 7 / (running[:, 7:] - running[:, :-7])


def occasion_effects(
    evidence: Evidence, effect: Floats, occasions: list[Occasion], groups: Groups, timeline: Timeline
) -> tuple[Floats, Floats]:
    """Log effects: as foreseen, shape (series, periods), and in hindsight, shape (series, past periods)."""
    counts, span = evidence.counts, 14 if timeline.daily else 4
    expected = evidence.expected(effect, span, hindsight=True)
    # A peak must not raise the level that it is measured against.
    day_noise = _day_noise(counts, expected, groups)
    surprise = np.log((sum_by(counts, groups.store) + 5) / (sum_by(expected, groups.store) + 5))
    ordinary = (1 / (1 + (surprise**2 / (4 * day_noise)) ** 2))[groups.store]
    expected = (
        Evidence(evidence.demand, evidence.worth * ordinary).expected(effect, span, hindsight=True) / ordinary
    )
    # Time runs down the rows here, so that an occasion's periods are quick to pick.
    counts, expected = np.ascontiguousarray(counts.T), np.ascontiguousarray(expected.T)
    foreseen, hindsight = np.zeros((timeline.length, counts.shape[1]), np.float32), np.zeros_like(counts)
    for occasion in occasions:
        columns = occasion.columns
        past = columns[columns < timeline.past]
        applies = occasion.stores[groups.store].astype(np.float32)
        sold, usual = counts[past].T * applies[:, : len(past)], expected[past].T * applies[:, : len(past)]
        learned = np.zeros_like(sold)
        for group, doubt in ((groups.chain, 0.5), (groups.store, 3), (groups.category, 3), (groups.item, 6)):
            group_sold, group_usual = sum_by(sold, group), sum_by(usual, group)
            doubt *= 12 if occasion.monthly else 1
            times, due = (group_usual > 0).cumsum(1, dtype=np.float32), group_usual.cumsum(1)
            change = np.log((group_sold.cumsum(1) + 1) / (due + 1))
            learned += beyond_noise(change, doubt * (1 / (due + 1) + day_noise / times.clip(min=1)))[group]
            usual = usual * np.exp(change * (due / (due + 5)))[group]
        # An occasion of several periods is foreseen from those that ended before it began.
        starts = latest(np.diff(columns, prepend=-2)[None] > 1)[0]
        known = np.where(columns < timeline.past, starts, len(past))
        foreseen[columns] += (np.pad(learned, ((0, 0), (1, 0)))[:, known] * applies).T
        hindsight[past] += (learned[:, -1:] * applies[:, : len(past)]).T
        expected[past] *= np.exp(learned * applies[:, : len(past)]).T
    return np.ascontiguousarray(foreseen.T).clip(-3, 3), np.ascontiguousarray(hindsight.T).clip(-3, 3)


def _day_noise(counts: Floats, expected: Floats, groups: Groups) -> float:
    """The variance of the whole chain's log surprise in an ordinary period."""
    sold, due = sum_by(counts, groups.chain), sum_by(expected, groups.chain)
    surprises = np.log((sold + 1) / (due + 1))[due > 0]
    return max(float(np.median(surprises**2)) * 2.2, 0.002) if len(surprises) else 1.0
