"""Waiting for the ERP only so long."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from shelfcast.errors import InputError, UnavailableError

log = logging.getLogger(__name__)


def in_time(work: Callable[[], None], seconds: float) -> str:
    """Why `work` on the ERP has not succeeded, if so. It goes on though the caller has its answer."""
    done: Future[None] = Future()

    def run() -> None:
        try:
            work()
            done.set_result(None)
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    if wait([done], seconds).not_done:
        return f"the ERP has not finished within {seconds:g} seconds"
    try:
        done.result()
    except (InputError, UnavailableError) as error:
        log.warning("Drafts wait for the ERP: %s", error)
        return str(error)
    return ""
