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
    """Print the weather in each image as CSV: cloudy, rain, shine or sunrise, and empty if it is too dark."""
    from shelfcast.vision.climate.reader import WeatherReader
    from shelfcast.vision.frames import is_dark

    reader = WeatherReader.load(trained)
    print_csv(
        "Reading the weather",
        images,
        "weather",
        lambda pixels: "" if is_dark(pixels) else reader.weather(pixels),
    )
