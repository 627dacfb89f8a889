"""Making the people in a picture unrecognisable, for good."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw

from shelfcast.arrays import Flags, Floats
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.grid import (
    CELL,
    CONFIDENCE,
    HEAD_SIZE,
    Mapper,
    at_working_size,
    cell_centres,
    in_whole_cells,
    working_scale,
)
from shelfcast.vision.images import GREY, Pixels

# The chance of a head at which it is painted. A miss costs more than a needless patch, above all a small one.
FAR_SUSPICION, CLEAR_SUSPICION = 0.05, 0.15
FAR_HEAD, FAR_RADIUS = 40, 14  # pixels at the working size
CLEAR_HEAD = 10  # pixels at any size: a smaller head is placed better at the size above
RADIUS, DROP = 0.65, 0.12  # head widths; a face lies below the middle of its head
UPRIGHT_ODDS = 1.5  # how much clearer another way up must be to be searched as well
SMALLEST_SIDE = 48  # of the pyramid's last level, where a face that fills the picture is of a known size
FINEST_AREA, FINEST_SIDE = 2560 * 1600, 4096  # of its first


def anonymise(pixels: Pixels, maps: Mapper | None = None) -> Pixels:
    """Paints over every head, so that nothing is left of its pixels. `maps` is as `Counter.maps`."""
    maps, seen, hidden = maps or _shipped().maps, _brightened(pixels), pixels.copy()
    for turns in {0, _turns_to_upright(seen, maps)}:
        np.rot90(hidden, turns)[_heads(np.ascontiguousarray(np.rot90(seen, turns)), maps)] = GREY
    return hidden


def _brightened(pixels: Pixels) -> Pixels:
    """A dim picture hides heads from the network, but not from whoever brightens it."""
    gain = max(200 / max(np.percentile(pixels[::4, ::4], 98), 1), 1)
    return np.minimum(np.arange(256) * gain, 255).astype(np.uint8)[pixels]


def _turns_to_upright(pixels: Pixels, maps: Mapper) -> int:
    """The quarter turns after which heads are clearest: a camera on its side may not say so."""
    small = at_working_size(pixels, 0.5)
    clarity = [(maps(np.rot90(small, turns).copy())[CONFIDENCE] ** 3).sum() for turns in range(4)]
    return int(np.argmax(np.multiply(clarity, [UPRIGHT_ODDS, 1, 1, 1])))


def _heads(pixels: Pixels, maps: Mapper) -> Flags:
    """What to paint, (height, width)."""
    mask = Image.new("1", (pixels.shape[1], pixels.shape[0]))
    draw = ImageDraw.Draw(mask)
    for level in _pyramid(pixels):
        found, scale = maps(level), np.divide(level.shape, pixels.shape)[1::-1]
        shrunk = min(1.0, scale.max() / working_scale(*pixels.shape[:2]))
        for centres, radii in (_far_heads(found, shrunk), _clear_heads(found)):
            for box in (np.hstack([centres - radii, centres + radii]) / np.tile(scale, 2)).tolist():
                draw.ellipse(box, 1)
    return np.asarray(mask)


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


def _far_heads(maps: Floats, shrunk: float) -> tuple[Floats, Floats]:
    """Centres, (n, 2), and radii, (n, 1). Far heads run together, so each suspect cell gets a disc."""
    radius = FAR_RADIUS * shrunk
    suspect = (
        (maps[CONFIDENCE] >= FAR_SUSPICION) & (maps[HEAD_SIZE] < FAR_HEAD * shrunk) & (radius > CELL / 2)
    )
    return cell_centres(*suspect.shape)[suspect.ravel()], np.full((suspect.sum(), 1), radius)


def _clear_heads(maps: Floats) -> tuple[Floats, Floats]:
    """The same for heads that stand out: one disc, of the head's size, at each peak."""
    highest = sliding_window_view(np.pad(maps[CONFIDENCE], 1), (3, 3)).max((2, 3))
    peak = (maps[CONFIDENCE] >= np.maximum(highest, CLEAR_SUSPICION)) & (maps[HEAD_SIZE] >= CLEAR_HEAD)
    widths = np.minimum(maps[HEAD_SIZE][peak, None], FINEST_SIDE)
    return cell_centres(*peak.shape)[peak.ravel()] + widths * [0, DROP], RADIUS * widths
