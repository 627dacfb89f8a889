"""Everything that moves a series' demand away from its level, estimated in turn."""

from dataclasses import dataclass

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.forecasting.conditions import Conditions
from shelfcast.forecasting.evidence import Evidence
from shelfcast.forecasting.groups import Groups
from shelfcast.forecasting.lifts import fit_lifts
from shelfcast.forecasting.occasions import Occasion
from shelfcast.forecasting.offers import Offers
from shelfcast.forecasting.rhythms import occasion_effects, weekday_factors
from shelfcast.forecasting.seasons import yearly_season
from shelfcast.forecasting.smoothing import delayed, ratio, sum_by
from shelfcast.forecasting.timeline import Timeline

PEERS = ("store", "shelf", "item")


@dataclass(frozen=True)
class Effects:
    # Log effects, shape (series, periods)
    offer: Floats
    weather: Floats
    occasion: Floats
    season: list[Floats]
    # Shape (series, past periods)
    past_factor: Floats  # all of the above together
    shared_weekday: Floats
    weekday: Floats
    # For each of PEERS, shape (groups, periods)
    peer_counts: dict[str, Floats]
    peer_expected: dict[str, Floats]
    peer_promoted: dict[str, Floats]  # the share of the group's usual sales that is on promotion


def estimate_effects(
    evidence: Evidence,
    offers: Offers,
    conditions: Conditions,
    occasions: list[Occasion],
    groups: Groups,
    timeline: Timeline,
) -> Effects:
    past = timeline.past
    offer, weather = fit_lifts(evidence, offers, conditions, groups, timeline)
    lift = np.exp(offer + weather)[:, :past]
    shared_weekday, weekday = weekday_factors(evidence, lift, groups, timeline)
    weekly = delayed(weekday, timeline.week, 1.0)
    occasion, hindsight = occasion_effects(evidence, lift * weekly, occasions, groups, timeline)
    season = yearly_season(evidence, lift * weekly * np.exp(hindsight), groups, timeline)
    past_factor = lift * np.exp(sum(season, occasion)[:, :past])

    expected = evidence.expected(past_factor * weekly, 8 * timeline.week, hindsight=False)
    size = (
        np.sqrt(ratio(evidence.counts.sum(1), (evidence.worth > 0).sum(1).astype(np.float32)))[:, None] + 0.01
    )
    peers = {name: getattr(groups, name) for name in PEERS}
    return Effects(
        offer,
        weather,
        occasion,
        season,
        past_factor,
        shared_weekday,
        weekday,
        {name: sum_by(evidence.counts, group) for name, group in peers.items()},
        {name: sum_by(expected, group) for name, group in peers.items()},
        {name: sum_by(offers.promoted * size, group) / sum_by(size, group) for name, group in peers.items()},
    )
