"""What promotions, prices and weather do to demand: a Poisson regression per category."""

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import vectorised
from shelfcast.forecasting.effects.evidence import Evidence
from shelfcast.forecasting.history.conditions import Conditions
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.offers import Offers
from shelfcast.forecasting.history.timeline import Timeline

BLOCK_WEEKS = 8  # each series has a level of its own in each block, so that trends explain nothing
FITTED_WEEKS = 104
MOST_CELLS = 1_000_000
OVERDISPERSION = 4.0
# Before the data speak: the log effect of each driver, its spread over shops, and over a shop's categories.
PROMOTED, DISCOUNT, PRICE = (0.15, 0.5, 0.2), (1.5, 1.5, 0.7), (-0.8, 0.8, 0.4)
KIND, WEATHER = (0.0, 0.4, 0.15), (0.0, 0.05, 0.08)
LARGEST_LIFT = 3.0
SETTLED = 0.02  # after a Newton step this short, about its square is left


def fit_lifts(
    evidence: Evidence, offers: Offers, conditions: Conditions, groups: Groups, timeline: Timeline
) -> tuple[Floats, Floats]:
    """Each series' slopes for `offer_effect`, and the weather's log effect, shape (series, periods)."""
    of_offers = _offer_drivers(offers)
    priors = np.array(
        [PROMOTED, DISCOUNT, PRICE, *[KIND] * len(offers.kinds), *[WEATHER] * len(conditions.weather)]
    )
    drivers: list[tuple[Floats, Ints]] = [(values, np.arange(len(values))) for values in of_offers]
    drivers += [(values, groups.store) for values in conditions.weather]
    past, categories = timeline.past, groups.category.max() + 1
    fitted = [n for n, (values, _) in enumerate(drivers) if values[:, :past].any()]
    slopes = np.tile(priors[:, 0], (categories, 1))
    if fitted:
        block = BLOCK_WEEKS * timeline.week
        start = max(past - FITTED_WEEKS * timeline.week, 0)
        rows = np.arange(0, len(groups.store), len(groups.store) * (past - start) // MOST_CELLS + 1)

        def blocks(values: Floats, rows: Ints) -> Floats:
            recent = values[rows, start:past]
            return np.pad(recent, ((0, 0), (-recent.shape[1] % block, 0))).reshape(-1, block)

        design = np.stack([blocks(drivers[n][0], drivers[n][1][rows]) for n in fitted], axis=1)
        counts, worth = blocks(evidence.counts, rows) / OVERDISPERSION, blocks(evidence.worth, rows)
        category = np.repeat(groups.category[rows], -((start - past) // block))
        # A block in which no driver moves says nothing about them.
        telling = (design != design[:, :, :1]).any((1, 2))
        design, counts, worth, category = (part[telling] for part in (design, counts, worth, category))
        mean, shop_spread, category_spread = priors[fitted].T
        shop = _newton(design, counts, worth, np.zeros_like(category), 1, mean, shop_spread)[0]
        slopes[:, fitted] = _newton(design, counts, worth, category, categories, shop, category_spread)
    own = slopes.astype(np.float32)[groups.category]
    weather = np.zeros(offers.promoted.shape, np.float32)
    for n in fitted:
        if n >= len(of_offers):
            weather += own[:, n, None] * drivers[n][0][groups.store]
    return own[:, : len(of_offers)], weather.clip(-1, 1, out=weather)


def offer_effect(offers: Offers, slopes: Floats) -> Floats:
    """The log effect of promotions and prices, shape (series, periods)."""
    effect = np.zeros(offers.promoted.shape, np.float32)
    for values, slope in zip(_offer_drivers(offers), slopes.T, strict=True):
        effect += slope[:, None] * values
    return effect.clip(-LARGEST_LIFT, LARGEST_LIFT, out=effect)


def _offer_drivers(offers: Offers) -> list[Floats]:
    return [offers.promoted, offers.discount, offers.log_price, *offers.kinds]


def _newton(
    design: Floats, counts: Floats, worth: Floats, group: Ints, groups: int, prior: Floats, spread: Floats
) -> Floats:
    """Slopes of shape (groups, drivers), from a design of shape (blocks, drivers, periods)."""
    drivers = design.shape[1]
    slopes, precision = np.tile(prior, (groups, 1)), 1 / spread**2
    for _ in range(5):
        linear = (slopes[group, None].astype(np.float32) @ design)[:, 0]
        gradient, curvature = np.zeros((groups, drivers)), np.zeros((groups, drivers, drivers))
        _add_blocks(design, counts, worth * np.exp(linear.clip(-10, 10)), group, gradient, curvature)
        pull = gradient - precision * (slopes - prior)
        step = np.linalg.solve(curvature + np.diag(precision), pull[..., None])
        slopes += step[..., 0] / np.maximum(np.abs(step).max(1), 1)
        if np.abs(step).max() < SETTLED:
            break
    return slopes


@vectorised
def _add_blocks(
    design: Floats, counts: Floats, odds: Floats, group: Ints, gradient: Floats, curvature: Floats
) -> None:
    """Given its total, a block's counts fall on its periods by their `odds`."""
    _, drivers, periods = design.shape
    centred = np.empty((drivers, periods), np.float32)
    for block in range(len(design)):
        all_odds, total = np.float32(1e-20), np.float32(0)
        for t in range(periods):
            all_odds += odds[block, t]
            total += counts[block, t]
        for i in range(drivers):
            mean, pull = np.float32(0), np.float32(0)
            for t in range(periods):
                mean += odds[block, t] * design[block, i, t]
            for t in range(periods):
                centred[i, t] = design[block, i, t] - mean / all_odds
                pull += counts[block, t] * centred[i, t]
            gradient[group[block], i] += pull
            for j in range(i + 1):
                product = np.float32(0)
                for t in range(periods):
                    product += odds[block, t] * centred[i, t] * centred[j, t]
                curvature[group[block], i, j] += product * total / all_odds
                curvature[group[block], j, i] = curvature[group[block], i, j]
