"""The `serve` command."""

from contextlib import nullcontext, suppress
from dataclasses import replace

from shelfcast.chain_options import ChainOptions
from shelfcast.cli.configuration import with_settings
from shelfcast.cli.logs import log_as
from shelfcast.cli.options import OptionalFolder
from shelfcast.cli.terminal import training_bar
from shelfcast.errors import InputError
from shelfcast.service.drafting.options import DraftingOptions
from shelfcast.settings import Erp, Places, Recipe, Serving


@with_settings
def serve(
    places: Places,
    serving: Serving,
    erp: Erp,
    recipe: Recipe,
    chain: ChainOptions,
    drafting: DraftingOptions,
    folder: OptionalFolder = None,
) -> None:
    """Run the gRPC service. It starts its own PostgreSQL and Triton unless given others."""
    if bool(erp.erp) != bool(erp.erp_url):
        raise InputError("--erp and --erp-url go together")
    if erp.erp and folder:
        raise InputError("give a FOLDER or --erp, not both")
    for_people = log_as(serving.log_format)
    with suppress(KeyboardInterrupt):
        from shelfcast.cli.folders import as_of_date, read_and_warn, warn_if_old
        from shelfcast.cli.running import running
        from shelfcast.periods import Period
        from shelfcast.postgres import connection_string, same_database
        from shelfcast.service.clock import Clock
        from shelfcast.service.service import Settings
        from shelfcast.tables.weeks import period_for
        from shelfcast_erp import Access, open_adapter

        if recipe.model:
            from shelfcast.forecasting.models import settings_of

            settings_of(recipe.model)
        database = places.database and connection_string(places.database, "--database")
        erp_database = None
        with suppress(InputError):  # an installed adapter may take another kind of URL
            erp_database = erp.erp_url and connection_string(erp.erp_url, "--erp-url")
        if database and erp_database and same_database(database, erp_database):
            raise InputError("--database is shelfcast's own store, and must not be the ERP's database")
        settings = Settings(
            clock=Clock(as_of_date(serving.as_of) if serving.as_of else None),
            period=Period(serving.period) if serving.period else None,
            recipe=recipe,
            chain=chain,
            drafting=drafting,
            erp=open_adapter(erp.erp, Access(erp.erp_url, erp.erp_write_url, erp.erp_api_key))
            if erp.erp and erp.erp_url
            else None,
            sync_seconds=erp.sync_seconds,
            progress=training_bar if for_people else nullcontext,
        )
        tables = read_and_warn(folder) if folder else None
        if tables and not serving.as_of:
            warn_if_old(tables, period_for(tables, settings.period))
        starting = running(replace(places, database=database), settings, tables)
        del tables  # `running` lets them go once they are stored
        with starting as service:
            service.watch_children()
