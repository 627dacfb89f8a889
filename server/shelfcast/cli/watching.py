"""Sending sampled frames to the service, for `watch`."""

import logging
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from queue import Full, Queue
from typing import Any
from zoneinfo import ZoneInfo

from grpc import StatusCode

from shelfcast.errors import InputError
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.video import file_frames, stream_frames
from shelfcast_client import Client, ShelfcastError
from shelfcast_client.v1.signals_pb2 import Camera, CameraKind, FrameState

log = logging.getLogger(__name__)

BACKLOG = 360  # frames that wait in memory while the service is away
RETRY_SECONDS = 5
_HEADER = "taken_at,state,count,weather"
_MAY_PASS = {
    StatusCode.UNAVAILABLE,
    StatusCode.RESOURCE_EXHAUSTED,
    StatusCode.DEADLINE_EXCEEDED,
    StatusCode.CANCELLED,
}


@contextmanager
def camera_with(client: Client, store: str, name: str, given: Mapping[str, Any]) -> Iterator[Camera]:
    """Where the given settings change nothing, a token that may only send frames is enough."""
    known = _listed(client, store, name)
    camera = known if known and _has(known, given) else client.set_camera(store, name, **given)
    try:
        yield camera
    except InputError, ShelfcastError:
        # One that was added for a source that gave nothing would raise an alert for ever.
        with suppress(ShelfcastError):
            if not known and (added := _listed(client, store, name)) and not added.HasField("last_frame"):
                client.delete_camera(store, name)
        raise


def _listed(client: Client, store: str, name: str) -> Camera | None:
    return next((each for each in client.cameras([store]) if each.camera == name), None)


def _has(camera: Camera, given: Mapping[str, Any]) -> bool:
    stored = {
        "kind": CameraKind.Name(camera.kind).removeprefix("CAMERA_KIND_").lower(),
        "calibration": camera.calibration or Calibration().to_json(),
        **{setting: getattr(camera, setting) for setting in ("department", "hours", "keep_hours")},
    }
    return all(value in (None, stored.get(setting)) for setting, value in given.items())


def send_file(client: Client, camera: Camera, path: Path, every: float, begins: datetime) -> None:
    """Safe to repeat, since a frame replaces that of the same moment."""
    start = begins.replace(tzinfo=begins.tzinfo or _zone(camera)).timestamp()
    print(_HEADER)
    for seconds, image in file_frames(path, every):
        _send(client, camera, start + seconds, image)


def send_stream(client: Client, camera: Camera, url: str, every: float, authority: Path | None) -> None:
    """Until a signal ends it. The camera is read apart, so that a slow service never delays its frames."""
    backlog = Queue[tuple[float, bytes] | Exception](BACKLOG)

    def read() -> None:
        try:
            for frame in stream_frames(url, every, authority):
                with suppress(Full):  # the gap is an outage like any other
                    backlog.put_nowait(frame)
        except Exception as error:
            backlog.put(error)

    threading.Thread(target=read, daemon=True).start()
    print(_HEADER, flush=True)
    while not isinstance(frame := backlog.get(), Exception):
        _send_in_the_end(client, camera, *frame)
    raise frame


def _send_in_the_end(client: Client, camera: Camera, seconds: float, image: bytes) -> None:
    warned = False
    while True:
        try:
            return _send(client, camera, seconds, image)
        except ShelfcastError as error:
            if error.code not in _MAY_PASS:
                raise
            if not warned:
                log.warning("The service does not take frames now, so they wait: %s", error)
            warned = True
            time.sleep(RETRY_SECONDS)


def _send(client: Client, camera: Camera, seconds: float, image: bytes) -> None:
    taken_at = datetime.fromtimestamp(seconds, UTC).astimezone(_zone(camera))
    reading = client.send_frame(camera.store, camera.camera, image, taken_at)
    state = FrameState.Name(reading.state).removeprefix("FRAME_STATE_").lower()
    count = f"{reading.count:.2f}" if reading.HasField("count") else ""
    print(taken_at.isoformat(timespec="milliseconds"), state, count, reading.weather, sep=",", flush=True)


def _zone(camera: Camera) -> ZoneInfo | None:
    return ZoneInfo(camera.timezone) if camera.timezone else None
