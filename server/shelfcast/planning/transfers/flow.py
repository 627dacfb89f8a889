"""The moves that gain most, as a min-cost flow. HiGHS solves it exactly."""

from typing import NamedTuple

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints


class Steps(NamedTuple):
    """Lots of units that are each worth the same. Arrays of shape (steps,)."""

    owner: Ints
    units: Floats
    worth: Floats

    def where(self, chosen: Flags) -> "Steps":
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
    from scipy.optimize import linprog  # slow to import, and most shops have no lanes
    from scipy.sparse import csc_array

    flow = np.zeros(len(arcs.cost))
    senders = 1 + max(arcs.sender.max(initial=0), offered.owner.max(initial=0))
    useful, offered, wanted = _worth_solving(offered, wanted, arcs, waits, senders)
    if not useful.any():
        return flow
    waiting, count = waits.nonzero()[0], int(useful.sum())
    # The columns are arcs, waits, offered and wanted steps. Each row keeps the units at a sender or a dock.
    tails = np.concatenate([arcs.sender[useful], senders + waiting])
    heads = senders + np.concatenate([arcs.dock[useful], waiting + 1])
    rows = np.concatenate([tails, heads, offered.owner, senders + wanted.owner])
    columns = np.concatenate([np.arange(len(tails)), np.arange(len(rows) - len(tails))])
    signs = np.repeat([-1.0, 1, 1, -1], [len(tails), len(heads), len(offered.owner), len(wanted.owner)])
    balance = csc_array((signs, (np.unique(rows, return_inverse=True)[1], columns)))
    cost = np.concatenate([arcs.cost[useful], np.zeros(len(waiting)), offered.worth, -wanted.worth])
    most = np.concatenate([np.full(len(tails), np.inf), offered.units, wanted.units])
    result = linprog(
        cost,
        A_eq=balance,
        b_eq=np.zeros(balance.shape[0]),
        bounds=np.column_stack([np.zeros_like(most), most]),
        method="highs-ds",
        options={"presolve": False},
    )
    if not result.success:
        raise RuntimeError(f"the transfers could not be solved: {result.message}")
    flow[useful] = result.x[:count]
    return flow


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
