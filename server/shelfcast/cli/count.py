"""The `count` command."""

from pathlib import Path
from typing import Annotated

import typer

from shelfcast.cli.images import Images, print_csv


def count(
    images: Images,
    trained: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A counter saved by `adapt`, with its calibration.")
    ] = None,
    calibration: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The camera's calibration, as JSON.")
    ] = None,
) -> None:
    """Count the people in images, and print CSV: image, count."""
    from shelfcast.vision.counting.calibration import Calibration
    from shelfcast.vision.counting.counter import Counter

    camera = Calibration.read(calibration) if calibration else None
    counter = Counter.load(trained)
    print_csv("Counting", images, "count", lambda pixels: f"{counter.count(pixels, camera):.2f}")
