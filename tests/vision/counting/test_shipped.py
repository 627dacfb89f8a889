"""The weights that ship, on drawn frames."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from shelfcast.vision.counting.counter import SHIPPED, WEIGHTS_FILE, Counter
from shelfcast.vision.counting.export import in_torch
from shelfcast.vision.counting.grid import DENSITY
from shelfcast.vision.images import GREY
from shelfcast.vision.privacy import anonymise

SHOPPERS = [(180, 280), (420, 330), (640, 260)]
SKIN, HAIR = (205, 155, 125), (25, 20, 18)


def aisle(shoppers):
    """Shelves of goods above a tiled floor, and a figure with its head at each x and y."""
    rng, image = np.random.default_rng(0), Image.new("RGB", (1600, 1200), (176, 172, 166))
    draw = ImageDraw.Draw(image)
    for line in range(0, 1600, 130):
        draw.line((line, 400, line * 1.4 - 320, 1200), (150, 147, 142), 3)
        draw.line((0, 400 + line, 1600, 400 + line), (150, 147, 142), 3)
    for top, left in np.ndindex(4, 40):
        colour = tuple(rng.integers(30, 250, 3).tolist())
        draw.rectangle((left * 40, top * 100 + rng.integers(10, 40), left * 40 + 34, top * 100 + 90), colour)
    for x, y in np.multiply(shoppers, 2).tolist():
        for side in (-1, 1):
            draw.line((x + side * 18, y + 150, x + side * 24, y + 300), (40, 48, 75), 32)
            draw.line((x + side * 48, y + 60, x + side * 56, y + 165), SKIN, 16)
        draw.rounded_rectangle(
            (x - 46, y + 30, x + 46, y + 165), 26, tuple(rng.integers(60, 250, 3).tolist())
        )
        draw.ellipse((x - 22, y - 28, x + 22, y + 18), HAIR)
        draw.ellipse((x - 17, y - 8, x + 17, y + 36), SKIN)
        for side in (-1, 1):
            draw.line((x + side * 4, y + 7, x + side * 12, y + 7), HAIR, 3)
    softened = np.array(image.reduce(2).filter(ImageFilter.GaussianBlur(1)))  # as by a lens and a sensor
    return (softened + rng.normal(0, 4, softened.shape)).clip(0, 255).astype(np.uint8)


@pytest.fixture(scope="module")
def counter():
    return Counter.load(threads=1)


def test_the_weights_are_small_enough_to_ship():
    assert (SHIPPED / WEIGHTS_FILE).stat().st_size < 25e6


@pytest.mark.parametrize("people", [0, 1, 3])
def test_an_aisle_is_counted_to_the_person(counter, people):
    assert round(counter.count(aisle(SHOPPERS[:people]))) == people


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_blank_frame_has_nobody_in_it(counter, level):
    assert counter.count(np.full((120, 160, 3), level, np.uint8)) < 0.2


def test_a_cpu_and_torch_agree(counter):
    frame = aisle(SHOPPERS)
    exact = in_torch(counter.weights, "cpu")(frame)[DENSITY]
    assert np.abs(counter.maps(frame)[DENSITY] - exact).sum() < 0.15 * exact.sum()


def test_shoppers_lose_their_faces_and_the_shelves_stay(counter):
    painted = (anonymise(aisle(SHOPPERS), counter.maps) == GREY).all(2)
    assert all(painted[y - 4 : y + 12, x - 8 : x + 8].all() for x, y in SHOPPERS)
    assert painted.mean() < 0.1
