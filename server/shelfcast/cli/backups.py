"""The `backup` and `restore` commands."""

from pathlib import Path
from typing import Annotated

import typer

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.terminal import progress
from shelfcast.settings import Storage


@with_settings
def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The file to write.")], storage: Storage
) -> None:
    """Save the service's rows, drafts, models and tokens to a file. The service may be running."""
    from shelfcast.cli.stored import database_address
    from shelfcast.embedded.postgres import programs_for
    from shelfcast.storage.backups import back_up

    with progress("Saving"), database_address(storage) as address:
        back_up(address, programs_for(storage.home), file)
    print(f"Wrote {file}, {file.stat().st_size / 1e6:,.1f} MB. `shelfcast restore` loads it into a new home.")


@with_settings
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file from `backup`.")],
    storage: Storage,
) -> None:
    """Load a backup into a new home or an empty database."""
    from shelfcast.cli.stored import database_address
    from shelfcast.embedded.postgres import programs_for
    from shelfcast.storage import backups

    with progress("Restoring"), database_address(storage, create=True) as address:
        backups.restore(address, programs_for(storage.home), file)
    print(f"Restored {file}. Next: `shelfcast serve`, with the same --home or --database.")
