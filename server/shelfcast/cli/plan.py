"""The `plan` command."""

import logging
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from shelfcast.cli.options import AsOf, ModelName, Out, PeriodName, Seed, Steps
from shelfcast.errors import InputError
from shelfcast.periods import DEFAULT_HORIZON, checked_horizon

log = logging.getLogger(__name__)


def plan(
    out: Out,
    folder: Annotated[Path | None, typer.Argument(help="A folder of input tables.")] = None,
    server: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Ask a running service instead.")
    ] = None,
    as_of: AsOf = None,
    horizon: Annotated[int, typer.Option(min=1, max=10**6, help="Periods to forecast.")] = DEFAULT_HORIZON,
    period: PeriodName = None,
    model: ModelName = None,
    trained: Annotated[Path | None, typer.Option(metavar="DIR", help="Use a model saved by `train`.")] = None,
    steps: Steps = None,
    seed: Seed = None,
) -> None:
    """Forecast, and write the forecast, orders, transfers, alerts and a report."""
    if server:
        _refuse("--server", FOLDER=folder, as_of=as_of, period=period, trained=trained)
        _refuse("--server", model=model, steps=steps, seed=seed)
        _from_server(server, out, horizon)
    elif folder:
        if trained:
            _refuse("--trained", steps=steps, seed=seed)
        _from_folder(folder, out, as_of, horizon, period, model, trained, steps, seed)
    else:
        raise InputError("give a FOLDER of input tables, or --server HOST:PORT")
    print(f"Wrote the plan to {out}. Open {out / 'report.html'}")


def _refuse(option: str, **others: object) -> None:
    for name, value in others.items():
        if value is not None:
            flag = name if name.isupper() else f"--{name.replace('_', '-')}"
            raise InputError(f"{flag} cannot go with {option}")


def _from_server(address: str, out: Path, horizon: int) -> None:
    from grpc import StatusCode

    from shelfcast.report.files import all_or_nothing
    from shelfcast_client import Client, ShelfcastError

    with all_or_nothing(out) as draft, Client(address) as client:
        try:
            client.export_plan(draft, horizon)
        except ShelfcastError as error:
            down = error.code is StatusCode.UNAVAILABLE
            hint = "\nIf no service is running there, start one with `shelfcast serve`." if down else ""
            raise InputError(f"no plan from the service at {address}: {error}{hint}") from None


def _from_folder(
    folder: Path,
    out: Path,
    as_of: datetime | None,
    horizon: int,
    period: str | None,
    name: str | None,
    trained: Path | None,
    steps: int | None,
    seed: int | None,
) -> None:
    from shelfcast.cli.folders import calendar_for, read_and_warn, train_model
    from shelfcast.forecasting.prediction import predict
    from shelfcast.planning.plan import lookahead, make_plan
    from shelfcast.report.files import all_or_nothing, write_plan

    tables, model = read_and_warn(folder), None
    if trained:
        from shelfcast.forecasting.model import Model

        model = Model.load(trained)
        if name not in (None, model.card.name):
            raise InputError(f"--model is {name}, but {trained} holds the model {model.card.name}")
    calendar = calendar_for(tables, as_of, period or (model.card.period if model else None))
    if model and model.card.trained_as_of > calendar.as_of:
        log.warning(
            "Warning: the model was trained as of %s, so it has seen later sales.", model.card.trained_as_of
        )
    periods = lookahead(tables, calendar, checked_horizon(horizon, calendar.period))
    with all_or_nothing(out):
        pass  # an --out that cannot be written is better found now than after training
    model = model or train_model(tables, calendar, name, steps, seed)
    forecast = predict(tables, calendar, periods, model.card, model.run)
    write_plan(make_plan(tables, forecast, horizon), out)
