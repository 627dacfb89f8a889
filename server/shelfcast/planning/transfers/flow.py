"""The moves that gain most, as a min-cost flow. HiGHS solves it exactly."""

from typing import Any, NamedTuple

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints

_OPTIONS: dict[str, bool | str] = {"output_flag": False, "presolve": "off", "solver": "simplex"}


class Steps(NamedTuple):
    """Lots of units that are each worth the same. Arrays of shape (steps,)."""

    owner: Ints
    units: Floats
    worth: Floats

    def where(self, chosen: Flags) -> Steps:
        return Steps(self.owner[chosen], self.units[chosen], self.worth[chosen])


class Arcs(NamedTuple):
    """Arrays of shape (arcs,)."""

    sender: Ints
    dock: Ints
    cost: Floats


def best_flow(offered: Steps, wanted: Steps, arcs: Arcs, waits: Flags) -> Floats:
    """The units on each arc that make the worth received, less the worth sent and the arcs' cost, greatest.

    Senders own `offered`, and docks own `wanted`. Where `waits[d]`, a unit at dock d can also serve the
    steps of dock d + 1. The simplex method ends on a corner, so whole units in the steps give whole flows.
    """
    flow = np.zeros(len(arcs.cost))
    senders = 1 + max(arcs.sender.max(initial=0), offered.owner.max(initial=0))
    useful, offered, wanted = _worth_solving(offered, wanted, arcs, waits, senders)
    if not useful.any():
        return flow
    waiting, count = waits.nonzero()[0], int(useful.sum())
    # The columns are arcs and waits, with two ends each, then steps. A row is a sender or a dock.
    tails = np.concatenate([arcs.sender[useful], senders + waiting])
    heads = senders + np.concatenate([arcs.dock[useful], waiting + 1])
    ends = np.concatenate([np.column_stack([tails, heads]).ravel(), offered.owner, senders + wanted.owner])
    step_signs = np.repeat([1.0, -1.0], [len(offered.owner), len(wanted.owner)])
    flow[useful] = _cheapest(
        cost=np.concatenate([arcs.cost[useful], np.zeros(len(waiting)), offered.worth, -wanted.worth]),
        most=np.concatenate([np.full(len(tails), np.inf), offered.units, wanted.units]),
        starts=np.concatenate([np.arange(0, 2 * len(tails), 2), np.arange(2 * len(tails), len(ends))]),
        rows=np.unique(ends, return_inverse=True)[1],
        signs=np.concatenate([np.tile([-1.0, 1.0], len(tails)), step_signs]),
    )[:count]
    return flow


def _cheapest(cost: Floats, most: Floats, starts: Ints, rows: Ints, signs: Floats) -> Floats:
    """The columns' values, from 0 to `most`, that cost least while every row sums to 0.

    Column c has the entries from `starts[c]` on, in `rows` and `signs`.
    """
    import highspy  # most shops have no lanes

    solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    balance = np.zeros(rows.max() + 1)
    for option, value in _OPTIONS.items():
        solver.setOptionValue(option, value)
    solver.addRows(len(balance), balance, balance, 0, np.zeros(len(balance), np.int32), rows[:0], signs[:0])
    solver.addCols(len(cost), cost, np.zeros_like(most), most, len(rows), starts, rows, signs)
    solver.run()
    if (status := solver.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
        raise RuntimeError(f"the transfers could not be solved: {solver.modelStatusToString(status)}")
    return np.array(solver.getSolution().col_value)


def _worth_solving(
    offered: Steps, wanted: Steps, arcs: Arcs, waits: Flags, senders: int
) -> tuple[Flags, Steps, Steps]:
    """The arcs and steps that gain with the best partner that they could have. No optimum needs others."""
    cheapest, dearest = np.full(senders, np.inf), np.full(len(waits), -np.inf)
    np.minimum.at(cheapest, offered.owner, offered.worth)
    np.maximum.at(dearest, wanted.owner, wanted.worth)
    waiting = waits.nonzero()[0]
    while (better := waiting[dearest[waiting + 1] > dearest[waiting]]).size:
        dearest[better] = dearest[better + 1]
    bid, ask = np.full(senders, -np.inf), np.full(len(waits), np.inf)
    np.maximum.at(bid, arcs.sender, dearest[arcs.dock] - arcs.cost)
    np.minimum.at(ask, arcs.dock, cheapest[arcs.sender] + arcs.cost)
    while (better := waiting[ask[waiting] < ask[waiting + 1]]).size:
        ask[better + 1] = ask[better]
    return (
        dearest[arcs.dock] > cheapest[arcs.sender] + arcs.cost,
        offered.where(offered.worth < bid[offered.owner]),
        wanted.where(wanted.worth > ask[wanted.owner]),
    )
