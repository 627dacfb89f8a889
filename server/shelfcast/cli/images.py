"""What the commands that take images have in common."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.errors import InputError

if TYPE_CHECKING:
    from shelfcast.vision.images import Pixels

Images = Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="JPEG, PNG, WebP or BMP files.")]


def for_each_image(paths: Sequence[Path], action: Callable[[Path, "Pixels"], None]) -> None:
    """A bad image is reported and does not stop the others; the command then ends with status 2."""
    from shelfcast.vision.images import read_image

    failed = False
    for path in paths:
        try:
            action(path, read_image(path))
        except InputError as error:
            print(f"Error: {error}", file=sys.stderr)
            failed = True
    if failed:
        raise typer.Exit(2)


def print_csv(paths: Sequence[Path], column: str, answer: Callable[["Pixels"], str]) -> None:
    import csv

    from shelfcast.spreadsheets import as_cell

    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(["image", column])
    for_each_image(
        paths, lambda path, pixels: rows.writerow([as_cell(typer.format_filename(path)), answer(pixels)])
    )
