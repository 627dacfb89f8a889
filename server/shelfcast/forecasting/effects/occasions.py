"""What occasions do to demand. Each period's effect is learned from the periods before it."""

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.effects.evidence import Evidence
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.occasions import Occasion
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import beyond_noise, sum_by


def occasion_effects(
    evidence: Evidence, effect: Floats, occasions: list[Occasion], groups: Groups, timeline: Timeline
) -> tuple[Floats, Floats]:
    """Log effects as foreseen, shape (2, series, periods), and in hindsight, shape (series, past periods).

    The two parts are the effect on the series' groups and the less certain one on its item.
    """
    expected, day_noise = _ordinary_counts(evidence, effect, groups, timeline)
    # Time runs down the rows here, so that an occasion's periods are quick to pick.
    counts, expected = np.ascontiguousarray(evidence.counts.T), np.ascontiguousarray(expected.T)
    foreseen = np.zeros((2, timeline.length, len(groups.store)), np.float32)
    hindsight = np.zeros_like(counts)
    for occasion in occasions:
        columns = occasion.columns
        past = columns[columns < timeline.past]
        applies = occasion.stores.T.astype(np.float32).take(groups.store, axis=1)
        applied = applies[: len(past)]
        learned = _learn(
            counts[past] * applied, expected[past] * applied, groups, day_noise, occasion.monthly
        )
        _foresee(learned, columns, applies, foreseen)
        explained = (learned[0, -1] + learned[1, -1]) * applied
        hindsight[past] += explained
        expected[past] *= np.exp(explained)
    return _by_series(foreseen), _by_series(hindsight)


def _by_series(effects: Floats) -> Floats:
    return np.ascontiguousarray(effects.clip(-3, 3, out=effects).swapaxes(-1, -2))


@compiled
def _foresee(learned: Floats, columns: Ints, applies: Floats, foreseen: Floats) -> None:
    """An occasion of several periods is foreseen from those that ended before it began."""
    past, known = learned.shape[1], 0
    for n in range(len(columns)):
        if n >= past or columns[n] != columns[max(n - 1, 0)] + 1:
            known = min(n, past)
        for part in range(2 if known else 0):
            target, effect, applied = foreseen[part, columns[n]], learned[part, known - 1], applies[n]
            for series in range(len(target)):
                target[series] += effect[series] * applied[series]


def _learn(sold: Floats, usual: Floats, groups: Groups, day_noise: float, monthly: bool) -> Floats:
    """An occasion's two effects as known after each of its periods, shape (2, periods, series)."""
    learned = np.zeros((2, *sold.shape), np.float32)
    for group, doubt, part in (
        (groups.chain, 0.5, 0),
        (groups.store, 3, 0),
        (groups.category, 3, 0),
        (groups.item, 6, 1),
    ):
        group_sold, due, times = _so_far(sold, usual, group)
        change = np.log((group_sold + 1) / (due + 1))
        variance = (1 / (due + 1) + day_noise / np.maximum(times, 1)) * (doubt * (12 if monthly else 1))
        learned[part] += beyond_noise(change, variance).take(group, axis=1)
        if not part:
            usual *= np.exp(change * (due / (due + 5))).take(group, axis=1)
    return learned


@compiled
def _so_far(sold: Floats, usual: Floats, group: Ints) -> Floats:
    """Running totals of what each group sold, what it usually does, and its periods: (3, periods, groups)."""
    sums = np.zeros((3, len(sold), group.max() + 1), np.float32)
    for t in range(len(sold)):
        units, due, times = sums[0, t], sums[1, t], sums[2, t]
        series = 0
        while series < len(group):  # neighbours are mostly of one group
            own, own_units, own_due = group[series], np.float32(0), np.float32(0)
            while series < len(group) and group[series] == own:
                own_units += sold[t, series]
                own_due += usual[t, series]
                series += 1
            units[own] += own_units
            due[own] += own_due
        for own in range(len(due)):
            times[own] = due[own] > 0
        for part in range(3 if t else 0):
            now, before = sums[part, t], sums[part, t - 1]
            for own in range(len(now)):
                now[own] += before[own]
    return sums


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
