"""Stopping cleanly on Ctrl-C or SIGTERM."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

stopping = threading.Event()


@contextmanager
def stopped_by_signals() -> Iterator[None]:
    """The first signal unwinds the main thread. Later ones would only interrupt its cleaning up."""
    received: list[int] = []
    report = sys.unraisablehook

    def stop(number: int, _: object) -> None:
        stopping.set()
        if not received:
            received.append(number)
            raise KeyboardInterrupt

    def try_again(lost: sys.UnraisableHookArgs) -> None:
        """Python drops what is raised in a finaliser, or in a callback from compiled code."""
        if received and isinstance(lost.exc_value, KeyboardInterrupt):
            threading.Timer(0.05, signal.raise_signal, [received.pop()]).start()
        else:
            report(lost)

    sys.unraisablehook = try_again
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    try:
        yield
    except BaseException as error:  # libraries turn an interrupt into errors of their own
        if not received or (isinstance(error, SystemExit) and not error.code):
            raise
        print("Stopped.", file=sys.stderr)
        raise SystemExit(128 + received[0]) from None
    finally:
        received.append(0)  # nothing is left to unwind
