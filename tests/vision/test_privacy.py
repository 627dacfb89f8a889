import numpy as np
import pytest

from shelfcast.vision.images import GREY, resized
from shelfcast.vision.privacy import anonymise
from tests.vision.drawing import disc_maps, frame_with

HEADS = [(5, 5), (400, 300), (790, 500)]


@pytest.mark.parametrize("shape", [(600, 800), (300, 400), (1203, 1601)])
def test_nothing_is_left_of_a_head_and_the_rest_is_untouched(shape):
    frame = resized(frame_with(HEADS), *shape)
    hidden = anonymise(frame, disc_maps)
    changed = (hidden != frame).any(2)
    assert changed[frame[..., 0] < 80].all()
    assert (hidden[changed] == GREY).all()
    assert changed.mean() < 0.15


def test_a_near_face_is_found_at_a_smaller_size():
    def only_small_heads(pixels):
        return disc_maps(pixels) * ((pixels[..., 0] < 80).sum() < 500)

    frame = resized(frame_with([(52, 36)], (104, 80)), 600, 800)
    assert (anonymise(frame, only_small_heads)[frame[..., 0] < 80] == GREY).all()


def test_a_dim_picture_loses_the_same_heads():
    frame = frame_with(HEADS)
    assert ((anonymise(frame // 10, disc_maps) == GREY) == (anonymise(frame, disc_maps) == GREY)).all()


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_picture_that_is_not_upright_loses_its_heads_too(turns):
    def only_under_the_ceiling(pixels):
        return disc_maps(pixels) * (pixels[0] == 255).all()

    frame = frame_with(HEADS[1:])
    frame[:20] = 255
    frame = np.rot90(frame, turns)
    assert (anonymise(frame, only_under_the_ceiling)[frame[..., 0] < 80] == GREY).all()


def test_two_faces_in_the_same_place_give_the_same_picture():
    one, other = frame_with(HEADS), frame_with(HEADS)
    other[296:304, 396:404] = np.random.default_rng(0).integers(0, 60, (8, 8, 3))
    assert (anonymise(one, disc_maps) == anonymise(other, disc_maps)).all()


def test_the_frame_that_was_given_is_not_changed():
    frame = frame_with(HEADS)
    anonymise(frame, disc_maps)
    assert (frame == frame_with(HEADS)).all()
