"""Telling a live picture from a dark or frozen one."""

import hashlib
from dataclasses import dataclass

import numpy as np
from PIL import Image

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.vision.images import Pixels

DARKEST, FLATTEST = 20, 2  # the least mean and spread of a usable frame, in grey levels of 255
CAPTION_SHARE = 0.12  # of the top and of the bottom, where a recorder's clock ticks on over a frozen picture
FROZEN_SECONDS = 900  # an unchanged picture is a repeat until then
STILL_SKY_SECONDS = 7200  # daylight changes more slowly than people move
NOISE = 1.0  # grey levels by which encoding a picture afresh may change its cells, as a root mean square

_CELLS, _SUMS, _STEP = (32, 24), 6, 0.25
_SIGNS = np.unpackbits(np.frombuffer(hashlib.shake_128().digest(_SUMS * 96), np.uint8)) * 2.0 - 1
_PARTS = np.array([0.25, 0.5, 0.75, 1])  # of a span: the moments at which a picture must have been the same
# Seconds before a frame. Only the last frames up to those moments decide whether it is frozen.
LOOKS_BACK = np.outer((FROZEN_SECONDS, STILL_SKY_SECONDS), _PARTS).ravel()


@dataclass(frozen=True)
class Readings:
    """Each of shape (frames,), in the order of time."""

    seconds: Floats  # since 1970
    values: Floats  # NaN for a frame that tells nothing
    fingerprints: Ints

    def followed_by(self, seconds: float, value: float, picture: int) -> Readings:
        return Readings(
            np.append(self.seconds, seconds),
            np.append(self.values, value),
            np.append(self.fingerprints, picture),
        )


def is_dark(pixels: Pixels) -> bool:
    """Lights out, a covered lens, or a recorder's blank screen with its few words."""
    scene = _scene(pixels)
    step = max(min(scene.shape[:2]) // 100, 1)
    grey = scene[::step, ::step].mean(2)
    low, high = np.percentile(grey, (4, 96))
    return bool(grey.mean() < DARKEST or high - low < FLATTEST)


def fingerprint(pixels: Pixels) -> int:
    """64 bits that say only whether two pictures are the same, or the same but for noise.

    Six bytes are sums of the whole picture under random signs, modulo 256, and two are a hash of its pixels.
    """
    scene = _scene(pixels)
    cells = np.asarray(Image.fromarray(scene).convert("F").resize(_CELLS, Image.Resampling.BOX)).ravel()
    sums = np.rint(_SIGNS.reshape(_SUMS, -1) @ cells / np.sqrt(cells.size) / _STEP) % 256
    digest = hashlib.sha256(scene.tobytes()).digest()
    return int.from_bytes(sums.astype(np.uint8).tobytes() + digest[: 8 - _SUMS], signed=True)


def frozen(readings: Readings, sky: bool = False) -> Flags:
    """A live sensor's noise never repeats, and neither people nor the sky keep still.

    An empty aisle does, so there nothing but the very same pixels is frozen.
    """
    sums = readings.fingerprints.astype(">i8").view(np.int8).reshape(-1, 8)[:, :_SUMS]

    def earlier(span: float) -> Ints:
        """(_PARTS, frames): the last frame up to each moment, or -1."""
        return np.searchsorted(readings.seconds, readings.seconds - span * _PARTS[:, None], "right") - 1

    then = earlier(FROZEN_SECONDS)
    same = (then >= 0) & (readings.fingerprints[then] == readings.fingerprints)
    then = earlier(STILL_SKY_SECONDS) if sky else then
    change = (sums[then] - sums) * np.float32(_STEP)  # int8 wraps round, as the sums did
    still = (then >= 0) & (np.square(change).mean(2) <= NOISE**2)
    flags: Flags = same.all(0) | (still.all(0) & (sky | (readings.values >= 1)))
    return flags


def _scene(pixels: Pixels) -> Pixels:
    caption = int(len(pixels) * CAPTION_SHARE)
    return pixels[caption : len(pixels) - caption]
