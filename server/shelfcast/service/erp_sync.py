"""Keeping the stored tables equal to the ERP's."""

import logging
from collections.abc import Iterable

from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.service.intake import Changes, Intake
from shelfcast_erp.interface import Adapter

log = logging.getLogger(__name__)


class ErpSync:
    def __init__(self, adapter: Adapter, intake: Intake) -> None:
        self._adapter, self._intake = adapter, intake
        self._views: frozenset[str] = frozenset()
        self.last_success: float | None = None
        self.error = ""

    def sync(self) -> Changes:
        """On failure the stored data stays as the last good sync left it."""
        try:
            # The ERP is read within the turn, or a slow sync could overwrite a later one.
            with self._intake.database.writing() as connection:
                started, views = self._intake.clock.now(), self._adapter.read().tables
                changes = self._intake.load_erp(connection, views)
        except (InputError, UnavailableError) as error:
            if self.error != str(error):
                log.warning("The sync failed, and the stored data is kept: %s", error)
            self.error = str(error)
            raise
        self._views, self.last_success, self.error = frozenset(views), started, ""
        return changes

    def refuse_pushes(self, tables: Iterable[str]) -> None:
        if synced := sorted(self._views.intersection(tables)):
            raise StateError(
                f"{synced[0]} comes from the ERP, and the next sync would undo a push: change it there"
            )
