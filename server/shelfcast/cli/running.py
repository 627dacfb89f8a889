"""Putting the service together, for `serve` and `demo`."""

import ipaddress
import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from shelfcast.embedded.child import Child
from shelfcast.embedded.home import claim_home
from shelfcast.embedded.postgres import embedded_postgres
from shelfcast.embedded.triton import embedded_triton
from shelfcast.errors import UnavailableError
from shelfcast.gateway.server import Gateway
from shelfcast.inference.triton import Triton
from shelfcast.service.service import Service, Settings
from shelfcast.service.upkeep import RETRY_SECONDS, upkeep
from shelfcast.storage.database import Database
from shelfcast.tables.schema import Tables

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Places:
    home: Path
    host: str
    port: int
    metrics_port: int | None = None
    database: str | None = None
    triton: str | None = None


@dataclass(frozen=True)
class Running:
    address: str
    service: Service
    children: list[Child]

    def watch_children(self) -> None:
        """Until a signal ends it."""
        while True:
            time.sleep(RETRY_SECONDS)
            for child in self.children:
                try:
                    child.revive()
                except UnavailableError as error:
                    log.error("%s", error)


@contextmanager
def running(places: Places, settings: Settings, tables: Tables | None = None) -> Iterator[Running]:
    """The service, ready to answer. Leaving stops everything that it started, last first."""
    with ExitStack() as stack:
        children = []

        def start(child: Child) -> str:
            children.append(stack.enter_context(child))
            return child.address

        if not (places.database and places.triton):
            home = stack.enter_context(claim_home(places.home))
        gateway = Gateway(places.host, places.port)
        _warn_if_exposed(places.host)
        if places.metrics_port is not None:
            port = stack.enter_context(gateway.metrics.served(places.host, places.metrics_port))
            log.info("Metrics on port %d", port)
        database = stack.enter_context(closing(Database(places.database or start(embedded_postgres(home)))))
        triton = stack.enter_context(closing(Triton(places.triton or start(embedded_triton(home)))))
        service = Service(database, triton, settings)
        stack.enter_context(gateway.serving(service))
        service.start(tables)
        stack.enter_context(upkeep(service))
        log.info("Serving on %s", gateway.address)
        yield Running(gateway.address, service, children)


def _warn_if_exposed(host: str) -> None:
    with suppress(ValueError):
        host = "localhost" if ipaddress.ip_address(host).is_loopback else host
    if host != "localhost":
        log.warning(
            "Warning: whoever can reach %s can read and change the data: there is no access control.", host
        )
