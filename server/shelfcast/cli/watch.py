"""The `watch` command."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.remote import SERVER, Server, client_of
from shelfcast.errors import InputError
from shelfcast.settings import Credentials

SHORTEST, LONGEST = 0.04, 900  # seconds between frames


@with_settings
def watch(
    source: Annotated[
        str,
        typer.Argument(
            envvar="SHELFCAST_CAMERA_URL",
            help="A video file, or a camera's rtsp or http URL. With a password, set it in the environment.",
        ),
    ],
    store: Annotated[str, typer.Option(metavar="ID", help="The camera's store.")],
    camera: Annotated[str, typer.Option(metavar="ID", help="Its id in that store. A new one is added.")],
    credentials: Credentials,
    server: Server = SERVER,
    every: Annotated[float, typer.Option(metavar="SECONDS", help="The time between frames.")] = 10,
    camera_ca: Annotated[
        Path | None,
        typer.Option(metavar="FILE", exists=True, help="Trust a camera's certificate from this authority."),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="When a file begins, such as 2025-04-30T08:00, by the store's clock."
        ),
    ] = None,
    kind: Annotated[
        Literal["counting", "climate"] | None,
        typer.Option(help="What a new camera is for.  [default: counting]"),
    ] = None,
    department: Annotated[str | None, typer.Option(metavar="NAME", help="The one it counts for.")] = None,
    hours: Annotated[
        str | None,
        typer.Option(metavar="HH:MM-HH:MM", help="The hours that count. By default they are learnt."),
    ] = None,
    keep_hours: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=10**6,
            metavar="N",
            help="Keep one frame a minute, its heads painted over, for this long.",
        ),
    ] = None,
    trained: Annotated[Path | None, typer.Option(metavar="DIR", help="A model saved by `adapt`.")] = None,
    calibration: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its calibration, as JSON.")
    ] = None,
) -> None:
    """Send a camera's frames to a running service, and print CSV: taken_at, state, count, weather."""
    from shelfcast.cli.watching import camera_with, send_file, send_stream
    from shelfcast.vision.counting.calibration import Calibration
    from shelfcast.vision.video import SCHEMES

    if not SHORTEST <= every <= LONGEST:
        raise InputError(f"--every must be from {SHORTEST} to {LONGEST} seconds")
    begins = _beginning(source, start, source.startswith(SCHEMES))
    given: dict[str, Any] = {
        "kind": kind,
        "department": department,
        "hours": hours,
        "keep_hours": keep_hours,
        "trained": trained,
        "calibration": calibration and Calibration.read(calibration).to_json(),
    }
    with client_of(server, credentials) as client, camera_with(client, store, camera, given) as known:
        if begins:
            send_file(client, known, Path(source), every, begins)
        else:
            with suppress(KeyboardInterrupt):
                send_stream(client, known, source, every, camera_ca)


def _beginning(source: str, start: str | None, is_live: bool) -> datetime | None:
    if is_live:
        if start:
            raise InputError("--start is for a video file; a camera's frames are taken now")
        return None
    if not os.path.isfile(source):  # noqa: PTH113  # pathlib's errors would quote a mistyped URL
        raise InputError(
            "SOURCE is neither a file nor a URL that starts with rtsp://, rtsps://, http:// or https://"
        )
    try:
        begins = datetime.fromisoformat(start or "")
    except ValueError:
        begins = datetime.min
    if not 1970 < begins.year < 9999:
        raise InputError("--start must say when the video begins, such as 2025-04-30T08:00")
    return begins
