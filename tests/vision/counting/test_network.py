import numpy as np
import pytest
import torch

from shelfcast.vision.counting.crops import Crops, wanted_maps
from shelfcast.vision.counting.fitting import loss
from shelfcast.vision.counting.grid import CONFIDENCE, DENSITY
from shelfcast.vision.counting.labels import Labelled
from shelfcast.vision.counting.network import CountingNetwork, CrissCross, maps_from
from tests.vision.drawing import frame_with


@torch.no_grad()
def test_criss_cross_attention_is_attention_over_a_positions_row_and_column():
    torch.manual_seed(0)
    block, features = CrissCross(16), torch.randn(4, 5, 16) * 3
    attended = block(features[None])[0]
    for row, column in np.ndindex(4, 5):
        path = torch.stack([features[r, c] for r, c in np.ndindex(4, 5) if r == row or c == column])
        weights = (block.key(path) @ block.query(features[row, column]) / 2**0.5).softmax(0)
        expected = features[row, column] + block.gain * (weights @ block.value(path))
        torch.testing.assert_close(attended[row, column], expected)


@pytest.mark.parametrize("criss_cross", [True, False])
@torch.no_grad()
def test_there_is_a_cell_for_every_eight_pixels(criss_cross):
    maps = CountingNetwork(criss_cross)(torch.zeros((2, 24, 40, 3), dtype=torch.uint8))
    assert maps.shape == (2, 3, 3, 5)
    assert (maps > 0).all()


def test_each_head_is_one_person_whatever_its_size_or_place():
    heads = np.array([[0, 0, 4], [255.9, 100, 150], [128, 128, 20]])
    assert wanted_maps(heads, 256, 256)[DENSITY].sum() == pytest.approx(3)


def test_the_wanted_maps_follow_the_heads_through_every_variation():
    heads = np.array([(x, y) for x in range(50, 800, 140) for y in range(50, 600, 130)], float)
    scenery = [np.full((64, 64, 3), 255, np.uint8)]
    pixels, maps = Crops([Labelled(frame_with(heads), heads)], scenery, seed=0).batch(40)
    brightness = pixels.reshape(40, 32, 8, 32, 8, 3).mean((2, 4, 5))
    peaks = maps[:, DENSITY].reshape(40, -1).argmax(1)
    peopled = maps[:, CONFIDENCE].any((1, 2))
    at_peak = brightness.reshape(40, -1)[np.arange(40), peaks]
    assert 30 < peopled.sum() < 40
    assert (at_peak < 0.75 * brightness.max((1, 2)))[peopled].all()


def test_the_loss_leads_to_the_right_count():
    wanted = torch.from_numpy(wanted_maps(np.array([[40.0, 60, 16], [200, 90, 30]]), 256, 256))[None]
    scores = torch.zeros_like(wanted, requires_grad=True)
    optimiser = torch.optim.Adam([scores], 0.3, (0.5, 0.5))
    for _ in range(60):
        optimiser.zero_grad()
        loss(scores, wanted).backward()
        optimiser.step()
    assert maps_from(scores)[0, DENSITY].sum().item() == pytest.approx(2, abs=0.2)
