"""Progress on standard error, and stopping cleanly on Ctrl-C or SIGTERM."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from shelfcast.errors import UnavailableError

stopping = threading.Event()


def stop_on_signals() -> None:
    """The first signal unwinds the main thread. Later ones would only interrupt its cleaning up."""

    def stop(*_: object) -> None:
        if not stopping.is_set():
            stopping.set()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)


@contextmanager
def training_bar() -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("Training", total=None)

        def advance(done: int, total: int) -> None:
            if stopping.is_set():  # signals do not reach the threads that train
                raise UnavailableError("shelfcast is stopping")
            bar.update(task, completed=done, total=total)

        yield advance
