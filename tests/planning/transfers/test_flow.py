from itertools import product

import numpy as np
import pytest

from shelfcast.planning.transfers.flow import Arcs, Steps, best_flow

SENDERS, DOCKS = 2, 3


def random_problem(rng):
    def steps(owners, count, low, high):
        return Steps(
            rng.integers(owners, size=count), rng.integers(1, 3, count) * 1.0, rng.uniform(low, high, count)
        )

    pairs = rng.permutation(list(product(range(SENDERS), range(DOCKS))))[:4]
    arcs = Arcs(pairs[:, 0], pairs[:, 1], rng.uniform(0, 0.4, len(pairs)))
    return (
        steps(SENDERS, 3, -0.5, 0.6),
        steps(DOCKS, 4, -0.2, 1),
        arcs,
        np.append(rng.random(DOCKS - 1) < 0.5, False),
    )


def units_of(steps, owner):
    return sorted(np.repeat(steps.worth, steps.units.astype(int) * (steps.owner == owner)))


def gain(flow, offered, wanted, arcs, waits):
    """With the best use of the units at the docks; minus infinity if some are not there, or not wanted."""
    total = -flow @ arcs.cost
    for sender in range(SENDERS):
        units, sent = units_of(offered, sender), int(flow[arcs.sender == sender].sum())
        total -= sum(units[:sent]) if sent <= len(units) else np.inf

    def used(dock, waiting):
        if dock == DOCKS:
            return 0.0
        there, units = waiting + int(flow[arcs.dock == dock].sum()), units_of(wanted, dock)[::-1]
        takes = [n for n in range(min(there, len(units)) + 1) if waits[dock] or n == there]
        return max((sum(units[:n]) + used(dock + 1, there - n) for n in takes), default=-np.inf)

    return total + used(0, 0) if total > -np.inf else total


@pytest.mark.parametrize("seed", range(3))
def test_the_flow_gains_as_much_as_the_best_of_all_possible_ones(seed):
    rng, moved = np.random.default_rng(seed), 0
    for _ in range(20):
        problem = offered, _, arcs, _ = random_problem(rng)
        flow = best_flow(*problem)
        choices = (range(len(units_of(offered, sender)) + 1) for sender in arcs.sender)
        assert np.allclose(flow, flow.round())
        assert gain(flow.round(), *problem) == pytest.approx(
            max(gain(np.array(each), *problem) for each in product(*choices))
        )
        moved += flow.any()
    assert moved > 10
