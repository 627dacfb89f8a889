"""The `plan` command."""

from contextlib import nullcontext
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from shelfcast.chain_options import TRANSFERS_HELP, TransferChoice
from shelfcast.cli.configuration import with_settings
from shelfcast.cli.options import AsOf, ModelName, OptionalFolder, Out, PeriodName, Seed, Steps, Trained
from shelfcast.cli.remote import client_of
from shelfcast.cli.terminal import progress
from shelfcast.errors import InputError
from shelfcast.periods import DEFAULT_HORIZON, checked_horizon
from shelfcast.settings import Credentials


@with_settings
def plan(
    out: Out,
    credentials: Credentials,
    folder: OptionalFolder = None,
    server: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Ask a running service instead.")
    ] = None,
    as_of: AsOf = None,
    horizon: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="Periods to forecast.")
    ] = DEFAULT_HORIZON,
    period: PeriodName = None,
    model: ModelName = None,
    trained: Trained = None,
    steps: Steps = None,
    seed: Seed = None,
    transfers: Annotated[
        TransferChoice | None, typer.Option(help=f"{TRANSFERS_HELP}  [default: solver]")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Spread a large chain over this Ray cluster.")
    ] = None,
) -> None:
    """Forecast, and write the forecast, orders, transfers, alerts and a report."""
    if server:
        _refuse("--server", FOLDER=folder, as_of=as_of, period=period, trained=trained)
        _refuse("--server", model=model, steps=steps, seed=seed, transfers=transfers, cluster=cluster)
        _from_server(server, credentials, out, horizon)
    elif folder:
        if trained:
            _refuse("--trained", steps=steps, seed=seed)
        _from_folder(folder, out, as_of, horizon, period, model, trained, steps, seed, transfers, cluster)
    else:
        raise InputError("give a FOLDER of input tables, or --server HOST:PORT")


def _refuse(option: str, **others: object) -> None:
    for name, value in others.items():
        if value is not None:
            flag = name if name.isupper() else f"--{name.replace('_', '-')}"
            raise InputError(f"{flag} cannot go with {option}")


def _from_server(address: str, credentials: Credentials, out: Path, horizon: int) -> None:
    from shelfcast.cli.summary import show_exported_plan
    from shelfcast.report.files import all_or_nothing

    with (
        all_or_nothing(out) as draft,
        client_of(address, credentials) as client,
        progress("Fetching the plan"),
    ):
        client.export_plan(draft, horizon)
    show_exported_plan(out)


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
    transfers: TransferChoice | None,
    cluster: str | None,
) -> None:
    from shelfcast.cli.folders import read_and_warn, train_model
    from shelfcast.cli.saved import calendar_and_model
    from shelfcast.cli.summary import show_plan
    from shelfcast.cluster import ray_map
    from shelfcast.forecasting.prediction import predict
    from shelfcast.pipeline import plan_chain
    from shelfcast.planning.plan import lookahead
    from shelfcast.report.files import all_or_nothing, write_plan

    tables = read_and_warn(folder)
    calendar, model = calendar_and_model(tables, as_of, period, trained, name)
    periods = lookahead(tables, calendar, checked_horizon(horizon, calendar.period))
    with all_or_nothing(out):
        pass  # an --out that cannot be written is better found now than after training
    with nullcontext(map) if cluster is None else ray_map(cluster) as spread:
        model = model or train_model(tables, calendar, name, steps, seed)
        with progress("Forecasting"):
            forecast = predict(tables, calendar, periods, model.card, model.run, spread)
        with progress("Planning"):
            planned = plan_chain(tables, forecast, horizon, transfers or TransferChoice.SOLVER, spread)
    del forecast  # gigabytes for a large chain, which writing can use
    with progress("Writing"):
        write_plan(planned, out, tables)
    show_plan(planned, out)
