"""Errors whose message is written for the user."""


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
