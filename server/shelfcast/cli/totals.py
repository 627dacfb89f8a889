"""The `totals` command."""

from enum import StrEnum
from typing import Annotated, Literal

import typer

from shelfcast.cli.options import AsOf, Folder, ModelName, Out, PeriodName, Seed, Steps, Trained
from shelfcast.cli.terminal import counted, progress
from shelfcast.errors import InputError


class By(StrEnum):
    SUPPLIER = "supplier"
    CATEGORY = "category"
    STORE = "store"
    REGION = "region"
    CHAIN = "chain"


def totals(
    folder: Folder,
    out: Out,
    by: Annotated[
        list[By] | None,
        typer.Option(metavar="GROUP", help=f"One of {', '.join(By)}. May be repeated.  [default: all]"),
    ] = None,
    per: Annotated[Literal["week", "month"], typer.Option(help="What to add days up by.")] = "week",
    as_of: AsOf = None,
    horizon: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**6,
            metavar="N",
            help="Periods to forecast.  [default: 28, or by month until the end of the next]",
        ),
    ] = None,
    period: PeriodName = None,
    model: ModelName = None,
    trained: Trained = None,
    steps: Steps = None,
    seed: Seed = None,
) -> None:
    """Forecast demand by supplier, category, store, region and chain, by week or month."""
    if trained and (steps, seed) != (None, None):
        raise InputError("--steps and --seed cannot go with --trained")
    from shelfcast.analysis.spans import totals_horizon
    from shelfcast.analysis.totals import GROUPINGS, forecast_totals
    from shelfcast.cli.folders import read_and_warn, train_model
    from shelfcast.cli.saved import calendar_and_model
    from shelfcast.forecasting.prediction import predict
    from shelfcast.report.files import all_or_nothing, write_csv

    tables = read_and_warn(folder)
    calendar, saved = calendar_and_model(tables, as_of, period, trained, model)
    periods = totals_horizon(calendar, per, horizon or 0)
    with all_or_nothing(out) as draft:
        fitted = saved or train_model(tables, calendar, model, steps, seed)
        groupings = [grouping for grouping in GROUPINGS if not by or grouping in by]
        with progress("Forecasting"):
            forecast = predict(tables, calendar, periods, fitted.card, fitted.run)
            rows = forecast_totals(tables, forecast, per, groupings)
        write_csv(rows, draft / "totals.csv")
    print(f"{counted(rows.height, 'total')} by {per} and {', '.join(groupings)}. Open {out / 'totals.csv'}")
