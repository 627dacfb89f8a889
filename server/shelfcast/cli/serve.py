"""The `serve` command."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from shelfcast.cli.options import (
    LOOPBACK,
    PORT,
    AsOf,
    Host,
    MetricsPort,
    ModelName,
    PeriodName,
    Port,
    Seed,
    Steps,
)
from shelfcast.cli.terminal import training_bar
from shelfcast.errors import InputError


def serve(
    folder: Annotated[Path | None, typer.Argument(help="A folder of input tables to load.")] = None,
    home: Annotated[
        Path,
        typer.Option(metavar="DIR", envvar="SHELFCAST_HOME", help="Where the database and logs are kept."),
    ] = Path(".shelfcast"),
    host: Host = LOOPBACK,
    port: Port = PORT,
    metrics_port: MetricsPort = None,
    as_of: AsOf = None,
    period: PeriodName = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL", envvar="SHELFCAST_DATABASE", help="A PostgreSQL for shelfcast's own tables."
        ),
    ] = None,
    triton: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="A running Triton's gRPC address.")
    ] = None,
    erp: Annotated[str | None, typer.Option(metavar="NAME", help="The ERP adapter: postgres.")] = None,
    erp_url: Annotated[
        str | None, typer.Option(metavar="URL", envvar="SHELFCAST_ERP_URL", help="The ERP's database.")
    ] = None,
    sync_seconds: Annotated[int, typer.Option(min=1, max=10**6, help="Time between syncs of the ERP.")] = 60,
    model: ModelName = None,
    steps: Steps = None,
    seed: Seed = None,
) -> None:
    """Run the gRPC service. It starts its own PostgreSQL and Triton unless given others."""
    if bool(erp) != bool(erp_url):
        raise InputError("--erp and --erp-url go together")
    if erp and folder:
        raise InputError("give a FOLDER or --erp, not both")
    logging.basicConfig(format="%(asctime)s %(message)s", force=True)
    with suppress(KeyboardInterrupt):
        from shelfcast.cli.folders import as_of_date, read_and_warn, warn_if_old
        from shelfcast.cli.running import Places, running
        from shelfcast.periods import Period
        from shelfcast.postgres import connection_string, same_database
        from shelfcast.service.clock import Clock
        from shelfcast.service.modelling import Recipe
        from shelfcast.service.service import Settings
        from shelfcast.tables.weeks import period_for
        from shelfcast_erp import open_adapter

        if model:
            from shelfcast.forecasting.models import encoder_named

            encoder_named(model)
        database = database and connection_string(database, "--database")
        if database and erp_url and same_database(database, connection_string(erp_url, "--erp-url")):
            raise InputError("--database is shelfcast's own store, and must not be the ERP's database")
        settings = Settings(
            clock=Clock(as_of_date(as_of) if as_of else None),
            period=Period(period) if period else None,
            recipe=Recipe(model, steps, seed),
            erp=open_adapter(erp, erp_url) if erp and erp_url else None,
            sync_seconds=sync_seconds,
            progress=training_bar,
        )
        places = Places(home, host, port, metrics_port, database, triton)
        tables = read_and_warn(folder) if folder else None
        if tables and not as_of:
            warn_if_old(tables, period_for(tables, settings.period))
        with running(places, settings, tables) as service:
            service.watch_children()
