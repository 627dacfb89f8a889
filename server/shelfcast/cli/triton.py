"""The `triton` command."""

import os
from typing import Annotated

import typer


def triton(
    address: Annotated[
        str, typer.Argument(help="HOST:PORT, or unix:PATH:PORT. Give the same to `serve --triton`.")
    ],
    metrics: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Serve Triton's own metrics there.")
    ] = None,
) -> None:
    """Run a Triton alone, for gateways to share. Whoever reaches ADDRESS can make it run code."""
    from shelfcast.embedded.triton import triton_command, triton_environment

    command = triton_command(address, metrics)
    os.execve(command[0], command, triton_environment())
