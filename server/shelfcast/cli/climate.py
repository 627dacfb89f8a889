"""The `climate` command."""

from pathlib import Path
from typing import Annotated

import typer

from shelfcast.cli.images import Images, print_csv


def climate(
    images: Images,
    trained: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A model that `adapt climate` saved.")
    ] = None,
) -> None:
    """Print the weather in each image as CSV: cloudy, rain, shine or sunrise."""
    from shelfcast.vision.climate.reader import WeatherReader

    print_csv(images, "weather", WeatherReader.load(trained).weather)
