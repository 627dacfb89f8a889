import io
import struct
import traceback
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from shelfcast.errors import InputError
from shelfcast.vision.images import MOST_BYTES, decode, encode, images_in, read_image

RAMP = np.tile(np.linspace(0, 240, 48).astype(np.uint8)[None, :, None], (32, 1, 3))


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def png_claiming(width, height):
    content = bytearray(encode(RAMP, "PNG"))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.parametrize(
    ("mode", "format"),
    [
        *(("RGB", format) for format in ("JPEG", "PNG", "WEBP", "BMP")),
        *((mode, "PNG") for mode in ("L", "LA", "RGBA")),
        ("L", "JPEG"),
        ("CMYK", "JPEG"),
    ],
)
def test_every_usual_kind_of_image_gives_the_same_picture(mode, format):
    pixels = decode(saved(Image.fromarray(RAMP).convert(mode), format))
    assert pixels.dtype == np.uint8
    np.testing.assert_allclose(pixels.astype(int), RAMP, atol=6)


def test_sixteen_bit_grey_is_not_clipped_to_white():
    deep = Image.fromarray(RAMP[..., 0].astype(np.uint16) * 257)
    assert (decode(saved(deep, "PNG")) == RAMP).all()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_picture_from_a_turned_camera_is_upright(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    pixels = decode(saved(Image.fromarray(np.rot90(RAMP)), format, exif=exif))
    np.testing.assert_allclose(pixels.astype(int), RAMP, atol=6)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"SECRET notes", "not a JPEG"),
        (lambda: saved(Image.fromarray(RAMP), "EPS"), "not a JPEG"),
        (lambda: encode(RAMP)[:-40], "damaged"),
        (lambda: encode(RAMP, "PNG")[:60] + b"SECRET" * 20, "damaged"),
        (lambda: png_claiming(8000, 8000), "over 50 megapixels"),
        (lambda: png_claiming(100_000, 100_000), "over 50 megapixels"),
        (lambda: bytes(MOST_BYTES + 1), "over 64 MiB"),
    ],
)
def test_a_bad_image_is_named_with_the_cause_and_never_quoted(content, cause):
    with pytest.raises(InputError, match=rf"^door\.jpg: .*{cause}") as caught:
        decode(content(), "door.jpg")
    assert "SECRET" not in "".join(traceback.format_exception(caught.value))
    assert caught.value.__context__ is None


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "BMP"])
def test_any_damage_gives_a_picture_or_an_input_error(format):
    rng, refused = np.random.default_rng(0), 0
    for _ in range(60):
        content = np.frombuffer(encode(RAMP, format), np.uint8).copy()
        content[rng.integers(0, 100, 3) % len(content)] = rng.integers(0, 256, 3)
        try:
            assert decode(content.tobytes()).shape[2] == 3
        except InputError:
            refused += 1
    assert refused


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.jpg: No such file"):
        read_image(tmp_path / "gone.jpg")


def test_a_folders_images_exclude_hidden_files_and_other_kinds(tmp_path):
    for name in ("b.JPG", "._b.JPG", "heads.csv", "monday/a.png", ".cache/c.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert images_in(tmp_path) == [tmp_path / "b.JPG", tmp_path / "monday/a.png"]
