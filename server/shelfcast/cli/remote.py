"""Calling a running service from a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.errors import InputError
from shelfcast.settings import LOOPBACK, PORT, Credentials

if TYPE_CHECKING:
    from shelfcast_client import Client

Server = Annotated[
    str, typer.Option(metavar="HOST:PORT", envvar="SHELFCAST_SERVER", help="The running service.")
]
SERVER = f"{LOOPBACK}:{PORT}"


@contextmanager
def client_of(address: str, credentials: Credentials, timeout: float = 600) -> Iterator[Client]:
    """A call that fails in it ends the command with the service's message."""
    from grpc import StatusCode

    from shelfcast_client import Client, ShelfcastError

    files = {
        "root_certificates": credentials.server_ca,
        "certificate": credentials.client_cert,
        "private_key": credentials.client_key,
    }
    pem = {name: path.read_bytes() for name, path in files.items() if path}
    try:
        client = Client(address, timeout, token=credentials.token, tls=credentials.tls, **pem)  # type: ignore[arg-type]
    except ValueError as error:
        raise InputError(str(error)) from None
    with client:
        try:
            yield client
        except ShelfcastError as error:
            hints = {
                StatusCode.UNAVAILABLE: "\nIf no service is running there, start one with `shelfcast serve`. "
                "If it has TLS, give --tls or --server-ca.",
                StatusCode.UNAUTHENTICATED: "\nSet SHELFCAST_TOKEN.",
            }
            raise InputError(f"the service at {address}: {error}{hints.get(error.code, '')}") from None
