"""The `train` command."""

from pathlib import Path
from typing import Annotated

import typer

from shelfcast.cli.options import AsOf, ModelName, Out, PeriodName, Seed, Steps


def train(
    folder: Annotated[Path, typer.Argument(help="A folder of input tables.")],
    out: Out,
    as_of: AsOf = None,
    period: PeriodName = None,
    model: ModelName = None,
    steps: Steps = None,
    seed: Seed = None,
) -> None:
    """Train on a folder's history and save the model, for `plan --trained`."""
    from shelfcast.cli.folders import calendar_for, read_and_warn, train_model
    from shelfcast.report.files import all_or_nothing

    tables = read_and_warn(folder)
    calendar = calendar_for(tables, as_of, period)
    with all_or_nothing(out) as draft:
        train_model(tables, calendar, model, steps, seed).save(draft)
    print(f"Saved the model in {out}")
