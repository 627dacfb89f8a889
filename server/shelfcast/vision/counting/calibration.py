"""How one camera's frames are shown to the network, and which part of them is counted."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from shelfcast.arrays import Floats
from shelfcast.errors import InputError, blaming
from shelfcast.vision.counting.grid import CELL, DENSITY, LONGEST_SIDE, at_working_size
from shelfcast.vision.images import GREY, Pixels

MOST_CORNERS = 200
LIMITS = {"region": (0.0, 1.0), "rotation": (-180.0, 180.0), "shift": (-0.25, 0.25), "zoom": (0.25, 2.0)}


@dataclass(frozen=True)
class View:
    """A frame as the network is to see it."""

    pixels: Pixels
    matrix: Floats  # (2, 3): from x and y as shares of the frame, and 1, to x and y in `pixels`
    inside: Floats  # (height, width): 1 in the region of interest, else 0

    def place(self, shares: Floats) -> Floats:
        """Where points of the frame, (n, 2), lie in `pixels`."""
        return shares @ self.matrix[:, :2].T + self.matrix[:, 2]

    def shares(self, points: Floats) -> Floats:
        """The inverse of `place`."""
        return np.linalg.solve(self.matrix[:, :2], (points - self.matrix[:, 2]).T).T

    def density(self, maps: Floats) -> Floats:
        """People in the region by cell, (rows, columns), from the network's maps of `pixels`."""
        return maps[DENSITY] * np.asarray(Image.fromarray(self.inside).reduce(CELL))

    def count(self, maps: Floats) -> float:
        return float(self.density(maps).sum())


@dataclass(frozen=True)
class Calibration:
    """Positions are x and y as shares of the upright frame's width and height, from its top left."""

    region: tuple[tuple[float, float], ...] = ()  # a polygon; heads outside it are not counted
    rotation: float = 0.0  # degrees, clockwise
    shift: tuple[float, float] = (0.0, 0.0)
    zoom: float = 1.0

    def __post_init__(self) -> None:
        region = _numbers("region", self.region, "corners, each with x and y", (-1, 2)).tolist()
        object.__setattr__(self, "region", tuple(map(tuple, region)))
        object.__setattr__(self, "shift", tuple(_numbers("shift", self.shift, "x and y", (2,)).tolist()))
        for name in ("rotation", "zoom"):
            object.__setattr__(self, name, float(_numbers(name, getattr(self, name), "a number", ())))
        if region and not 3 <= len(region) <= MOST_CORNERS:
            raise InputError(f"region must have 3 to {MOST_CORNERS} corners")
        if region and _polygon(np.multiply(region, 200), 200, 200).mean() < 0.001:
            raise InputError("region encloses next to nothing")

    def view(self, pixels: Pixels) -> View:
        """The canvas grows to hold the turned and shifted frame, so that nobody drops off its edge."""
        pixels = at_working_size(pixels, self.zoom)
        size = np.array(pixels.shape[1::-1])
        matrix = np.column_stack([np.diag(size), [0.0, 0.0]])
        if self.rotation or any(self.shift):
            cos, sin = np.cos(np.radians(self.rotation)), np.sin(np.radians(self.rotation))
            turn, shift = np.array([[cos, -sin], [sin, cos]]), size * self.shift
            extent = np.abs(turn) @ size + np.abs(shift)
            shrink = min(1.0, LONGEST_SIDE / extent.max())
            canvas = np.maximum(np.ceil((extent * shrink).round(6) / CELL), 1).astype(int) * CELL
            corner = (canvas + shrink * (shift - turn @ size)) / 2
            back = np.column_stack([turn.T, -turn.T @ corner]).ravel() / shrink
            moved = Image.fromarray(pixels).transform(
                canvas.tolist(), Image.Transform.AFFINE, back.tolist(), Image.Resampling.BICUBIC, 1, GREY
            )
            pixels, matrix = np.array(moved), np.column_stack([shrink * turn * size, corner])
        view = View(pixels, matrix, np.ones(pixels.shape[:2], np.float32))
        if self.region:
            view.inside[:] = _polygon(view.place(np.array(self.region)), *pixels.shape[:2])
        return view

    def to_json(self) -> str:
        return json.dumps(asdict(self)) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes, name: str = "calibration") -> Calibration:
        try:
            given = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}: not JSON") from error
        known = [field.name for field in fields(cls)]
        if not isinstance(given, dict) or given.keys() - known:
            raise InputError(f"{name}: must be a JSON object with no keys but {', '.join(known)}")
        try:
            return cls(**given)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None

    @classmethod
    def read(cls, path: Path) -> Calibration:
        with blaming(path):
            return cls.from_json(path.read_bytes(), str(path))


def _numbers(name: str, given: Any, form: str, shape: tuple[int, ...]) -> Floats:
    low, high = LIMITS[name]
    refusal = InputError(f"{name} must be {form}, between {low:g} and {high:g}")
    try:
        values = np.array(given, float)
        shaped = values.reshape(shape)
    except TypeError, ValueError, OverflowError:
        raise refusal from None
    if (values.size and values.shape != shaped.shape) or not ((low <= values) & (values <= high)).all():
        raise refusal
    return shaped


def _polygon(corners: Floats, height: int, width: int) -> Floats:
    mask = Image.new("F", (width, height))
    if np.linalg.matrix_rank(corners - corners[0]) == 2:
        ImageDraw.Draw(mask).polygon(corners.ravel().tolist(), 1)
    return np.asarray(mask)
