"""Errors whose message is written for the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Bad input. The message names the file, the row or id, and the cause."""


class StateError(Exception):
    """The request is fine, but the service lacks what it needs, such as data or an ERP."""


class UnavailableError(Exception):
    """PostgreSQL, Triton or the ERP cannot be used now. Trying again later may work."""


class AccessError(Exception):
    """The caller's token does not allow this. The message tells nothing about what was asked for."""


class UnknownCallerError(Exception):
    """The call has no token, or one that is not valid."""


class BusyError(Exception):
    """Too much is being asked at once. The message names the limit."""


@contextmanager
def blaming(subject: object) -> Iterator[None]:
    """A file, folder or port that the system refuses is bad input. The message starts with `subject`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{subject}: {error.strerror or error}") from None
