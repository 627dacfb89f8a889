"""Everything that moves a series' demand away from its level, estimated in turn."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.effects.evidence import Evidence
from shelfcast.forecasting.effects.lifts import fit_lifts, offer_effect
from shelfcast.forecasting.effects.occasions import occasion_effects
from shelfcast.forecasting.effects.seasons import yearly_season
from shelfcast.forecasting.effects.weekdays import weekday_factors
from shelfcast.forecasting.history.conditions import Conditions
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.occasions import Occasion
from shelfcast.forecasting.history.offers import Offers
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import delayed, ratio, sum_by


@dataclass(frozen=True)
class Peers:
    """A grouping of the series, with arrays of shape (groups, periods)."""

    group: Ints  # each series' group
    counts: Floats  # past periods
    expected: Floats
    promoted: Floats  # the share of the group that is on promotion; larger series count more
    share: Floats  # (series, 1): how much each counts in that


@dataclass(frozen=True)
class Effects:
    offer_slopes: Floats  # (series, drivers)
    # Log effects, shape (series, periods)
    offer: Floats
    weather: Floats
    occasion: Floats  # in two parts, along a first axis
    season: list[Floats]
    whole_season: Floats
    # Shape (series, past periods)
    past_factor: Floats  # all of the above together
    shared_weekday: Floats
    weekday: Floats
    peers: list[Peers]


def estimate_effects(
    evidence: Evidence,
    offers: Offers,
    conditions: Conditions,
    occasions: list[Occasion],
    groups: Groups,
    timeline: Timeline,
) -> Effects:
    past = timeline.past
    slopes, weather = fit_lifts(evidence, offers, conditions, groups, timeline)
    offer = offer_effect(offers, slopes)
    lift = np.exp(offer + weather)[:, :past]
    shared_weekday, weekday = weekday_factors(evidence, lift, groups, timeline)
    weekly = delayed(weekday, timeline.week, 1.0)
    occasion, hindsight = occasion_effects(evidence, lift * weekly, occasions, groups, timeline)
    season = yearly_season(evidence, lift * weekly * np.exp(hindsight), groups, timeline)
    whole_season = season[0] + season[1] + season[2]
    past_factor = lift * np.exp((whole_season + occasion.sum(0))[:, :past])

    expected = evidence.expected(past_factor * weekly, 8 * timeline.week, hindsight=False)
    size = (
        np.sqrt(ratio(evidence.counts.sum(1), (evidence.worth > 0).sum(1).astype(np.float32)))[:, None] + 0.01
    )
    promoted = offers.promoted * size
    peers = [
        Peers(
            group,
            sum_by(evidence.counts, group),
            sum_by(expected, group),
            sum_by(promoted, group) / sum_by(size, group),
            size / sum_by(size, group)[group],
        )
        for group in (groups.store, groups.shelf, groups.item)
    ]
    return Effects(
        slopes, offer, weather, occasion, season, whole_season, past_factor, shared_weekday, weekday, peers
    )
