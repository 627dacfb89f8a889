"""Frames with a point on each head: a folder of images and its heads.csv."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.spatial import KDTree

from shelfcast.arrays import Floats
from shelfcast.errors import InputError
from shelfcast.tables.cells import as_number, as_text, find_decimal_mark
from shelfcast.tables.problems import ROW, BadCells, Origin, refuse
from shelfcast.tables.schema import NUMBER, TEXT, Column, Table
from shelfcast.tables.sheets import Sheet
from shelfcast.tables.spelling import Spelling
from shelfcast.tables.validation import plain_name
from shelfcast.vision.counting.grid import AREA, at_working_size
from shelfcast.vision.images import Pixels, images_in, read_image

log = logging.getLogger(__name__)
HEADS = Table("heads", (Column("image", TEXT), Column("x", NUMBER), Column("y", NUMBER)))
MOST_FRAMES = 2000  # all are held in memory
MOST_STRAYS = 0.02  # the share of marks that may lie outside their frames; more means another resolution


@dataclass(frozen=True)
class Labelled:
    pixels: Pixels
    heads: Floats  # (people, 2): x and y in `pixels`

    @property
    def size(self) -> Floats:
        return np.array(self.pixels.shape[1::-1], float)


def read_labelled(folder: Path) -> list[Labelled]:
    """An image with no row has nobody in it; one that is broken is left out."""
    origin, heads = _read_heads(folder / "heads.csv")
    paths = {path.relative_to(folder).as_posix(): path for path in images_in(folder)}
    if len(paths) > MOST_FRAMES:
        raise InputError(f"{folder} has {len(paths):,} images: keep at most {MOST_FRAMES:,}")
    origin.check("image", ~heads["image"].is_in(list(paths)), f"is not an image in {folder}")
    frames, strays = [], pl.repeat(False, heads.height, eager=True)
    for name, path in paths.items():
        try:
            original = read_image(path)
        except InputError as error:
            log.warning("Warning: %s. It is left out.", error)
            continue
        own, size = heads["image"] == name, original.shape[1::-1]
        inside = heads["x"].is_between(-1, size[0] + 1) & heads["y"].is_between(-1, size[1] + 1)
        strays |= own & ~inside
        shares = np.clip(heads.filter(own & inside).select("x", "y").to_numpy() / size, 0, 0.9999)
        # Shrunk to save memory, but never enlarged: a view would enlarge it a second time.
        pixels = at_working_size(original) if size[0] * size[1] > AREA else original
        frames.append(Labelled(pixels, shares * pixels.shape[1::-1]))
    if strays.any():
        stray = origin.error("image", strays, "has no such x and y")
        if strays.sum() > MOST_STRAYS * heads.height:
            raise InputError(f"{stray}. Mark the heads in the image's own pixels")
        log.warning("Warning: %s. Such rows are left out.", stray)
    return frames


def _read_heads(path: Path) -> tuple[Origin, pl.DataFrame]:
    raw, spelling = Sheet(path).read(HEADS, Spelling())
    given = {plain_name(name): name for name in raw.columns}
    if missing := [name for name in HEADS.dtypes if name not in given]:
        raise InputError(f"{path}: no column {', '.join(missing)}")
    origin = Origin(str(path), raw.select(ROW, **{name: given[name] for name in HEADS.dtypes}))
    mark, columns = find_decimal_mark(origin.raw.select("x", "y"), spelling), {}
    for name in HEADS.dtypes:
        try:
            columns[name] = (
                as_text(origin.raw[name]) if name == "image" else as_number(origin.raw[name], mark)
            )
            refuse(columns[name].is_null(), "is missing, and is required")
        except BadCells as bad:
            raise origin.error(name, bad.where, bad.cause) from None
    heads = pl.DataFrame(columns, HEADS.dtypes)
    if heads.height and heads.select((pl.max_horizontal("x", "y") <= 1).all()).item():
        raise InputError(f"{path}: x and y must be in pixels, not shares of the frame")
    return origin, heads


def head_widths(heads: Floats) -> Floats:
    """A guess in pixels, (people,): neighbours' heads lie closer together the further away they are."""
    if len(heads) < 10 or np.ptp(heads[:, 1]) < 10:
        return np.full(len(heads), 24.0)
    gaps = KDTree(heads).query(heads, k=2)[0][:, 1]
    perspective = np.polyfit(heads[:, 1], np.log(gaps + 1), 1)
    return np.clip(0.6 * np.exp(np.polyval(perspective, heads[:, 1])), 4, 64)
