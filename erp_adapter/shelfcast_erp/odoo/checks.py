"""What `shelfcast doctor` finds in an Odoo."""

from collections.abc import Iterator

import polars as pl

from shelfcast.errors import UnavailableError
from shelfcast.postgres import Connection
from shelfcast_erp.interface import Finding, Verdict
from shelfcast_erp.odoo.api import NEW_KEY, Api
from shelfcast_erp.odoo.errors import SetupError
from shelfcast_erp.odoo.queries import GRANT, reading, select
from shelfcast_erp.odoo.reader import Reader
from shelfcast_erp.odoo.version import identity, known_modules

OK, WARNING, FAULT = Verdict.OK, Verdict.WARNING, Verdict.FAULT
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def findings(conninfo: str, api: Api | None, reader: Reader) -> Iterator[Finding]:
    """They stop at the first fault that hides the rest."""
    fix = "check --erp-url, the role's password and pg_hba.conf"
    try:
        with reading(conninfo) as connection:
            yield Finding("connection", OK, "Odoo's database answers")
            yield _read_only(connection)
            modules = known_modules(connection)
            yield Finding("version", OK, f"Odoo {modules['base']}, with the addon {modules['shelfcast']}")
            name, uuid = identity(connection)
            reader.tables(connection, "point_of_sale" in modules)
            yield from _data(connection)
        fix = "check --erp-write-url, and that Odoo runs"
        yield from _writing(api, name, uuid)
    except SetupError as error:
        yield error.finding
    except UnavailableError as error:
        yield Finding("connection", FAULT, str(error), fix)


def _read_only(connection: Connection) -> Finding:
    if names := select(connection, "rights")["name"].sort().to_list():
        message = f"the role of --erp-url can change {len(names)} of Odoo's tables, such as {names[0]}"
        return Finding("rights", FAULT, message, f"{GRANT}, and connect as shelfcast_reader")
    return Finding("rights", OK, "the role of --erp-url can only read")


def _writing(api: Api | None, name: str, uuid: str) -> Iterator[Finding]:
    if api is None:
        fix = "give Odoo's address as --erp-write-url, and the key in SHELFCAST_ERP_API_KEY"
        yield Finding("connection", WARNING, "no drafts will be written to Odoo", fix)
        return
    odoo = api.call(name, "shelfcast.draft", "describe", {})
    if odoo["database"] != uuid:
        message = "--erp-url and --erp-write-url lead to different databases"
        yield Finding("connection", FAULT, message, "point both at the same Odoo")
        return
    yield Finding("connection", OK, "Odoo's API answers, for the same database")
    if api.place.scheme == "http" and api.place.hostname not in _THIS_MACHINE:
        yield Finding("connection", WARNING, "the API key crosses the network unencrypted", "use https")
    if odoo["workers"] == 1:
        message = "Odoo has one worker, which Plan now keeps busy: its drafts come minutes later"
        yield Finding("connection", WARNING, message, "start Odoo with --workers 2 or more")
    if odoo["may_confirm"]:
        yield Finding("rights", FAULT, "the API key's user can confirm orders or transfers", NEW_KEY)
    elif not odoo["may_draft"]:
        yield Finding("rights", FAULT, "the API key's user may not write drafts", NEW_KEY)
    else:
        yield Finding("rights", OK, "the API key can write drafts, and cannot confirm them")


def _data(connection: Connection) -> Iterator[Finding]:
    warehouses = select(connection, "warehouses").sort("store")
    for (zone,), same in warehouses.group_by("timezone", maintain_order=True):
        message = (
            f"the days of {_some(same.select(pl.format('{} ({})', 'store', 'name')))} are those of {zone}"
        )
        fix = "if that is wrong, set the time zone on the warehouse's form"
        yield Finding("data", WARNING, message, fix) if zone == "UTC" else Finding("data", OK, message)
    if (strays := select(connection, "strays").sort("name")).height:
        message = f"the stock in {_some(strays)} belongs to no warehouse, and is left out"
        yield Finding("data", WARNING, message, "move those locations under a warehouse")


def _some(names: pl.DataFrame) -> str:
    return ", ".join(names.to_series().head(10)) + (
        f" and {names.height - 10} more" if names.height > 10 else ""
    )
