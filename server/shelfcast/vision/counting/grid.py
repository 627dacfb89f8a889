"""The size at which the network sees a frame, and the cells in which it answers."""

from shelfcast.vision.images import Pixels, resized

CELL = 8  # pixels to a side of one cell of the maps
DENSITY, CONFIDENCE, HEAD_SIZE = range(3)  # the maps: people, chance of a head, its width in pixels
AREA = 800 * 600
MOST_ENLARGED = 2.0  # more would add blur and no detail


def working_scale(height: int, width: int) -> float:
    return float(min((AREA / (height * width)) ** 0.5, MOST_ENLARGED))


def in_whole_cells(pixels: Pixels, scale: float) -> Pixels:
    height, width = (max(round(side * scale / CELL), 1) * CELL for side in pixels.shape[:2])
    return resized(pixels, height, width)


def at_working_size(pixels: Pixels) -> Pixels:
    """A camera's resolution then changes neither its counts nor their cost."""
    return in_whole_cells(pixels, working_scale(*pixels.shape[:2]))
