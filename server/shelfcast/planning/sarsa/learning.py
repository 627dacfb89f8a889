"""SARSA on pairs of shelves that live through stretches of their own past demand.

The books hold no past stock, so each episode draws its own. Each shelf reorders by a plain rule.
"""

from typing import Any, NamedTuple

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.planning.sarsa.choices import ACTIONS, SIGHT, STATES, WAIT, Route, Shelf, best_action, weigh

Record = Any  # a NumPy record with the fields of Terms, and `unit`

EPISODES, EPISODE_DAYS = 80_000, 10
DISCOUNT, EXPLORATION, LEAST_RATE = 0.8, 0.3, 0.005
ORDER_COVER = 1.3  # times the demand of the lead time and a cycle
FOLLOWED_DAYS = SIGHT  # how long a move's effects are counted
FEWEST_TRIES = 10
_DAYS = EPISODE_DAYS + FOLLOWED_DAYS + SIGHT + 1


class Terms(NamedTuple):
    lead_days: int
    review_days: int
    shelf_life_days: int
    holding_cost: float
    shortage_cost: float
    waste_cost: float


class Episode(NamedTuple):
    """One shelf's part in it."""

    terms: Terms
    demand: Floats  # (_DAYS,)
    rate: Floats  # (_DAYS,): the daily demand to expect, as known on each morning
    arriving: Floats  # (_DAYS,)
    first_review: int


@compiled
def learn(routes: Route, terms: Record, demand: Floats, rate: Floats, rng: np.random.Generator) -> Floats:
    """Each action's worth in each state, in days of the receiver's lost sales: shape (STATES, ACTIONS).

    `terms` has a record per series, and `demand` and `rate` have shape (series, past days).
    """
    values, tries = np.zeros((STATES, ACTIONS)), np.zeros((STATES, ACTIONS))
    units = np.empty(ACTIONS)
    for number in range(EPISODES):
        route = routes[rng.integers(0, len(routes))]
        days = (rng.integers(0, demand.shape[1]) + np.arange(_DAYS)) % demand.shape[1]
        sender = _start(terms[route.sender], demand[route.sender], rate[route.sender], days, 30.0, rng)
        receiver = _start(terms[route.receiver], demand[route.receiver], rate[route.receiver], days, 1.0, rng)
        scale = receiver.rate[:EPISODE_DAYS].mean() * route.shortage_cost
        if scale <= 0 or route.day >= SIGHT:
            continue
        held, there = _trade(sender, 0.0, 0)[0], _trade(receiver, 0.0, 0)[0]
        last_state, last_action, reward = -1, WAIT, 0.0
        for day in range(1, EPISODE_DAYS + 1):
            state = weigh(route, _seen(sender, held, day), _seen(receiver, there, day), held, units)
            action = best_action(values[state], units)
            if day == 1 or rng.random() < EXPLORATION * (1 - number / EPISODES):
                action = int(rng.integers(0, ACTIONS))
                action = action if units[action] > 0 else WAIT
            if last_state >= 0:
                tries[last_state, last_action] += 1
                surprise = reward + DISCOUNT * values[state, action] - values[last_state, last_action]
                values[last_state, last_action] += (
                    max(1 / tries[last_state, last_action], LEAST_RATE) * surprise
                )
            last_state, last_action, reward = state, action, 0.0
            if action != WAIT:
                # What the move saves against no move, on the same demand: far less noisy than the day's cost.
                without = _cost_ahead(sender, held, day) + _cost_ahead(receiver, there, day)
                held -= units[action]
                receiver.arriving[day + route.day] += units[action]
                cost = _cost_ahead(sender, held, day) + _cost_ahead(receiver, there, day)
                reward = (without - cost - units[action] * route.unit_cost) / scale
            held, there = _trade(sender, held, day)[0], _trade(receiver, there, day)[0]
    tries[:, WAIT] = FEWEST_TRIES
    return np.where(tries >= FEWEST_TRIES, values, -np.inf)


@compiled
def _start(
    row: Record, demand: Floats, rate: Floats, days: Ints, piled: float, rng: np.random.Generator
) -> Episode:
    """The first stock is anything up to `piled` times what the rule orders up to, and mostly less."""
    terms = Terms(
        row.lead_days,
        row.review_days,
        row.shelf_life_days,
        row.holding_cost,
        row.shortage_cost,
        row.waste_cost,
    )
    arriving = np.zeros(_DAYS)
    arriving[0] = np.round(
        _level(terms, rate[days[0]] + 0.1 * row.unit) * rng.random() * piled ** rng.random() ** 2, 3
    )
    return Episode(terms, demand[days], rate[days], arriving, int(rng.integers(1, terms.review_days + 1)))


@compiled
def _level(terms: Terms, rate: float) -> float:
    days = ORDER_COVER * (terms.lead_days + terms.review_days)
    return rate * (min(days, terms.shelf_life_days + terms.lead_days) if terms.shelf_life_days else days)


@compiled
def _seen(shelf: Episode, stock: float, day: int) -> Shelf:
    due_day = (shelf.first_review - day) % shelf.terms.review_days + shelf.terms.lead_days
    return Shelf(stock, shelf.arriving[day : day + SIGHT], np.full(SIGHT, shelf.rate[day]), due_day)


@compiled
def _trade(shelf: Episode, stock: float, day: int) -> tuple[float, float]:
    """Order if it is the day to, and sell. Returns the stock left, and the day's cost."""
    terms, arriving = shelf.terms, shelf.arriving
    if (day - shelf.first_review) % terms.review_days == 0 and day > 0:
        wanted = _level(terms, shelf.rate[day]) - stock - arriving[day:].sum()
        arriving[day + terms.lead_days] += max(wanted, 0.0)
    stock += arriving[day]
    spoiled = 0.0
    if 0 < terms.shelf_life_days <= day:
        spoiled = max(stock - arriving[day - terms.shelf_life_days + 1 : day + 1].sum(), 0.0)
    balance = stock - spoiled - shelf.demand[day]
    cost = spoiled * terms.waste_cost + max(balance * terms.holding_cost, -balance * terms.shortage_cost)
    return max(balance, 0.0), cost


@compiled
def _cost_ahead(shelf: Episode, stock: float, today: int) -> float:
    """Of the next FOLLOWED_DAYS with no further move. The episode is left as it was."""
    copy = Episode(shelf.terms, shelf.demand, shelf.rate, shelf.arriving.copy(), shelf.first_review)
    total = 0.0
    for day in range(today, today + FOLLOWED_DAYS):
        stock, cost = _trade(copy, stock, day)
        total += cost
    return total
