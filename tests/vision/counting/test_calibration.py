import numpy as np
import pytest

from shelfcast.errors import InputError
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.grid import AREA, CELL, LONGEST_SIDE, cell_centres
from shelfcast.vision.counting.labels import Labelled
from shelfcast.vision.counting.search import mistakes, search
from tests.vision.drawing import disc_maps, frame_with

CORNERS = [(15, 15), (785, 15), (15, 585), (785, 585)]
LEFT_HALF = ((0, 0), (0.5, 0), (0.5, 1), (0, 1))
MOVES = [{}, {"rotation": 90}, {"rotation": -33, "shift": (0.2, -0.1)}, {"shift": (-0.25, 0.25)}]


def count(calibration, heads):
    view = calibration.view(frame_with(heads))
    return view.count(disc_maps(view.pixels))


@pytest.mark.parametrize("move", MOVES)
def test_turning_and_shifting_loses_nobody_at_the_edge(move):
    assert count(Calibration(**move), CORNERS) == pytest.approx(4, abs=0.15)


@pytest.mark.parametrize("move", MOVES)
def test_the_region_stays_on_the_same_part_of_the_shop(move):
    heads = [(100, 100), (380, 500), (420, 500), (700, 100), (700, 300)]
    assert count(Calibration(LEFT_HALF, **move), heads) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("move", [*MOVES, {"zoom": 0.7, "rotation": 10}])
def test_a_label_moves_with_its_head(move):
    view = Calibration(**move).view(frame_with([(200, 450)]))
    density = view.density(disc_maps(view.pixels))
    seen = np.average(cell_centres(*density.shape), 0, density.ravel())
    assert seen == pytest.approx(view.place(np.array([[0.25, 0.75]]))[0], abs=1.5)
    assert view.shares(seen[None])[0] == pytest.approx([0.25, 0.75], abs=0.005)


def test_a_positive_rotation_is_clockwise():
    frame = frame_with([(15, 15)])
    turned = Calibration(rotation=90).view(frame).pixels
    assert np.abs(turned.astype(int) - np.rot90(frame, -1)).max() <= 1


@pytest.mark.parametrize("shape", [(1, 1), (2160, 3840), (3, 40_000), (40_000, 3), (481, 643)])
@pytest.mark.parametrize("calibration", [Calibration(), Calibration(LEFT_HALF, 45, (0.25, 0.25), 2)])
def test_a_frame_of_any_shape_costs_a_bounded_amount(shape, calibration):
    height, width, _ = calibration.view(np.zeros((*shape, 3), np.uint8)).pixels.shape
    assert height % CELL == width % CELL == 0 < min(height, width)
    assert max(height, width) <= LONGEST_SIDE
    assert calibration != Calibration() or height * width < 1.02 * AREA


def test_a_calibration_survives_json():
    calibration = Calibration(LEFT_HALF, -12.5, (0.01, 0.0), 1.2)
    assert Calibration.from_json(calibration.to_json()) == calibration
    assert Calibration.from_json("{}") == Calibration()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("zoom=1", "not JSON"),
        ("[]", "JSON object"),
        ('{"rotate": 3}', "no keys but"),
        ('{"zoom": NaN}', "zoom must be"),
        ('{"zoom": null}', "zoom must be"),
        ('{"zoom": [1]}', "zoom must be"),
        ('{"rotation": 1e999}', "rotation must be"),
        ('{"shift": [0.1]}', "shift must be"),
        ('{"region": [[0, 0], [640, 0], [640, 480]]}', "between 0 and 1"),
        ('{"region": [0, 0, 1, 0, 1, 1]}', "each with x and y"),
        ('{"region": [[0, 0], [1, 1]]}', "3 to 200 corners"),
        ('{"region": [[0, 0], [0.5, 0.5], [1, 1]]}', "next to nothing"),
    ],
)
def test_a_bad_calibration_is_refused_by_field(text, cause):
    with pytest.raises(InputError, match=rf"^door\.json: .*{cause}"):
        Calibration.from_json(text, "door.json")


def labelled(turns):
    """Small frames with a bright ceiling, from a camera that is turned anticlockwise."""
    frames = []
    for heads in ([(60, 100)], [(40, 70), (130, 100)], [(110, 70)]):
        pixels, points = frame_with(heads, (160, 120)), np.array(heads, float)
        pixels[:30] = 255
        for _ in range(turns):
            points = np.column_stack([points[:, 1], pixels.shape[1] - points[:, 0]])
            pixels = np.rot90(pixels).copy()
        frames.append(Labelled(pixels, points))
    return frames


def upright_only(pixels):
    """Small frames are seen at twice their size, hence the quarter."""
    upright = (pixels[: len(pixels) // 4] == 255).mean() > 0.9
    return disc_maps(pixels) / 4 * upright


def test_the_search_finds_a_camera_that_is_mounted_sideways():
    frames = labelled(turns=1)
    found = search(upright_only, Calibration(), frames, seed=0)
    assert found.rotation == pytest.approx(90, abs=5)
    assert np.abs(mistakes(upright_only, found, frames).sum((1, 2))).max() < 0.1


def test_the_search_leaves_a_good_camera_and_its_region_alone():
    start = Calibration(LEFT_HALF)
    assert search(upright_only, start, labelled(turns=0), seed=0) == start
