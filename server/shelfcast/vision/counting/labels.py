"""Frames with a point on each head: a folder of images and its heads.csv."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.spatial import KDTree

from shelfcast.arrays import Floats
from shelfcast.vision.counting.grid import at_working_size
from shelfcast.vision.images import Pixels, images_in, read_image


@dataclass(frozen=True)
class Labelled:
    pixels: Pixels  # at the working size
    heads: Floats  # (people, 2): x and y in `pixels`


def read_labelled(folder: Path) -> list[Labelled]:
    heads = pl.read_csv(folder / "heads.csv")
    frames = []
    for path in images_in(folder):
        original = read_image(path)
        pixels = at_working_size(original)
        points = heads.filter(image=path.name).select("x", "y").to_numpy().astype(float)
        frames.append(Labelled(pixels, points * np.divide(pixels.shape, original.shape)[1::-1]))
    return frames


def head_widths(heads: Floats) -> Floats:
    """A guess in pixels, (people,): neighbours' heads lie closer together the further away they are."""
    if len(heads) < 10 or np.ptp(heads[:, 1]) < 10:
        return np.full(len(heads), 24.0)
    gaps = KDTree(heads).query(heads, k=2)[0][:, 1]
    perspective = np.polyfit(heads[:, 1], np.log(gaps + 1), 1)
    widths: Floats = np.clip(0.6 * np.exp(np.polyval(perspective, heads[:, 1])), 4, 64)
    return widths
