"""The gRPC call that this thread works for, so that its deadline reaches Triton and PostgreSQL."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Protocol


class Abandoned(BaseException):
    """The caller has gone. Like a Ctrl-C it is no fault of the work, so `except Exception` lets it pass."""


class Line(Protocol):
    """The connection to the caller, as grpc's servicer context gives it."""

    def is_active(self) -> bool: ...
    def time_remaining(self) -> float: ...
    def add_callback(self, callback: Callable[[], None]) -> bool: ...


@dataclass
class Call:
    request_id: str
    line: Line
    stores: frozenset[str] | None = None  # those that the caller's token is limited to
    _interrupts: list[Callable[[], None]] | None = field(default=None, init=False)

    @contextmanager
    def interrupting(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """grpc keeps a callback until the call ends, and a stream may last for months. So it gets one."""
        if self._interrupts is None:
            self._interrupts = []
            self.line.add_callback(self._on_end)
        self._interrupts.append(interrupt)
        try:
            yield
        finally:
            self._interrupts.remove(interrupt)

    def _on_end(self) -> None:
        # grpc runs callbacks in the one thread that accepts calls, which must never wait.
        for interrupt in list(self._interrupts or ()):
            threading.Thread(target=interrupt, daemon=True).start()


current_call: ContextVar[Call | None] = ContextVar("current_call", default=None)


def allowed_stores() -> frozenset[str] | None:
    """None if the caller may know of every store."""
    call = current_call.get()
    return call.stores if call else None


def told(cause: str, gist: str) -> str:
    """The cause of a failure may quote any store's rows, so a token for some stores gets only its gist."""
    if cause and allowed_stores() is not None:
        return f"{gist}; a token for the whole chain is told why"
    return cause


def check_wanted() -> None:
    if (call := current_call.get()) and not (call.line.is_active() and call.line.time_remaining() > 0):
        raise Abandoned


def time_left(limit: float) -> float:
    """Seconds until the caller's deadline, and at most `limit`."""
    check_wanted()
    call = current_call.get()
    return min(limit, call.line.time_remaining()) if call else limit


@contextmanager
def on_abandon(interrupt: Callable[[], object]) -> Iterator[None]:
    """If the caller goes meanwhile, run `interrupt`, and turn the error that it causes into Abandoned."""
    if not (call := current_call.get()):
        yield
        return
    lock, inside = threading.Lock(), True

    def interrupt_if_inside() -> None:
        with lock:  # or it could hit a pooled connection's next user
            if inside:
                interrupt()

    try:
        with call.interrupting(interrupt_if_inside):
            check_wanted()
            yield
    except Exception:
        check_wanted()
        raise
    finally:
        with lock:
            inside = False


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    """Take the lock, but wait for it only as long as the caller does."""
    while not lock.acquire(timeout=0.05):
        check_wanted()
    try:
        yield
    finally:
        lock.release()
