"""What a started service does by itself: follow other gateways, recover, and sync the ERP."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from shelfcast.errors import InputError, UnavailableError
from shelfcast.service.answers import Problem
from shelfcast.service.service import Service

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0


@contextmanager
def upkeep(service: Service) -> Iterator[None]:
    stop = threading.Event()

    def follow_changes() -> None:
        for _ in service.database.changes(stop):
            service.answers.refresh()

    def stay_ready() -> None:
        state = service.answers.up_to_date()
        if not isinstance(state, Problem):
            service.triton.publish(state.model.bundle)
        elif state.may_pass:
            service.answers.refresh()

    def repeat(work: Callable[[], object], seconds: float, first: float) -> None:
        while not stop.wait(first):
            first = seconds
            try:
                with suppress(InputError, UnavailableError):  # health and GetStatus tell of these
                    work()
            except Exception:
                log.exception("Background work failed, and will be tried again")

    jobs: list[tuple[Callable[[], object], float, float]] = [
        (follow_changes, RETRY_SECONDS, 0),
        (stay_ready, RETRY_SECONDS, RETRY_SECONDS),
    ]
    if service.erp:
        jobs.append((service.sync, service.settings.sync_seconds, service.settings.sync_seconds))
    threads = [threading.Thread(target=repeat, args=job, daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(timeout=5)
