"""A few series' part of a panel, with other promotions or prices from the as-of date on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date
from typing import Any

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.errors import InputError
from shelfcast.forecasting.effects.estimation import Peers
from shelfcast.forecasting.effects.lifts import offer_effect
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.history.offers import Offers, lay_out_promotions, price_steps
from shelfcast.forecasting.history.spans import by_period
from shelfcast.forecasting.history.timeline import Timeline


@dataclass(frozen=True)
class Promotion:
    start: date
    end: date
    discount: float | None = None
    kind: str | None = None


@dataclass(frozen=True)
class OfferChange:
    prices: list[tuple[date, float]] = field(default_factory=list)  # each holds from its date on
    promotions: list[Promotion] | None = None  # in place of those stored, unless None
    empty: bool | None = None  # whether the shelf is, if not as in `stock`


class NoPriceError(InputError):
    """Demand follows a change of price, so a series needs one to start from."""

    def __init__(self, place: int) -> None:
        super().__init__("the table prices has no price of this series to compare with")
        self.place = place  # among the changes


def changed(panel: Panel, rows: Ints, changes: Sequence[OfferChange]) -> Panel:
    """One series for each of `rows`, as if its change alone were made."""
    timeline, effects = panel.timeline, panel.effects
    offers = _rows(panel.offers, rows, kinds=[kind[rows] for kind in panel.offers.kinds])
    before = offers.promoted.copy()
    _promote(offers, changes, timeline)
    _reprice(offers, changes, timeline)
    peers = [_own_peers(each, rows, offers.promoted - before) for each in effects.peers]
    return _rows(
        panel,
        rows,
        groups=_rows(panel.groups, rows),
        silence=_rows(panel.silence, rows),
        overrides=_rows(panel.overrides, rows),
        open=panel.open,
        event=panel.event,
        offers=offers,
        effects=_rows(
            effects,
            rows,
            offer=offer_effect(offers, effects.offer_slopes[rows]),
            occasion=effects.occasion[:, rows],
            season=[part[rows] for part in effects.season],
            peers=peers,
        ),
    )


def _rows[Holder](holder: Holder, rows: Ints, **others: Any) -> Holder:
    """A dataclass with `rows` of each array, and `others` for the fields that are not by series."""
    given: Any = holder
    values = {each.name: getattr(given, each.name) for each in fields(given) if each.name not in others}
    arrays = {name: each[rows] for name, each in values.items() if isinstance(each, np.ndarray)}
    return replace(given, **arrays, **others)


def _own_peers(peers: Peers, rows: Ints, more_promoted: Floats) -> Peers:
    group, share = peers.group[rows], peers.share[rows]
    promoted = peers.promoted[group] + share * more_promoted
    return Peers(np.arange(len(rows)), peers.counts[group], peers.expected[group], promoted, share)


def _promote(offers: Offers, changes: Sequence[OfferChange], timeline: Timeline) -> None:
    given = [(n, each) for n, change in enumerate(changes) for each in change.promotions or ()]
    names, first = {name: n for n, name in enumerate(offers.kind_names)}, timeline.first_day
    depths = [offers.usual_discount if each.discount is None else each.discount for _, each in given]
    promoted, discount, kinds = lay_out_promotions(
        np.array([(n, (each.start - first).days, (each.end - first).days) for n, each in given]),
        np.minimum(depths, offers.deepest_discount),
        np.array([names.get((each.kind or "").lower(), -1) for _, each in given]),
        len(names),
        len(changes),
        timeline,
    )
    ahead = np.array([change.promotions is not None for change in changes]), slice(timeline.past, None)
    stored = offers.promoted, offers.discount, *offers.kinds
    for target, values in zip(stored, (promoted, discount, *kinds), strict=True):
        target[ahead] = values[ahead]


def _reprice(offers: Offers, changes: Sequence[OfferChange], timeline: Timeline) -> None:
    for n, change in enumerate(changes):
        if change.prices:
            if np.isnan(offers.price[n]):
                raise NoPriceError(n)
            daily = offers.log_price[n, timeline.past :].repeat(timeline.days)
            for start, price in sorted(change.prices):
                step = price_steps(np.array([price], np.float32), offers.price[n])
                daily[max((start - timeline.calendar.as_of).days, 0) :] = step
            offers.log_price[n, timeline.past :] = by_period(daily[None], timeline)[0]
