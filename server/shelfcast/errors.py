"""Errors whose message is written for the user."""


class InputError(Exception):
    """Bad input. The message names the file, the row or id, and the cause."""


class StateError(Exception):
    """The request is fine, but the service lacks what it needs, such as data or an ERP."""


class UnavailableError(Exception):
    """PostgreSQL, Triton or the ERP cannot be used now. Trying again later may work."""
