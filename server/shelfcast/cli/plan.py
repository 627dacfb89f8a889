"""The `plan` command."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from shelfcast.chain_options import TRANSFERS_HELP, TransferChoice
from shelfcast.cli.configuration import with_settings
from shelfcast.cli.options import AsOf, ModelName, Out, PeriodName, Seed, Steps
from shelfcast.cli.remote import client_of
from shelfcast.errors import InputError
from shelfcast.periods import DEFAULT_HORIZON, checked_horizon
from shelfcast.settings import Credentials


@with_settings
def plan(
    out: Out,
    credentials: Credentials,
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
    transfers: Annotated[
        TransferChoice | None, typer.Option(help=f"{TRANSFERS_HELP}  [default: solver]")
    ] = None,
) -> None:
    """Forecast, and write the forecast, orders, transfers, alerts and a report."""
    if server:
        _refuse("--server", FOLDER=folder, as_of=as_of, period=period, trained=trained)
        _refuse("--server", model=model, steps=steps, seed=seed, transfers=transfers)
        _from_server(server, credentials, out, horizon)
    elif folder:
        if trained:
            _refuse("--trained", steps=steps, seed=seed)
        _from_folder(folder, out, as_of, horizon, period, model, trained, steps, seed, transfers)
    else:
        raise InputError("give a FOLDER of input tables, or --server HOST:PORT")
    print(f"Wrote the plan to {out}. Open {out / 'report.html'}")


def _refuse(option: str, **others: object) -> None:
    for name, value in others.items():
        if value is not None:
            flag = name if name.isupper() else f"--{name.replace('_', '-')}"
            raise InputError(f"{flag} cannot go with {option}")


def _from_server(address: str, credentials: Credentials, out: Path, horizon: int) -> None:
    from shelfcast.report.files import all_or_nothing

    with all_or_nothing(out) as draft, client_of(address, credentials) as client:
        client.export_plan(draft, horizon)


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
) -> None:
    from shelfcast.cli.folders import read_and_warn, train_model
    from shelfcast.cli.saved import calendar_and_model
    from shelfcast.forecasting.prediction import predict
    from shelfcast.planning.plan import lookahead, make_plan
    from shelfcast.planning.transfers.policies import transfer_policy
    from shelfcast.report.files import all_or_nothing, write_plan

    tables = read_and_warn(folder)
    calendar, model = calendar_and_model(tables, as_of, period, trained, name)
    periods = lookahead(tables, calendar, checked_horizon(horizon, calendar.period))
    with all_or_nothing(out):
        pass  # an --out that cannot be written is better found now than after training
    model = model or train_model(tables, calendar, name, steps, seed)
    forecast = predict(tables, calendar, periods, model.card, model.run)
    policy = transfer_policy(transfers or TransferChoice.SOLVER, tables, calendar)
    write_plan(make_plan(tables, forecast, horizon, policy), out)
