"""Any ERP on PostgreSQL: views that are named after the input tables, and an outbox for drafts."""

from collections.abc import Collection, Sequence

from shelfcast.errors import StateError
from shelfcast.postgres import connection_string
from shelfcast_erp.interface import Access, Draft, Echo, Finding, Reading
from shelfcast_erp.postgres.checks import check_reader, check_writer
from shelfcast_erp.postgres.connections import transaction
from shelfcast_erp.postgres.outbox import echoes, post
from shelfcast_erp.postgres.views import Views


class PostgresViews:
    def __init__(self, access: Access) -> None:
        self._reader = connection_string(access.url, "--erp-url")
        self._writer = access.write_url and connection_string(access.write_url, "--erp-write-url")
        self._views = Views()
        self.writes = bool(self._writer)

    def read(self, order_ids: Collection[str] = ()) -> Reading:
        with transaction(self._reader, read_only=True) as connection:
            return Reading(self._views.read(connection), echoes(connection, order_ids))

    def write(self, drafts: Sequence[Draft]) -> Sequence[Echo]:
        if not self._writer:
            raise StateError("drafts need --erp-write-url")
        with transaction(self._writer, read_only=False) as connection:
            post(connection, drafts)
        with transaction(self._reader, read_only=True) as connection:
            return echoes(connection, [draft.order_id for draft in drafts])

    def check(self) -> Sequence[Finding]:
        return [*check_reader(self._reader, self.writes), *check_writer(self._writer)]
