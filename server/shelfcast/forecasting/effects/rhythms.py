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
    """Log effects as foreseen, shape (2, series, periods), and in hindsight, shape (series, past periods).

    The two parts are the effect on the series' groups and the less certain one on its item.
    """
    expected, day_noise = _ordinary_counts(evidence, effect, groups, timeline)
    # Time runs down the rows here, so that an occasion's periods are quick to pick.
    counts, expected = np.ascontiguousarray(evidence.counts.T), np.ascontiguousarray(expected.T)
    foreseen, hindsight = (
        np.zeros((timeline.length, *groups.store.shape, 2), np.float32),
        np.zeros_like(counts),
    )
    for occasion in occasions:
        columns = occasion.columns
        past = columns[columns < timeline.past]
        applies = occasion.stores[groups.store].astype(np.float32)
        applied = applies[:, : len(past)]
        learned = _learn(
            counts[past].T * applied, expected[past].T * applied, groups, day_noise, occasion.monthly
        )
        # An occasion of several periods is foreseen from those that ended before it began.
        starts = latest(np.diff(columns, prepend=-2)[None] > 1)[0]
        known = np.where(columns < timeline.past, starts, len(past))
        foreseen[columns] += (np.pad(learned, ((0, 0), (0, 0), (1, 0)))[..., known] * applies).T
        explained = (learned[..., -1:].sum(0) * applied).T
        hindsight[past] += explained
        expected[past] *= np.exp(explained)
    return np.ascontiguousarray(foreseen.T).clip(-3, 3), np.ascontiguousarray(hindsight.T).clip(-3, 3)


def _learn(sold: Floats, usual: Floats, groups: Groups, day_noise: float, monthly: bool) -> Floats:
    """An occasion's two effects as known after each of its periods, shape (2, series, periods)."""
    learned = np.zeros((2, *sold.shape), np.float32)
    for group, doubt, part in (
        (groups.chain, 0.5, 0),
        (groups.store, 3, 0),
        (groups.category, 3, 0),
        (groups.item, 6, 1),
    ):
        group_sold, group_usual = sum_by(sold, group), sum_by(usual, group)
        times, due = (group_usual > 0).cumsum(1, dtype=np.float32), group_usual.cumsum(1)
        change = np.log((group_sold.cumsum(1) + 1) / (due + 1))
        variance = 1 / (due + 1) + day_noise / times.clip(min=1)
        learned[part] += beyond_noise(change, doubt * (12 if monthly else 1) * variance)[group]
        usual = usual * np.exp(change * (due / (due + 5)))[group]
    return learned


def _ordinary_counts(
    evidence: Evidence, effect: Floats, groups: Groups, timeline: Timeline
) -> tuple[Floats, float]:
    """What each period would have sold with no occasion, and how far an ordinary one strays from that."""
    counts, span = evidence.counts, 14 if timeline.daily else 4
    expected = evidence.expected(effect, span, hindsight=True)
    day_noise = _day_noise(counts, expected, groups)
    # A peak must not raise the level that it is measured against.
    surprise = np.log((sum_by(counts, groups.store) + 5) / (sum_by(expected, groups.store) + 5))
    ordinary = (1 / (1 + (surprise**2 / (4 * day_noise)) ** 2))[groups.store]
    calm = Evidence(evidence.demand, evidence.worth * ordinary)
    return calm.expected(effect, span, hindsight=True) / ordinary, day_noise


def _day_noise(counts: Floats, expected: Floats, groups: Groups) -> float:
    """The variance of the whole chain's log surprise in an ordinary period."""
    sold, due = sum_by(counts, groups.chain), sum_by(expected, groups.chain)
    surprises = np.log((sold + 1) / (due + 1))[due > 0]
    return max(float(np.median(surprises**2)) * 2.2, 0.002) if len(surprises) else 1.0
