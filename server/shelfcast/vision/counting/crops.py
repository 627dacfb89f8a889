"""Training examples: crops of labelled frames, varied as cameras vary, and the maps wanted for them."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from shelfcast.arrays import Floats
from shelfcast.vision.counting.grid import CELL
from shelfcast.vision.counting.labels import Labelled, head_widths
from shelfcast.vision.images import GREY, Pixels

SIDE = 256


class Crops:
    """`scenery` holds no people. With it, crops stray far from the frames, for cameras never seen."""

    def __init__(self, frames: Sequence[Labelled], scenery: Sequence[Pixels], seed: int) -> None:
        self.images = [Image.fromarray(frame.pixels) for frame in frames]
        self.heads = [np.column_stack([frame.heads, head_widths(frame.heads)]) for frame in frames]
        self.scenery = [Image.fromarray(pixels) for pixels in scenery]
        self.rng = np.random.default_rng(seed)
        shares = np.sqrt([len(heads) + 10 for heads in self.heads])
        self.shares = shares / shares.sum()

    def batch(self, size: int) -> tuple[Pixels, Floats]:
        """Pixels, (size, SIDE, SIDE, 3), and their `wanted_maps`, (size, 3, rows, columns)."""
        pixels, maps = zip(*(self._example() for _ in range(size)), strict=True)
        return np.stack(pixels), np.stack(maps)

    def _example(self) -> tuple[Pixels, Floats]:
        image, heads = self._cut()
        if self.scenery and self.rng.random() < 0.14:
            heads = self._cover(image, heads)
        if self.scenery and self.rng.random() < 0.2:
            image = self._degraded(image)
        strength = float(self.rng.choice([0.3, 1.0])) if self.scenery else 0.2
        return self._relit(image, strength), wanted_maps(heads, SIDE, SIDE)

    def _between(self, low: float, high: float) -> float:
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def _cut(self) -> tuple[Image.Image, Floats]:
        rng = self.rng
        frame = rng.choice(len(self.images), p=self.shares)
        image, heads = self.images[frame], self.heads[frame]
        near = bool(self.scenery) and rng.random() < 0.15
        spread = 1.35 if self.scenery else 1.1
        zoom = self._between(spread, 3.0) if near else self._between(spread**-0.7, spread)
        reach, size = SIDE / 2 / zoom, np.array(image.size)
        centre = rng.uniform(0, size)
        if len(heads) and (near or rng.random() < 0.65):
            odds = heads[:, 2] ** (2 if near else 0)
            centre = (
                heads[rng.choice(len(heads), p=odds / odds.sum()), :2] + rng.uniform(-reach, reach, 2) * 0.8
            )
        centre = np.clip(centre, np.minimum(reach, size / 2), np.maximum(size - reach, size / 2))
        angle = rng.normal(0, 0.2) if self.scenery and rng.random() < 0.2 else 0.0
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        to_frame = turn * [rng.choice([-1, 1]), 1] / zoom
        corner = centre - to_frame @ [SIDE / 2, SIDE / 2]
        matrix = np.column_stack([to_frame, corner]).ravel().tolist()
        crop = image.transform(
            (SIDE, SIDE), Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC, 1, GREY
        )
        points = (heads[:, :2] - corner) @ np.linalg.inv(to_frame).T
        inside = ((points >= 0) & (points < SIDE)).all(1)
        return crop, np.column_stack([points, heads[:, 2] * zoom])[inside]

    def _cover(self, image: Image.Image, heads: Floats) -> Floats:
        """Pastes scenery over one side of the crop, or all of it. Returns the heads that still show."""
        edge, axis = int(min(self.rng.uniform(0.3, 1.3), 1) * SIDE), self.rng.integers(2)
        start = int(self.rng.choice([0, SIDE - edge]))
        box = (0, start, SIDE, start + edge) if axis else (start, 0, start + edge, SIDE)
        image.paste((self._shelves() if self.rng.random() < 0.45 else self._view(SIDE, SIDE)).crop(box), box)
        return heads[(heads[:, axis] < start) | (heads[:, axis] >= start + edge)]

    def _view(self, width: int, height: int) -> Image.Image:
        photo = self.scenery[self.rng.integers(len(self.scenery))]
        side = min(photo.size) * self.rng.uniform(0.5, 1)
        left, top = self.rng.uniform(0, np.subtract(photo.size, side))
        return photo.resize((width, height), Image.Resampling.BILINEAR, (left, top, left + side, top + side))

    def _shelves(self) -> Image.Image:
        """Rows of small boxes and rounds, like goods, which a street never shows and which are not heads."""
        rng, image = self.rng, self._view(SIDE, SIDE)
        draw, pitch = ImageDraw.Draw(image), int(self._between(10, 70))
        for floor in range(pitch, SIDE + pitch, pitch):
            left = 0
            while left < SIDE:
                width, height = (rng.uniform([0.3, 0.45], [0.9, 0.9]) * pitch).astype(int).tolist()
                colours = (rng.random((2, 3)) * rng.uniform(40, 255, (2, 1))).astype(int).tolist()
                shape = draw.ellipse if rng.random() < 0.4 else draw.rectangle
                for _ in range(rng.integers(1, 7)):
                    shape((left, floor - height, left + width, floor), tuple(colours[0]))
                    label = (left + width / 5, floor - height * 0.6, left + width * 0.8, floor - height / 4)
                    shape(label, tuple(colours[1]))
                    left += width + 2
        return image.rotate(rng.normal(0, 15), Image.Resampling.BILINEAR, fillcolor=GREY)

    def _degraded(self, image: Image.Image) -> Image.Image:
        """As from a cheap camera: fewer pixels, hard compressed."""
        side, file = int(SIDE / self._between(1, 1.8)), io.BytesIO()
        image.resize((side, side)).save(file, "JPEG", quality=int(self.rng.integers(30, 90)))
        return Image.open(file).resize((SIDE, SIDE), Image.Resampling.BILINEAR)

    def _relit(self, image: Image.Image, strength: float) -> Pixels:
        rng = self.rng
        grey = rng.random() < 0.15 * strength
        tint = np.exp(rng.normal(0, 0.1 * strength, (3, 1)) + rng.normal(-0.1, 0.25) * strength)
        levels = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.3 * strength)) * tint
        haze = rng.uniform(0, 0.2 * strength)
        image = image.point(np.clip(255 * (haze + (1 - haze) * levels), 0, 255).astype(int).ravel().tolist())
        return np.asarray(
            ImageEnhance.Color(image).enhance(0 if grey else 1 + rng.uniform(-0.6, 0.4) * strength)
        )


def wanted_maps(heads: Floats, height: int, width: int) -> Floats:
    """From (people, 3), x, y and head width, to grid's maps, (3, rows, columns). Each head sums to one."""
    maps = np.zeros((3, height // CELL, width // CELL), np.float32)
    if not len(heads):
        return maps + np.array([0, 0, 1], np.float32)[:, None, None]
    x, y, size = heads.T[:, :, None].astype(np.float32)
    across = (np.arange(CELL / 2, width, CELL, dtype=np.float32) - x) ** 2
    down = (np.arange(CELL / 2, height, CELL, dtype=np.float32) - y) ** 2
    in_column, in_row = (np.exp(-gap / (2 * np.maximum(0.25 * size, 3.5) ** 2)) for gap in (across, down))
    maps[0] = (in_row / in_row.sum(1, keepdims=True)).T @ (in_column / in_column.sum(1, keepdims=True))
    distance = np.sqrt(down[:, :, None] + across[:, None]) / np.maximum(0.55 * size, CELL)[:, None]
    maps[1] = np.clip(2.0 - 1.5 * distance.min(0), 0, 1)
    maps[2] = size[distance.argmin(0), 0]
    return maps
