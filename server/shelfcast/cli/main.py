"""The entry point."""

import os
import sys
from typing import Annotated

import typer

from shelfcast.cli.logs import log_plainly
from shelfcast.cli.menu import Menu, plain_app
from shelfcast.cli.signals import stopped_by_signals
from shelfcast.errors import InputError, StateError, UnavailableError

app = plain_app(cls=Menu, no_args_is_help=True)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("shelfcast", version("shelfcast"))
        raise typer.Exit


@app.callback()
def shelfcast(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Residual stock, stock-out risk and draft purchase orders, per item and store."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # we run batches side by side, and its threads spin
    try:
        with stopped_by_signals():
            log_plainly()
            if sys.platform != "win32":
                import resource

                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write frames or secrets
            app()
    except (InputError, StateError, UnavailableError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
