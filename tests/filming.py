"""Drawn frames for a service's cameras."""

import itertools
from datetime import datetime, time, timedelta

import av
import numpy as np

from shelfcast.vision.images import encode, resized
from tests.shops import day
from tests.vision.drawing import frame_with

_noise = itertools.count()


def at(offset, hour, zone=None):
    return datetime.combine(day(offset), time(), zone) + timedelta(hours=hour)


def aisle(people):
    """Up to 16 in two rows, and never the same picture twice, nor in the same place twice running.

    It is small, and so quick to count.
    """
    heads = [(17 + 34 * (number % 8), 45 + 60 * (number // 8)) for number in range(people)]
    seed = next(_noise)
    return np.roll(resized(frame_with(heads, (272, 150), seed), 88, 160), 4 * (seed % 5 - 1), 0)


def shot(people):
    return encode(aisle(people))


def sky(colour, seed):
    """A sky of one colour over dark ground."""
    picture = np.random.default_rng(seed).normal(colour, 4, (120, 160, 3))
    picture[90:] *= 0.3
    return picture.clip(0, 255).astype(np.uint8)


def write_video(path, pictures, rate=1):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("mpeg4", rate, {"qmax": "2"})
        stream.codec_context.height, stream.codec_context.width = pictures[0].shape[:2]
        for picture in [*(av.VideoFrame.from_ndarray(each, "rgb24") for each in pictures), None]:
            container.mux(stream.encode(picture))
    return path
