"""Errors whose message is written for the user."""


class InputError(Exception):
    """Bad input. The message names the file, the row or id, and the cause."""
