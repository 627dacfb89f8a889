"""Odoo 19: read by SQL, and written through the addon."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

from shelfcast.errors import InputError
from shelfcast.postgres import connection_string
from shelfcast_erp.interface import Access, Draft, Echo, Finding, Reading
from shelfcast_erp.odoo.api import Api
from shelfcast_erp.odoo.checks import findings
from shelfcast_erp.odoo.echoes import echo_of, read_echoes
from shelfcast_erp.odoo.queries import reading
from shelfcast_erp.odoo.reader import Reader
from shelfcast_erp.odoo.version import identity, known_modules


class Odoo:
    def __init__(self, access: Access) -> None:
        self._conninfo = connection_string(access.url, "--erp-url")
        self._api = Api(access.write_url, access.api_key) if access.write_url else None
        self._reader = Reader()
        self.writes = self._api is not None

    def read(self, order_ids: Collection[str] = ()) -> Reading:
        with reading(self._conninfo) as connection:
            tables = self._reader.tables(connection, "point_of_sale" in known_modules(connection))
            return Reading(tables, read_echoes(connection, order_ids))

    def write(self, drafts: Sequence[Draft]) -> Sequence[Echo]:
        if self._api is None:
            raise InputError("writing to Odoo needs --erp-write-url")
        with reading(self._conninfo) as connection:
            known_modules(connection)
            name, uuid = identity(connection)
        # A transaction each, so that a buyer never waits for more than their own order.
        requests = ({"database": uuid, "draft": asdict(draft)} for draft in drafts)
        return [echo_of(self._api.call(name, "shelfcast.draft", "write_draft", each)) for each in requests]

    def check(self) -> Sequence[Finding]:
        return list(findings(self._conninfo, self._api, self._reader))
