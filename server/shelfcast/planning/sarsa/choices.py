"""What the agent sees of a route, and what it may do. Training and planning share both."""

from typing import Any, NamedTuple

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.compiled import compiled

Route = Any  # a NumPy record: day, unit_cost, unit, shelf_life_days, shortage_cost

SIGHT = 35  # days ahead that the agent looks, at most

# The state. A cover is how many times over a store could meet its demand until an order can arrive.
SENDER_COVERS = np.array([1.3, 2.0, 3.0, 5.0, 10.0])
RECEIVER_COVERS = np.array([0.35, 0.7, 1.0, 1.4])
DAYS_TO_BRIDGE = np.array([2.5, 5.5, 8.5])
LANE_COSTS = np.array([0.03, 0.15, 0.5])  # as shares of a lost sale
STATES = (
    (len(SENDER_COVERS) + 1) * (len(RECEIVER_COVERS) + 1) * (len(DAYS_TO_BRIDGE) + 1) * (len(LANE_COSTS) + 1)
)

# The actions: wait, or bring the receiver up to one cover while the sender keeps another.
FILLS, KEEPS = np.array([0.8, 1.2, 1.8]), np.array([1.0, 1.8])
WAIT, ACTIONS = 0, 1 + len(FILLS) * len(KEEPS)


class Shelf(NamedTuple):
    stock: float
    arriving: Floats  # (SIGHT,): units on each day from today
    demand: Floats  # (SIGHT,): expected
    due_day: int  # when its next order can arrive


@compiled
def weigh(route: Route, sender: Shelf, receiver: Shelf, movable: float, units: Floats) -> int:
    """Return the state, and write the quantity that each action would send in `units` (ACTIONS,)."""
    day = min(route.day, SIGHT - 1)
    state = np.searchsorted(SENDER_COVERS, _cover(sender, 0))
    state = state * (len(RECEIVER_COVERS) + 1) + np.searchsorted(RECEIVER_COVERS, _cover(receiver, day))
    state = state * (len(DAYS_TO_BRIDGE) + 1) + np.searchsorted(DAYS_TO_BRIDGE, receiver.due_day - day)
    state = state * (len(LANE_COSTS) + 1) + np.searchsorted(LANE_COSTS * route.shortage_cost, route.unit_cost)

    sells_in_time = np.inf
    if 0 < route.shelf_life_days < SIGHT:
        sells_in_time = _shortfall(receiver, day, route.shelf_life_days, 1.0)
    units[WAIT] = 0.0
    for keep in range(len(KEEPS)):
        spare = min(-_shortfall(sender, 0, sender.due_day, KEEPS[keep]), movable, sells_in_time)
        for fill in range(len(FILLS)):
            most = min(_shortfall(receiver, day, receiver.due_day, FILLS[fill]), spare)
            units[1 + keep * len(FILLS) + fill] = np.floor(max(most, 0.0) / route.unit + 1e-6) * route.unit
    return int(state)


@compiled
def best_action(values: Floats, units: Floats) -> int:
    """Of the actions that would send something, the best if it beats waiting. Both have shape (ACTIONS,)."""
    best = WAIT
    for action in range(1, ACTIONS):
        if units[action] > 0 and values[action] > values[best]:
            best = action
    return best


@compiled
def _stock_on(shelf: Shelf, first: int) -> float:
    stock = shelf.stock
    for day in range(first):
        stock = max(stock + shelf.arriving[day] - shelf.demand[day], 0.0)
    return stock


@compiled
def _cover(shelf: Shelf, first: int) -> float:
    supply, demand, least = _stock_on(shelf, first), 1e-9, np.inf
    for day in range(first, min(max(shelf.due_day, first + 1), SIGHT)):
        supply, demand = supply + shelf.arriving[day], demand + shelf.demand[day]
        least = min(least, supply / demand)
    return least


@compiled
def _shortfall(shelf: Shelf, first: int, stop: int, cover: float) -> float:
    """The units needed on day `first` to meet `cover` times the demand until `stop`; negative if to spare."""
    stock, worst = _stock_on(shelf, first), -np.inf
    for day in range(first, min(max(stop, first + 1), SIGHT)):
        stock += shelf.arriving[day] - cover * shelf.demand[day]
        worst = max(worst, -stock)
    return worst
