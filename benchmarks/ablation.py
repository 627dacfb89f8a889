"""What each input and each part of the forecaster is worth, on the last weeks of a folder.

Run: python -m benchmarks.ablation [FOLDER] [--weeks N] [--steps N]
With no folder it takes the simulated chain.
"""

import argparse
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl
import torch

from benchmarks.common import AS_OF, last_weeks
from shelfcast.backtest.accuracy import forecast_weekly, score_forecasts
from shelfcast.backtest.contender import trained_before
from shelfcast.forecasting.models.ensemble import copies
from shelfcast.forecasting.models.tcn import TCNEnsemble
from shelfcast.simulation import simulate_chain
from shelfcast.tables.folder import read_folder

# Each input is a table, or some of its columns.
INPUTS = {
    "stock-outs": ("sales", ["stockout"]),
    "promotions": ("promotions", None),
    "prices": ("prices", None),
    "events": ("events", None),
    "categories": ("items", ["category"]),
    "weather": ("store_days", ["good_weather", "temperature", "precipitation"]),
    "footfall": ("store_days", ["footfall"]),
}


def nothing(*_):
    pass


def no_season(evidence, effect, groups, timeline):
    return list(np.zeros((3, len(groups.store), timeline.length), np.float32))


# Each part is switched off by what stands in for it, under shelfcast.forecasting.
PARTS = {
    "the network": {"models.ensemble.load_pretrained": nothing, "models.ensemble.fit_together": nothing},
    "pretraining": {"models.ensemble.load_pretrained": nothing},
    "fine-tuning": {"models.ensemble.fit_together": nothing},
    "the convolutions": {
        "models.tcn.TCN.forward": lambda tcn, history: history.new_zeros(len(history), tcn.width)
    },
    "three of four members": {"models.tcn.TCNEnsemble.space": TCNEnsemble.space | {"copies": copies(1)}},
    "calibration": {
        "models.ensemble.keep_what_holds": lambda *_: 1.0,
        "models.ensemble.fit_widths": lambda *_: torch.zeros(2, 2),
    },
    "the yearly season": {"effects.estimation.yearly_season": no_season},
    "the rule on runs of zeros": {"history.silence.BEYOND_CHANCE": np.inf},
}


def without(tables, name, columns):
    rows = getattr(tables, name)
    blanked = (
        rows.with_columns(pl.when(False).then(pl.col(*columns)).name.keep()) if columns else rows.clear()
    )
    return replace(tables, **{name: blanked})


def scores(scope, steps, hide=lambda tables: tables):
    forecaster = trained_before(replace(scope, tables=hide(scope.tables)), "tcn", steps)
    rows = forecast_weekly(scope, lambda tables, *when: forecaster(hide(tables), *when), nothing)
    return score_forecasts(rows)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--weeks", type=int)
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    tables = read_folder(args.folder) if args.folder else simulate_chain(AS_OF).tables
    scope = last_weeks(tables, args.weeks)
    whole = scores(scope, args.steps)
    print(f"With everything: quantile loss {whole['quantile_loss']:.4f}, WAPE {whole['wape']:.4f}")

    def report(name, found):
        loss, wape = (found[figure] / whole[figure] - 1 for figure in ("quantile_loss", "wape"))
        print(f"Without {name}: quantile loss {loss:+.1%}, WAPE {wape:+.1%}", flush=True)

    for name, (table, columns) in INPUTS.items():
        if not getattr(without(tables, table, columns), table).equals(getattr(tables, table)):
            report(name, scores(scope, args.steps, lambda known, t=table, c=columns: without(known, t, c)))
    for name, stand_ins in PARTS.items():
        with ExitStack() as patches:
            for target, stand_in in stand_ins.items():
                patches.enter_context(patch(f"shelfcast.forecasting.{target}", stand_in))
            report(name, scores(scope, args.steps))


if __name__ == "__main__":
    main()
