"""Making the people in a picture unrecognisable, for good."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from shelfcast.arrays import Floats
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.grid import (
    CONFIDENCE,
    HEAD_SIZE,
    Mapper,
    cell_centres,
    in_whole_cells,
    working_scale,
)
from shelfcast.vision.images import GREY, Pixels

SUSPICION = 0.1  # the chance of a head from which a cell is covered: a miss costs more than a needless patch
MARGIN = 0.6  # head widths that are covered around such a cell
SMALLEST_SIDE = 96  # of the pyramid's last level, where a face that fills the picture is of a known size
FINEST_AREA, FINEST_SIDE = 2560 * 1600, 4096  # of its first


def anonymise(pixels: Pixels, maps: Mapper | None = None) -> Pixels:
    """Paints over every head, so that nothing is left of its pixels. `maps` is as `Counter.maps`."""
    image = Image.fromarray(pixels)
    draw = ImageDraw.Draw(image)
    for level in _pyramid(pixels):
        found = (maps or _shipped().maps)(level)
        for box in (_patches(found) * np.tile(np.divide(pixels.shape, level.shape)[1::-1], 2)).tolist():
            draw.ellipse(box, GREY)
    return np.array(image)


@cache
def _shipped() -> Counter:
    return Counter.load()


def _pyramid(pixels: Pixels) -> Iterator[Pixels]:
    """The picture at halving sizes. A large one starts at its own: its far heads have faces too."""
    height, width = pixels.shape[:2]
    finest = min(1.0, (FINEST_AREA / (height * width)) ** 0.5, FINEST_SIDE / max(height, width))
    level = in_whole_cells(pixels, max(working_scale(height, width), finest))
    yield level
    while min(level.shape[:2]) >= 2 * SMALLEST_SIDE:
        yield (level := in_whole_cells(level, 0.5))


def _patches(maps: Floats) -> Floats:
    """Left, top, right and bottom of the discs to paint, (n, 4)."""
    suspect = maps[CONFIDENCE].ravel() >= SUSPICION
    centres = cell_centres(*maps.shape[1:])[suspect]
    radii = np.maximum(MARGIN * maps[HEAD_SIZE].ravel()[suspect, None], 8)
    return np.hstack([centres - radii, centres + radii])
