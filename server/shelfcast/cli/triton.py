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
    from shelfcast.embedded.triton import require_free, triton_command, triton_environment

    command, environment = triton_command(address, metrics), triton_environment()
    for each in filter(None, [address, metrics]):
        require_free(each)
    typer.echo(f"Starting Triton on {address}. Without a GPU, its errors about CUDA do no harm.", err=True)
    os.execve(command[0], [*command, "--log-info=false"], environment)
