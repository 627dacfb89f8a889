"""Sampling a video file or a camera's stream. A stream's URL may hold a password, so no message has it."""

import logging
import math
import time
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from shelfcast.errors import InputError
from shelfcast.vision.images import encode

log = logging.getLogger(__name__)

_OVER_TLS = ("rtsps://", "https://")
SCHEMES = ("rtsp://", "http://", *_OVER_TLS)
LONGEST_SIDE = 1920
SILENCE_SECONDS, RECONNECT_SECONDS = 20, 5
# Neither a file nor a camera may lead FFmpeg on to the other kind.
_FILE = {"protocol_whitelist": "file"}
_STREAM = {
    "tls_verify": "1",
    "protocol_whitelist": "rtsp,rtsps,rtp,srtp,http,https,tcp,tls,crypto",
    "rtsp_transport": "tcp",
}

av.logging.set_level(None)


def file_frames(path: Path, every: float) -> Iterator[tuple[float, bytes]]:
    """A JPEG for each `every` seconds of the video, with its seconds since the start."""
    first, last = None, -1
    try:
        for frame in _decoded(f"file:{path}", _FILE, str(path)):
            if frame.time is None:
                raise InputError(f"{path}: its frames have no times; put it in a container such as MP4")
            first = frame.time if first is None else first
            if (turn := math.floor((frame.time - first) / every + 1e-6)) > last:
                last = turn
                yield frame.time - first, _jpeg(frame)
    except av.FFmpegError as error:
        raise InputError(f"{path}: cannot be read as a video: {error.strerror}") from None
    if first is None:
        raise InputError(f"{path}: the video has no frames")


def stream_frames(url: str, every: float, authority: Path | None = None) -> Iterator[tuple[float, bytes]]:
    """A JPEG each `every` seconds, with its seconds since 1970, for ever. It fails only before the first."""
    options = _STREAM | ({"ca_file": str(authority)} if authority else {})
    due, lost = -math.inf, ""
    while True:
        try:
            for frame in _decoded(url, options, "the camera"):
                if time.monotonic() >= due:
                    due, lost = time.monotonic() + every, ""
                    yield time.time(), _jpeg(frame)
            cause = "" if due > -math.inf else "it sends no frames"
        except av.FFmpegError as error:
            cause = str(error.strerror)
        if due == -math.inf:
            hint = ". If its certificate is its own, give --camera-ca" if url.startswith(_OVER_TLS) else ""
            raise InputError(f"cannot read the camera: {cause}{hint}")
        if cause and cause != lost:
            log.warning("Lost the camera, and will keep trying: %s", lost := cause)
        # An address that gives one snapshot ends without a fault.
        time.sleep(RECONNECT_SECONDS if cause else max(due - time.monotonic(), min(every, 1)))


def _decoded(address: str, options: dict[str, str], name: str) -> Iterator[av.VideoFrame]:
    with av.open(address, options=options, timeout=SILENCE_SECONDS) as container:
        if not container.streams.video:
            raise InputError(f"{name} has no picture")
        for packet in container.demux(container.streams.video[0]):
            try:
                yield from packet.decode()
            except av.InvalidDataError:  # the next key frame mends the picture
                continue


def _jpeg(frame: av.VideoFrame) -> bytes:
    scale = min(LONGEST_SIDE / max(frame.width, frame.height), 1)
    width, height = (max(round(side * scale), 1) for side in (frame.width, frame.height))
    pixels = frame.to_ndarray(width=width, height=height, format="rgb24")
    return encode(np.rot90(pixels, round(frame.rotation / 90)).astype(np.uint8))
