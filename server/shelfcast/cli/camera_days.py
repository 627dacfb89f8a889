"""The `camera-days` command."""

import sys
from typing import Annotated

import typer

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.remote import SERVER, Server, client_of
from shelfcast.settings import Credentials


@with_settings
def camera_days(
    credentials: Credentials,
    store: Annotated[list[str], typer.Option(metavar="ID", help="The store. Repeat it for several.")],
    server: Server = SERVER,
) -> None:
    """Print the footfall and weather that a running service's cameras saw, as a store_days.csv."""
    import csv

    from shelfcast.spreadsheets import as_cell

    with client_of(server, credentials) as client:
        days = {name: client.camera_days(name) for name in store}
    rows, figures = csv.writer(sys.stdout, lineterminator="\n"), ("footfall", "good_weather")
    rows.writerow(["date", "store", *figures, "coverage"])
    for name, own in days.items():
        for day in own:
            known = {field.name: value for field, value in day.ListFields()}
            seen = "; ".join(f"{camera} {share:.0%}" for camera, share in sorted(day.coverage.items()))
            rows.writerow([day.date, as_cell(name), *map(known.get, figures), as_cell(seen)])
