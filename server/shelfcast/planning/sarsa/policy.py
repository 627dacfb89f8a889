"""The agent as a transfer policy: trained on a chain's history, and then asked about today's routes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shelfcast.arrays import Floats, Ints
from shelfcast.classes.clustering import HIGH, LOW, classify
from shelfcast.classes.selection import selling_series
from shelfcast.classes.traits import measure_traits
from shelfcast.compiled import compiled
from shelfcast.forecasting.features.panel import Panel, chain_panel
from shelfcast.forecasting.smoothing import delayed, ratio, trailing
from shelfcast.periods import Calendar
from shelfcast.planning.costs import with_costs
from shelfcast.planning.lines import CYCLE_DAYS, order_lines
from shelfcast.planning.position import units_by_day
from shelfcast.planning.sarsa.choices import ACTIONS, SIGHT, STATES, WAIT, Route, Shelf, best_action, weigh
from shelfcast.planning.sarsa.learning import learn
from shelfcast.planning.transfers.network import Network
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.schema import Tables

STEPS = ((LOW, HIGH),)  # the sender's class and the receiver's
HISTORY_DAYS, RATE_DAYS = 182, 14

_SHELF_LIFE = pl.col("shelf_life_days").fill_null(0)


@dataclass(frozen=True)
class Agent:
    classes: Ints  # (series,)
    values: Floats  # (STATES, ACTIONS)

    def __call__(self, network: Network) -> Floats:
        """The units to send on each of the network's routes."""
        lines, forecast = network.lines, network.forecast
        rows, routes = _agents_routes(network.routes, lines, self.classes)
        days = forecast.calendar.period.days
        daily = np.repeat(forecast.demand.mean[:, :SIGHT].astype(np.float64) / days, days, axis=1)[:, :SIGHT]
        demand = np.pad(daily, ((0, 0), (0, SIGHT - daily.shape[1])), mode="mean")
        demand[:, 0] *= 1 - lines["elapsed"].to_numpy()
        shelves = lines.select(
            "movable",
            stock=(pl.col("stock") - pl.col("min_stock")).clip(0),
            due_day=pl.when("restocked").then("due_day").otherwise(SIGHT).cast(pl.Int64),
        ).to_numpy(structured=True, writable=True)
        arriving = units_by_day(network.coming, lines.height, SIGHT)
        units = np.zeros(network.routes.height)
        units[rows] = _send(self.values, routes, shelves, arriving, demand)
        return units


def trained_policy(tables: Tables, calendar: Calendar) -> Agent:
    """The same tables and date always give the same agent."""
    panel = chain_panel(tables, calendar)
    selling = selling_series(tables, panel.last_sale[:, -1] >= 0)["series"].to_numpy()
    classes = classify(measure_traits(tables, panel, selling)).of_series
    lines = with_costs(order_lines(tables, calendar, supplier_rows(tables)), tables)
    lanes = (
        tables.lanes.sort("from_store", "to_store")
        .join(
            lines.select("sku", from_store="store", sender="series"),
            on="from_store",
            maintain_order="left_right",
        )
        .join(
            lines.select("sku", to_store="store", receiver="series"),
            on=["to_store", "sku"],
            maintain_order="left",
        )
    )
    _, routes = _agents_routes(lanes.rename({"days": "day"}), lines, classes)
    if not len(routes):
        return Agent(classes, np.zeros((STATES, ACTIONS)))
    terms = lines.select(
        _SHELF_LIFE,
        "unit",
        "holding_cost",
        "shortage_cost",
        lead_days=pl.when("active", pl.col("supplier").is_not_null())
        .then("lead_time_days")
        .otherwise(SIGHT)
        .clip(0, SIGHT),
        review_days=CYCLE_DAYS.clip(1, SIGHT),
        waste_cost="unit_cost",
    ).to_numpy(structured=True)
    return Agent(classes, learn(routes, terms, *_history(panel), np.random.default_rng(0)))


def _agents_routes(routes: pl.DataFrame, lines: pl.DataFrame, classes: Ints) -> tuple[Ints, Route]:
    """The rows of `routes` that lead from a class to one that STEPS allows, and their records."""
    allowed = np.zeros((HIGH + 1, HIGH + 1), bool)
    allowed[*np.transpose(STEPS)] = True
    rows = np.flatnonzero(
        allowed[classes[routes["sender"].to_numpy()], classes[routes["receiver"].to_numpy()]]
    )
    own = routes[rows].select(pl.col("sender", "receiver", "day").cast(pl.Int64), "unit_cost")
    items = lines.select(_SHELF_LIFE, "unit", "shortage_cost")[own["receiver"]]
    return rows, own.hstack(items).to_numpy(structured=True)


def _history(panel: Panel) -> tuple[Floats, Floats]:
    """Daily demand, and the rate to expect on each morning: both of shape (series, days)."""
    days, trust = panel.timeline.days, panel.trust * ~panel.silence.was_empty
    rate = ratio(trailing(panel.demand * trust, RATE_DAYS / days), trailing(trust, RATE_DAYS / days))
    rate = delayed(rate, 1)
    demand, rate = (
        np.repeat(values[:, -HISTORY_DAYS // days :] / days, days, axis=1).astype(np.float64)
        for values in (np.where(trust > 0, panel.demand, rate), rate)
    )
    return demand, rate


@compiled
def _send(values: Floats, routes: Route, shelves: NDArray[Any], arriving: Floats, demand: Floats) -> Floats:
    """The most promising routes go first, and each is judged afresh on what the earlier ones left."""
    promise, sent = np.zeros(len(routes)), np.zeros(len(routes))
    for row in range(len(routes)):
        promise[row] = _choose(values, routes[row], shelves, arriving, demand)[1]
    for row in np.argsort(-promise, kind="mergesort")[: (promise > 0).sum()]:
        route = routes[row]
        sent[row] = _choose(values, route, shelves, arriving, demand)[0]
        shelves[route.sender].stock -= sent[row]
        shelves[route.sender].movable -= sent[row]
        arriving[route.receiver, route.day] += sent[row]
    return sent


@compiled
def _choose(
    values: Floats, route: Route, shelves: NDArray[Any], arriving: Floats, demand: Floats
) -> tuple[float, float]:
    """The units to send, and how much better that is than waiting."""
    if route.day >= SIGHT:
        return 0.0, 0.0
    ends = [
        Shelf(shelves[row].stock, arriving[row], demand[row], shelves[row].due_day)
        for row in (route.sender, route.receiver)
    ]
    units = np.empty(ACTIONS)
    worth = values[weigh(route, ends[0], ends[1], shelves[route.sender].movable, units)]
    action = best_action(worth, units)
    return units[action], (worth[action] - worth[WAIT]) * demand[route.receiver].mean()
