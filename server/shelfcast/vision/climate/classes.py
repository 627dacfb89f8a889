"""What goes into a weather network and what comes out. A gateway needs these, and no torch."""

from pathlib import Path

from shelfcast.vision.images import Pixels, resized

SKIES = ("cloudy", "rain", "shine", "sunrise")
VERDICTS = ("good", "bad")  # a store may label its frames with these instead
CLASSES = SKIES + VERDICTS
BAD_FOR_SHOPPING = frozenset({"rain", "bad"})

SIDE = 160
SHIPPED = Path(__file__).with_name("weights")
MODEL_FILE = "climate.safetensors"


def squared(pixels: Pixels) -> Pixels:
    """The whole frame as the networks take it, (SIDE, SIDE, 3)."""
    return resized(pixels, SIDE, SIDE)
