"""Which Odoo and which addon this adapter knows."""

from shelfcast.postgres import Connection
from shelfcast_erp.odoo.errors import SetupError
from shelfcast_erp.odoo.queries import select

ODOO = "19.0"
ADDON = f"{ODOO}.1"  # later digits change nothing that the adapter relies on


def known_modules(connection: Connection) -> dict[str, str]:
    """The versions of those that matter. Tables change meaning between versions, so others are refused."""
    modules: dict[str, str] = dict(select(connection, "modules").iter_rows())
    if not (found := modules.get("base") or "unknown").startswith(f"{ODOO}."):
        raise SetupError("version", f"this Odoo is version {found}, which is unknown", f"use Odoo {ODOO}")
    if not (found := modules.get("shelfcast", "")).startswith(f"{ADDON}."):
        cause = (
            f"Odoo has the shelfcast addon {found}, not {ADDON}"
            if found
            else "Odoo lacks the shelfcast addon"
        )
        raise SetupError("version", cause, "get it with `shelfcast odoo-addon`, and install it under Apps")
    return modules


def identity(connection: Connection) -> tuple[str, str]:
    """The database's name and uuid. Ids are only numbers: in another, a draft would buy other goods."""
    [(name, uuid)] = connection.execute("SELECT current_database(), uuid FROM shelfcast_database")
    return name, uuid
