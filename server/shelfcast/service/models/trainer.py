"""Training in a process of its own, so that it takes neither the gateway's interpreter nor its memory."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import Connection
from typing import Any

from shelfcast.calls import check_wanted
from shelfcast.errors import InputError, UnavailableError
from shelfcast.forecasting.blocks import sample_of
from shelfcast.forecasting.model import Model
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables


def train_apart(
    tables: Tables, calendar: Calendar, recipe: dict[str, Any], start: dict[str, bytes] | None = None
) -> dict[str, bytes]:
    """The model's files. `start` are those of a model to go on from."""
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    child = spawning.Process(target=_train, args=(theirs,), daemon=True)
    child.start()
    theirs.close()
    try:
        ours.send((sample_of(tables, calendar), calendar, recipe, start))
        while not ours.poll(0.1):
            check_wanted()
        result: dict[str, bytes] | InputError = ours.recv()
    except EOFError, ConnectionError:
        child.join()
        cause = ": it was killed, perhaps for want of memory" if child.exitcode == -signal.SIGKILL else ""
        raise UnavailableError(f"the training process ended with status {child.exitcode}{cause}") from None
    finally:
        child.kill()
        child.join()
        ours.close()
    if isinstance(result, InputError):
        raise result
    return result


def _train(parent: Connection[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a Ctrl-C is the gateway's to act on
    os.nice(10)
    tables, calendar, recipe, start = parent.recv()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    from shelfcast.forecasting.training import train

    try:
        earlier = Model.from_files(start) if start else None
        parent.send(train(tables, calendar, start=earlier, sampled=True, **recipe).files())
    except InputError as error:
        parent.send(error)


def _end_with(parent: Connection[Any, Any]) -> None:
    parent.poll(None)  # nothing more is sent, so this returns when the gateway has gone
    os._exit(1)
