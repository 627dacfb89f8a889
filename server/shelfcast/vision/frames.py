"""Telling a live picture from a dark or frozen one."""

import hashlib

import numpy as np

from shelfcast.vision.images import Pixels

DARKEST, FLATTEST = 20, 2  # the least mean and spread of a usable frame, in grey levels of 255
FROZEN_SECONDS = 900  # an unchanged picture is a repeat until then
CAPTION_SHARE = 0.12  # of the top and of the bottom, where a recorder's clock ticks on over a frozen picture


def is_dark(pixels: Pixels) -> bool:
    """Lights out, a covered lens, or a recorder's blank screen with its few words."""
    scene = _scene(pixels)
    step = max(min(scene.shape[:2]) // 100, 1)
    grey = scene[::step, ::step].mean(2)
    low, high = np.percentile(grey, (4, 96))
    return bool(grey.mean() < DARKEST or high - low < FLATTEST)


def fingerprint(pixels: Pixels) -> int:
    """64 bits that say only whether two pictures are the same. A live sensor's noise never repeats."""
    return int.from_bytes(hashlib.sha256(_scene(pixels).tobytes()).digest()[:8], signed=True)


def _scene(pixels: Pixels) -> Pixels:
    caption = int(len(pixels) * CAPTION_SHARE)
    return pixels[caption : len(pixels) - caption]
