"""The options that several commands share."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from shelfcast.forecasting.models import NAMES

AsOf = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="The first day to forecast.")
]
PeriodName = Annotated[
    Literal["day", "week"] | None, typer.Option(help="Forecast by day (default) or by week.")
]
ModelName = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(NAMES)}.  [default: tcn]")
]
Steps = Annotated[
    int | None,
    typer.Option(
        min=1, max=10**9, metavar="N", help="Training steps. By default they grow with the history."
    ),
]
Seed = Annotated[
    int | None, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Seeds the training.  [default: 0]")
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")]
_TABLES = "A folder of input tables, or one workbook."
Folder = Annotated[Path, typer.Argument(help=_TABLES)]
OptionalFolder = Annotated[Path | None, typer.Argument(help=_TABLES)]
Trained = Annotated[Path | None, typer.Option(metavar="DIR", help="Use a model saved by `train`.")]
MetricsPort = Annotated[
    int | None, typer.Option(min=0, max=65535, metavar="N", help="Serve Prometheus metrics on this port.")
]
