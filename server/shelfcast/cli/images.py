"""What the commands that take images have in common."""

import csv
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.cli.terminal import progress
from shelfcast.errors import InputError

if TYPE_CHECKING:
    from shelfcast.vision.images import Pixels

Images = Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="JPEG, PNG, WebP or BMP files.")]


def for_each_image(label: str, paths: Sequence[Path], action: Callable[[Path, Pixels], None]) -> None:
    """A bad image is reported and does not stop the others; the command then ends with status 2."""
    from shelfcast.vision.images import read_image

    failed = False
    with progress(label) as advance:
        for done, path in enumerate(paths):
            advance(done, len(paths))
            try:
                action(path, read_image(path))
            except InputError as error:
                print(f"Error: {error}", file=sys.stderr)
                failed = True
    if failed:
        raise typer.Exit(2)


def print_csv(label: str, paths: Sequence[Path], column: str, answer: Callable[[Pixels], str]) -> None:
    from shelfcast.spreadsheets import as_cell

    def print_row(*cells: str) -> None:
        csv.writer(sys.stdout, lineterminator="\n").writerow(cells)  # a progress bar may replace sys.stdout

    print_row("image", column)
    for_each_image(
        label, paths, lambda path, pixels: print_row(as_cell(typer.format_filename(path)), answer(pixels))
    )
