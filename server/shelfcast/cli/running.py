"""Putting the service together, for `serve` and `demo`."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from shelfcast.embedded.child import Child
from shelfcast.embedded.home import claim_home
from shelfcast.embedded.postgres import embedded_postgres
from shelfcast.embedded.triton import embedded_triton
from shelfcast.errors import InputError, UnavailableError
from shelfcast.gateway.monitoring import monitoring_port
from shelfcast.gateway.server import Gateway
from shelfcast.gateway.tls import is_loopback
from shelfcast.inference.triton import Triton
from shelfcast.service.service import Service, Settings
from shelfcast.service.upkeep import RETRY_SECONDS, upkeep
from shelfcast.settings import Places
from shelfcast.storage.database import Database
from shelfcast.storage.tokens import read_grants
from shelfcast.tables.schema import Tables

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Running:
    address: str
    metrics_port: int | None
    service: Service
    children: list[Child]

    def watch_children(self) -> None:
        """Until a signal ends it."""
        while True:
            time.sleep(RETRY_SECONDS)
            for child in self.children:
                try:
                    child.revive()
                    child.trim_log()
                except (UnavailableError, OSError) as error:
                    log.error("%s", error)


@contextmanager
def running(places: Places, settings: Settings, tables: Tables | None = None) -> Iterator[Running]:
    """The service, ready to answer. Leaving stops everything that it started, last first."""
    untaken = [tables] if tables else []
    del tables  # a second copy of every row would stay in memory for as long as the service runs
    with ExitStack() as stack:
        children, metrics_port = [], None

        def start(child: Child) -> str:
            children.append(stack.enter_context(child))
            return child.address

        if not (places.database and places.triton):
            home = stack.enter_context(claim_home(places.home))
        gateway = Gateway(places)
        if places.metrics_port is not None:
            served = monitoring_port(gateway.metrics, places.metrics_host, places.metrics_port)
            log.info("Metrics on port %d", metrics_port := stack.enter_context(served))
        database = stack.enter_context(closing(Database(places.database or start(embedded_postgres(home)))))
        if not is_loopback(places.host):
            _require_a_token(database, places.host)
        triton = stack.enter_context(closing(Triton(places.triton or start(embedded_triton(home)))))
        service = Service(database, triton, settings)
        stack.enter_context(gateway.serving(service))
        service.start(untaken.pop if untaken else None)
        stack.enter_context(upkeep(service))
        log.info("Serving on %s", gateway.address)
        yield Running(gateway.address, metrics_port, service, children)


def _require_a_token(database: Database, host: str) -> None:
    database.migrate()
    with database.reading() as connection:
        if not read_grants(connection):
            raise InputError(
                f"others can reach --host {host}, so it needs a token. With the same --home or --database, "
                "run: shelfcast token create NAME --scope admin"
            )
