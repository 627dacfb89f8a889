"""The size at which the network sees a frame, and the cells in which it answers."""

from collections.abc import Callable

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.vision.images import Pixels, resized

CELL = 8  # pixels to a side of one cell of the maps
DENSITY, CONFIDENCE, HEAD_SIZE = range(3)  # the maps: people, chance of a head, its width in pixels
USUAL_HEAD = 16.0  # pixels
AREA = 800 * 600
MOST_ENLARGED = 2.0  # more would add blur and no detail
LONGEST_SIDE = 2400  # binds only on strips, where attention along a row would take too much memory

type Mapper = Callable[[Pixels], Floats]  # from a frame in whole cells to its maps, (3, rows, columns)


def working_scale(height: int, width: int) -> float:
    return float(min((AREA / (height * width)) ** 0.5, MOST_ENLARGED, LONGEST_SIDE / max(height, width)))


def in_whole_cells(pixels: Pixels, scale: float) -> Pixels:
    height, width = (max(round(side * scale / CELL), 1) * CELL for side in pixels.shape[:2])
    return resized(pixels, height, width)


def at_working_size(pixels: Pixels, zoom: float = 1.0) -> Pixels:
    """A camera's resolution then changes neither its counts nor their cost."""
    return in_whole_cells(pixels, zoom * working_scale(*pixels.shape[:2]))


def cell_centres(rows: int, columns: int) -> Floats:
    """x and y in pixels, (rows * columns, 2), in the order of a flattened map."""
    return (np.indices((rows, columns), float)[::-1].reshape(2, -1).T + 0.5) * CELL


def by_part(points: Floats, size: Floats, people: Floats | None = None) -> Floats:
    """People in each of a frame's 4 x 4 parts. `points`, (n, 2), and `size` are x and y."""
    return np.histogramdd(np.clip(points / size, 0, 1), 4, [(0, 1), (0, 1)], weights=people)[0]
