"""What a started service does by itself: follow other gateways, recover, sync, retrain."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from shelfcast.calls import Abandoned, Call, current_call
from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.service.answering.answers import Problem
from shelfcast.service.cameras.cameras import UPKEEP_SECONDS
from shelfcast.service.drafting.daily import TICK_SECONDS
from shelfcast.service.service import SERVERS, Service

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
SCORE_SECONDS, RETRAIN_SECONDS = 300, 600


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[], object]
    seconds: float  # between runs
    first: float | None = None  # before the first, if that differs
    quiet: bool = True  # health and GetStatus tell of its failures


@dataclass(frozen=True)
class _UntilStopped:
    """In place of a caller, so that long work gives up when the service stops."""

    stop: threading.Event

    def is_active(self) -> bool:
        return not self.stop.is_set()

    def time_remaining(self) -> float:
        return math.inf

    def add_callback(self, callback: Callable[[], None]) -> bool:
        return False


@contextmanager
def upkeep(service: Service) -> Iterator[None]:
    stop = threading.Event()
    threads = [
        threading.Thread(target=_repeat, args=(job, stop), daemon=True) for job in _jobs(service, stop)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        deadline = time.monotonic() + 5
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))


def _jobs(service: Service, stop: threading.Event) -> Iterator[Job]:
    def follow_changes() -> None:
        for _ in service.database.changes(stop):
            service.answers.refresh()

    def stay_ready() -> None:
        state = service.answers.up_to_date()
        if not isinstance(state, Problem):
            service.triton.publish(state.model.bundle)
        elif state.may_pass:
            service.answers.refresh()

    yield Job("changes", follow_changes, RETRY_SECONDS, first=0)
    yield Job("readiness", stay_ready, RETRY_SECONDS)
    for name in SERVERS:  # apart, or a silent Triton would hold up the revoking of tokens
        yield Job(name, partial(service.check_server, name), RETRY_SECONDS / 2)
    yield Job("cameras", service.cameras.upkeep, UPKEEP_SECONDS, first=0)
    yield Job("accuracy", service.retraining.score_live, SCORE_SECONDS, first=10)
    yield Job("retraining", service.retraining.if_due, RETRAIN_SECONDS, first=60, quiet=False)
    yield Job("freshness", service.freshness.refresh, RETRY_SECONDS)
    yield Job("drafting", service.auto_drafting.tick, TICK_SECONDS)
    if service.erp:
        yield Job("sync", service.sync, service.settings.sync_seconds)


def _repeat(job: Job, stop: threading.Event) -> None:
    current_call.set(Call(job.name, _UntilStopped(stop)))
    wait, fault = job.seconds if job.first is None else job.first, ""
    with suppress(Abandoned):
        while not stop.wait(wait):
            wait = job.seconds
            try:
                job.work()
                fault = ""
            except (InputError, StateError, UnavailableError) as error:
                if not job.quiet:
                    log.warning("The %s failed, and will be tried again: %s", job.name, error)
            except Exception as error:
                if repr(error) != fault:  # a traceback a second would fill the disk
                    log.exception("Background work failed, and will be tried again")
                fault = repr(error)
