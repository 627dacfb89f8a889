"""The `train` command."""

from pathlib import Path
from typing import Annotated

import typer

from shelfcast.cli.options import AsOf, Folder, ModelName, Out, PeriodName, Seed, Steps
from shelfcast.cli.terminal import progress


def train(
    folder: Folder,
    out: Out,
    as_of: AsOf = None,
    period: PeriodName = None,
    model: ModelName = None,
    steps: Steps = None,
    seed: Seed = None,
    earlier: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="DIR", help="Go on from a model that `train` saved, which is quicker."
        ),
    ] = None,
) -> None:
    """Train on a folder's history and save the model, for `plan --trained`."""
    from shelfcast.cli.folders import calendar_for, read_and_warn, train_model
    from shelfcast.forecasting.model import Model
    from shelfcast.planning.warming import warm_up
    from shelfcast.report.files import all_or_nothing

    start = Model.load(earlier) if earlier else None
    tables = read_and_warn(folder)
    calendar = calendar_for(tables, as_of, period or (start.card.period if start else None))
    with all_or_nothing(out) as draft:
        trained = train_model(
            tables, calendar, model or (start.card.name if start else None), steps, seed, start
        )
        trained.save(draft)
    with progress("Preparing to plan"):
        warm_up()  # compiles once after an install, which `plan --trained` is then spared
    print(f"Trained {trained.card.name} for {tables.stock.height:,} series, as of {calendar.as_of}.")
    print(f"Next: shelfcast plan {folder} --out plan --trained {out}")
