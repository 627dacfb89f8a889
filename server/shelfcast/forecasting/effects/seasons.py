"""The yearly season, from earlier years of the series' chain, store, category and item."""

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.forecasting.effects.evidence import Evidence
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import (
    around,
    beyond_noise,
    ratio,
    sum_by,
    upcoming,
)

YEAR_WEIGHTS = (1.0, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)
WIDE_DAYS, NARROW_DAYS = 4.0, 1.5


def yearly_season(evidence: Evidence, effect: Floats, groups: Groups, timeline: Timeline) -> list[Floats]:
    """Log effects of shape (series, periods): the groups' slow moves, their sharp ones, and the item's.

    Each is what earlier years did, less what may have been chance, times a weight that starts at a
    prior and follows how well that kind of move has repeated in this shop.
    """
    parts = [np.zeros((len(groups.store), timeline.length), np.float32) for _ in range(3)]
    if timeline.length * timeline.days <= 365 or timeline.past * timeline.days < 300:
        return parts
    counts, expected = evidence.counts, evidence.expected(effect, 250 / timeline.days, hindsight=True)
    # (group, days smoothed over, part, size of a move that is as likely chance as season, prior weight)
    for group, days, part, chance, prior in (
        (groups.chain, WIDE_DAYS, 0, 0.06, 0.9),
        (groups.store, WIDE_DAYS, 0, 0.06, 0.9),
        (groups.category, WIDE_DAYS, 0, 0.06, 0.9),
        (groups.chain, NARROW_DAYS, 1, 0.2, 0.6),
        (groups.category, NARROW_DAYS, 1, 0.25, 0.6),
        (groups.item, WIDE_DAYS, 2, 0.4, 0.5),
    ):
        span = days / timeline.days
        sold, due = around(sum_by(counts, group), span), around(sum_by(expected, group), span)
        move, certainty = np.log((sold + 2) / (due + 2)), due / (due + 10)
        season = _earlier_years(move, due, chance, timeline)
        weight = _earned_weight(season[:, : timeline.past], move, certainty, prior, timeline)
        parts[part] += (weight * season)[group]
        expected = expected * np.exp(move * certainty)[group]
    return parts


def _earlier_years(move: Floats, due: Floats, chance: float, timeline: Timeline) -> Floats:
    total, weights, years, volume = np.zeros((4, len(move), timeline.length), np.float32)
    seen = due / (due + 1)
    moved = seen * move
    for year, weight in enumerate(YEAR_WEIGHTS, 1):
        lag = round(year * 365.25 / timeline.days)
        if lag < timeline.length:
            now, then = np.s_[:, lag : lag + timeline.past], np.s_[:, : timeline.length - lag]
            total[now] += weight * moved[then]
            weights[now] += weight * seen[then]
            years[now] += seen[then]
            volume[now] += due[then]
    season = beyond_noise(ratio(total, weights), chance**2 / years.clip(min=1) + 4 / (volume + 0.1))
    # No move is known before a group's first anniversary, so its season starts from zero there.
    first = upcoming(years > 0.5)[:, :1].clip(max=timeline.length - 1)
    return (season - np.take_along_axis(season, first, axis=1)) * (np.arange(timeline.length) > first)


def _earned_weight(
    season: Floats, move: Floats, certainty: Floats, prior: float, timeline: Timeline
) -> float:
    """The slope of the moves that came on those foreseen, both over two weeks."""
    lag = 2 * timeline.week
    foreseen, came = season[:, lag:] - season[:, :-lag], move[:, lag:] - move[:, :-lag]
    weight = certainty[:, lag:] * certainty[:, :-lag] * timeline.days
    doubt = 3.0  # as much as a month of moves by a third
    slope = ((weight * foreseen * came).sum() + doubt * prior) / ((weight * foreseen**2).sum() + doubt)
    return float(np.clip(slope, 0, 1.2))
