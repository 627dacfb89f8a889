"""The `adapt` command."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from shelfcast.cli.options import Out, Seed
from shelfcast.cli.terminal import training_bar
from shelfcast.errors import InputError


def adapt(
    model: Annotated[Literal["counting", "climate"], typer.Argument(help="The model to adapt.")],
    folder: Annotated[
        Path,
        typer.Argument(help="Counting: frames and a heads.csv. Climate: a folder for each weather."),
    ],
    out: Out,
    region: Annotated[
        str | None,
        typer.Option(
            metavar="'X,Y X,Y X,Y...'",
            help="Count only inside this polygon. X and Y are 0 to 1, from the frame's top left.",
        ),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(min=0, max=10**9, metavar="N", help="Training steps. For counting, 0 only calibrates."),
    ] = None,
    seed: Seed = None,
) -> None:
    """Fine-tune a vision model on one camera's labelled frames, for `--trained`."""
    from shelfcast.report.files import all_or_nothing
    from shelfcast.vision.counting.calibration import Calibration

    if model == "climate" and (region is not None or steps == 0):
        raise InputError("--region and --steps 0 are for counting only")
    corners = [corner.split(",") for corner in (region or "").split()]
    calibration = Calibration(corners)  # type: ignore[arg-type]  # it checks and converts them
    with all_or_nothing(out) as draft, training_bar() as progress:
        if model == "counting":
            from shelfcast.vision.counting.adapting import adapt as adapt_counting

            adapt_counting(folder, calibration, steps, seed or 0, progress).save(draft)
        else:
            from shelfcast.vision.climate.adaptation import adapt as adapt_climate

            adapt_climate(folder, steps, seed or 0, progress).save(draft)
    command = "count" if model == "counting" else "climate"
    print(f"Saved the model in {out}. Next: shelfcast {command} IMAGE --trained {out}")
