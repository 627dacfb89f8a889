"""How much past footfall has to add to past sales, on simulated chains.

Run: python -m benchmarks.footfall_ceiling [--seeds N]
A regression of each item's next week is fitted in hindsight, with and without the store's recent footfall.
"""

import argparse

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.camera_worth import COUNT_ERROR
from benchmarks.common import AS_OF
from shelfcast.simulation import simulate_chain

STORES, WEEKS, USUAL, RECENT = 3, 104, 26, (1, 2, 4, 8)


def past_weeks(weekly):
    return sliding_window_view(weekly, USUAL, 2)[:, :, :-1]


def departures(weekly):
    """Each span of recent weeks, less the usual ones: (stores, items, weeks, RECENT)."""
    past = past_weeks(weekly)
    return np.stack([past[..., -span:].mean(3) - past.mean(3) for span in RECENT], 3)


def examples(items, seed):
    """By item and week: its usual units, its log change from them, and what sales and footfall showed."""
    chain = simulate_chain(AS_OF, seed, STORES, items, 7 * WEEKS)
    demand = chain.demand[:, : 7 * WEEKS].reshape(STORES, items, WEEKS, 7).sum(3)
    people = chain.tables.store_days.sort("store", "date")["footfall"].drop_nulls().to_numpy()
    people = people * np.random.default_rng(seed).lognormal(0, COUNT_ERROR, len(people))
    logs, selling = np.log(demand + 3), past_weeks(demand).min(3) > 0
    usual, own = past_weeks(logs).mean(3), departures(logs)
    weight = (np.exp(usual / 2) * selling)[..., None]
    peers = [
        (own * weight).sum(axis, keepdims=True) / (weight.sum(axis, keepdims=True) + 1e-9) for axis in (0, 1)
    ]
    footfall = departures(np.log(people.reshape(STORES, 1, WEEKS, 7).sum(3)))
    sales = np.concatenate([np.ones_like(weight), *np.broadcast_arrays(own, *peers)], 3)
    parts = np.exp(usual), logs[..., USUAL:] - usual, sales, np.broadcast_to(footfall, own.shape)
    return [part[selling] for part in parts]


def errors(usual, change, features):
    slopes = np.linalg.lstsq(features * usual[:, None] ** 0.5, change * usual**0.5, rcond=None)[0]
    return usual * np.abs(np.exp(features @ slopes) - np.exp(change))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=24)
    seeds = parser.parse_args().seeds
    for items in (6, 40):
        chains = [examples(items, seed) for seed in range(seeds)]
        usual, change, sales, footfall = map(np.concatenate, zip(*chains, strict=True))
        chain = np.repeat(np.arange(seeds), [len(each[0]) for each in chains])
        without, given = (
            np.bincount(chain, errors(usual, change, known)) for known in (sales, np.c_[sales, footfall])
        )
        gain = given / without - 1
        margin = 2 * gain.std(ddof=1) / seeds**0.5
        print(f"Simulated, {items} items: footfall changes the error by {gain.mean():+.1%} ± {margin:.1%}")


if __name__ == "__main__":
    main()
