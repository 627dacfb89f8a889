"""Drawn frames, and counters of black discs, whose right answers are known."""

import numpy as np
import torch
from PIL import Image, ImageDraw

from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.export import counter_from
from shelfcast.vision.counting.network import CountingNetwork

RADIUS = 10


def frame_with(heads, size=(800, 600), seed=0):
    """A speckled floor with a black disc at each x and y."""
    floor = np.random.default_rng(seed).integers(150, 200, (size[1], size[0], 3), np.uint8)
    image = Image.fromarray(floor)
    for centre in heads:
        ImageDraw.Draw(image).circle(tuple(centre), RADIUS, "black")
    return np.array(image)


def disc_maps(pixels):
    """As `Counter.maps`, by counting black pixels."""
    black = (pixels[..., 0] < 80).reshape(len(pixels) // 8, 8, -1, 8).mean((1, 3))
    return np.stack([black * 64 / (np.pi * (RADIUS + 0.5) ** 2), black, np.full_like(black, 2 * RADIUS)])


@torch.no_grad()
def disc_counter():
    """The real network, wired to pass blackness through. At 800 x 600, a disc counts 1, give or take 0.2."""
    network = CountingNetwork()
    for weights in network.parameters():
        weights.zero_()
    network.backbone.stem.weight[0, 0, 3, 3], network.backbone.stem.bias[0] = -1, -1.118
    network.fine.weight[0, 0] = 0.25
    for unit in network.decoder[1:]:
        unit[0].weight[0, 0, 1, 1] = 1
    network.readout.weight[1, 0], network.readout.bias[1] = 24, -12
    network.readout.bias[0] = -2.06
    return counter_from(network, [frame_with([(32, 32)], (64, 64))], Calibration())
