"""BCHO, TPE and random search at the same number of trials.

Run: python -m benchmarks.tuning [FOLDER] [--model NAME] [--trials N] [--seeds N] [--steps N]
With no folder it minimises test functions of six variables, whose optimum each seed moves elsewhere.
"""

import argparse
import time
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import rosen

from benchmarks.common import after_last_sale
from shelfcast.forecasting.models import Setting, named
from shelfcast.tables.folder import read_folder
from shelfcast.tuning.searches import SAMPLERS, search
from shelfcast.tuning.tune import MOST_WEEKS, HeldBack, open_settings

FUNCTIONS = {
    "sphere": lambda x: (x**2).sum(),
    "Rosenbrock": lambda x: rosen(4 * x + 1),
    "Rastrigin": lambda x: (25 * x**2 + 10 - 10 * np.cos(10 * np.pi * x)).sum(),
}
VARIABLES = 6


def least_value(function, sampler, trials, seed):
    optimum, start = np.random.default_rng(seed).uniform(0.1, 0.9, (2, VARIABLES))
    space = {f"x{number}": Setting(default, 0, 1) for number, default in enumerate(start)}
    results = search(
        lambda x: function(np.array([x[key] for key in space]) - optimum), space, sampler, trials, seed
    )
    return min(loss for _, loss in results)


def on_test_functions(trials, seeds):
    for name, function in FUNCTIONS.items():
        found = {
            sampler: [least_value(function, sampler, trials, seed) for seed in seeds] for sampler in SAMPLERS
        }
        medians = ", ".join(f"{sampler} {np.median(values):.3g}" for sampler, values in found.items())
        wins = ", ".join(
            f"{other} in {np.less(found['bcho'], found[other]).sum()}" for other in ("tpe", "random")
        )
        print(f"{name}, median of the best: {medians}. bcho beats {wins} of {len(seeds)} seeds.", flush=True)


def on_a_shop(folder, model, trials, seeds, steps):
    tables = read_folder(folder)
    check = HeldBack(tables, after_last_sale(tables), MOST_WEEKS, steps)
    searched, later = cache(HeldBack(tables, check.start, MOST_WEEKS, steps).loss), cache(check.loss)
    print(f"untuned: {searched(model):.4f} on the weeks searched, {later(model):.4f} on the weeks after")
    for sampler in SAMPLERS:
        losses = []
        for seed in seeds:
            results = search(lambda x: searched(named(model, x)), open_settings(model), sampler, trials, seed)
            settings, loss = min(results, key=lambda result: result[1])
            losses.append((loss, later(named(model, settings))))
        mean, sd = np.mean(losses, axis=0), np.std(losses, axis=0, ddof=1)
        print(f"{sampler}: {mean[0]:.4f} ± {sd[0]:.4f}, then {mean[1]:.4f} ± {sd[1]:.4f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--model", default="lightgbm")
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    if args.folder:
        on_a_shop(args.folder, args.model, args.trials, range(args.seeds), args.steps)
    else:
        on_test_functions(args.trials, range(args.seeds))
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
