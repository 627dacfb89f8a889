"""What promotions, prices and weather do to demand: a Poisson regression per category."""

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.effects.evidence import Evidence
from shelfcast.forecasting.history.conditions import Conditions
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.offers import Offers
from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.smoothing import sum_by

BLOCK_WEEKS = 8  # each series has a level of its own in each block, so that trends explain nothing
FITTED_WEEKS = 104
MOST_CELLS = 1_000_000
OVERDISPERSION = 4.0
# Before the data speak: the log effect of each driver, its spread over shops, and over a shop's categories.
PROMOTED, DISCOUNT, PRICE = (0.15, 0.5, 0.2), (1.5, 1.5, 0.7), (-0.8, 0.8, 0.4)
KIND, WEATHER = (0.0, 0.4, 0.15), (0.0, 0.05, 0.08)
LARGEST_LIFT = 3.0


def fit_lifts(
    evidence: Evidence, offers: Offers, conditions: Conditions, groups: Groups, timeline: Timeline
) -> tuple[Floats, Floats]:
    """The log effects of the offers and of the weather, each of shape (series, periods)."""
    of_offers = [(offers.promoted, PROMOTED), (offers.discount, DISCOUNT), (offers.log_price, PRICE)]
    of_offers += [(kind, KIND) for kind in offers.kinds]
    of_weather = [(kind[groups.store], WEATHER) for kind in conditions.weather]
    past = timeline.past
    drivers = [
        (values, prior, n < len(of_offers)) for n, (values, prior) in enumerate(of_offers + of_weather)
    ]
    fitted = [driver for driver in drivers if driver[0][:, :past].any()]
    effects = np.zeros((2, *offers.promoted.shape), np.float32)
    for values, prior, _ in drivers[: len(of_offers)]:
        if not values[:, :past].any():
            effects[0] += prior[0] * values
    if fitted:
        block = BLOCK_WEEKS * timeline.week
        start = max(past - FITTED_WEEKS * timeline.week, 0)
        rows = slice(None, None, len(groups.store) * (past - start) // MOST_CELLS + 1)

        def blocks(values: Floats) -> Floats:
            recent = values[rows, start:past]
            return np.pad(recent, ((0, 0), (-recent.shape[1] % block, 0))).reshape(-1, block)

        design = np.stack([blocks(values) for values, _, _ in fitted], axis=2)
        counts, worth = blocks(evidence.counts) / OVERDISPERSION, blocks(evidence.worth)
        category = np.repeat(groups.category[rows], -((start - past) // block))
        mean, shop_spread, category_spread = np.array([prior for _, prior, _ in fitted]).T
        shop = _newton(design, counts, worth, np.zeros_like(category), 1, mean, shop_spread)[0]
        slopes = _newton(design, counts, worth, category, groups.category.max() + 1, shop, category_spread)
        for (values, _, is_offer), slope in zip(fitted, slopes.astype(np.float32).T, strict=True):
            effects[0 if is_offer else 1] += slope[groups.category, None] * values
    return effects[0].clip(-LARGEST_LIFT, LARGEST_LIFT), effects[1].clip(-1, 1)


def _newton(
    design: Floats, counts: Floats, worth: Floats, group: Ints, groups: int, prior: Floats, spread: Floats
) -> Floats:
    """Slopes of shape (groups, drivers), from a design of shape (blocks, periods, drivers)."""
    drivers = design.shape[2]
    slopes, precision = np.tile(prior, (groups, 1)), 1 / spread**2
    for _ in range(5):
        linear = (design @ slopes[group, :, None].astype(np.float32))[:, :, 0]
        share = worth * np.exp(linear.clip(-10, 10))
        share /= share.sum(1, keepdims=True) + 1e-20
        centred = design - share[:, None, :] @ design
        expected = share * counts.sum(1, keepdims=True)
        gradient = (counts[:, None, :] @ centred)[:, 0]
        curvature = (centred * expected[:, :, None]).transpose(0, 2, 1) @ centred
        sums = sum_by(np.hstack([gradient, curvature.reshape(len(group), -1)]), group)
        sums = np.pad(sums, ((0, groups - len(sums)), (0, 0)))
        pull = sums[:, :drivers] - precision * (slopes - prior)
        step = np.linalg.solve(
            sums[:, drivers:].reshape(-1, drivers, drivers) + np.diag(precision), pull[..., None]
        )
        slopes += step[..., 0] / np.maximum(np.abs(step).max(1), 1)
    return slopes
