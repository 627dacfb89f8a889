"""Progress on standard error: a bar on a terminal, and a line now and then anywhere else."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from shelfcast.cli.signals import stopping
from shelfcast.errors import UnavailableError

log = logging.getLogger(__name__)

type Advance = Callable[[int, int], None]  # the parts done, and their total

BAR_AFTER, FRAME = 0.7, 0.1  # seconds. Quicker work shows nothing, and is spared the import of rich.
LINE_AFTER, LINE_EVERY = 3.0, 10.0


@contextmanager
def progress(label: str) -> Iterator[Advance]:
    """Work that never calls what is yielded shows only its time."""
    work = _Work(label)
    display = threading.Thread(target=work.draw if sys.stderr.isatty() else work.tell, daemon=True)
    display.start()
    try:
        yield work.advance
    finally:
        work.over.set()
        display.join()


def training_bar() -> AbstractContextManager[Advance]:
    return progress("Training")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class _Work:
    def __init__(self, label: str) -> None:
        self.over = threading.Event()
        self._label, self._began = label, time.monotonic()
        self._share: float | None = None

    def advance(self, done: int, total: int) -> None:
        if stopping.is_set():  # signals do not reach the threads that train
            raise UnavailableError("shelfcast is stopping")
        self._share = min(done / total, 1) if total else None

    def tell(self) -> None:
        pause = LINE_AFTER
        while not self.over.wait(pause):
            log.info("%s: %s", self._label, self._state())
            pause = max(LINE_EVERY, (time.monotonic() - self._began) / 10)  # hours must not fill a log

    def draw(self) -> None:
        if self.over.wait(BAR_AFTER):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress

        with Progress(
            "{task.description}",
            BarColumn(),
            "{task.fields[state]}",
            console=Console(stderr=True, soft_wrap=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # rows on the same screen go above the bar
        ) as bar:
            task = bar.add_task(self._label, total=None, state=self._state())
            while not self.over.wait(FRAME):
                total = None if self._share is None else 1
                bar.update(task, completed=self._share, total=total, state=self._state(), refresh=True)

    def _state(self) -> str:
        seconds = f"{time.monotonic() - self._began:,.0f} s"
        return seconds if self._share is None else f"{self._share:.0%} after {seconds}"
