import csv
import shutil

import numpy as np
import pytest
from PIL import ExifTags, Image

from shelfcast.vision.images import encode, read_image
from tests.serving import shelfcast
from tests.vision.drawing import disc_counter, frame_with


def rows_of(result):
    return [(row["image"], round(float(row["count"]))) for row in csv.DictReader(result.stdout.splitlines())]


def test_count_answers_for_each_good_image_and_names_each_bad_one(tmp_path):
    disc_counter().save(tmp_path / "model")
    (tmp_path / "left.json").write_text('{"region": [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]}')
    frame = frame_with([(100, 100), (200, 300), (700, 300)])
    (tmp_path / "=aisle, 1.png").write_bytes(encode(frame, "PNG"))
    (tmp_path / "cut.jpg").write_bytes(encode(frame)[:5000])
    (tmp_path / "empty.webp").write_bytes(encode(frame_with([]), "WEBP"))
    images = ["=aisle, 1.png", "cut.jpg", "gone.jpg", "empty.webp"]
    result = shelfcast("count", *images, "--trained", "model", "--calibration", "left.json", cwd=tmp_path)
    assert rows_of(result) == [("'=aisle, 1.png", 2), ("empty.webp", 0)]
    assert result.returncode == 2
    assert [line for line in result.stderr.splitlines() if not line.startswith("Counting")] == [
        "Error: cut.jpg: the image is damaged or cut short",
        "Error: gone.jpg: No such file or directory",
    ]


def test_blur_keeps_names_and_formats_and_drops_what_the_camera_noted(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "SECRET"
    names = {"a.jpg": "JPEG", "b.png": "PNG", "c.webp": "WEBP"}
    for name in names:
        Image.fromarray(frame_with([], (64, 48))).save(
            tmp_path / name, exif=exif, comment="SECRET", xmp=b"SECRET"
        )
    assert shelfcast("blur", *names, "--out", "out", cwd=tmp_path).returncode == 0
    for name, format in names.items():
        with Image.open(tmp_path / "out" / name) as copy:
            assert (copy.format, copy.size, dict(copy.getexif())) == (format, (48, 64), {})
        assert b"SECRET" not in (tmp_path / "out" / name).read_bytes()


def test_blur_replaces_neither_an_original_nor_another_copy(tmp_path):
    for number, name in enumerate(("one/a.png", "two/a.png", "out/b.png"), 1):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(encode(frame_with([], (16 * number, 16)), "PNG"))
    original = (tmp_path / "out/b.png").read_bytes()
    result = shelfcast("blur", "one/a.png", "two/a.png", "out/b.png", "--out", "out", cwd=tmp_path)
    assert result.returncode == 2
    assert "two/a.png: one/a.png has the same name" in result.stderr
    assert "out/b.png: its copy would replace an original" in result.stderr
    assert read_image(tmp_path / "out/a.png").shape == (16, 16, 3)
    assert (tmp_path / "out/b.png").read_bytes() == original


@pytest.mark.slow
def test_adapt_teaches_the_counter_what_this_cameras_people_look_like(tmp_path):
    rng, rows = np.random.default_rng(0), ["image,x,y"]
    (tmp_path / "frames").mkdir()
    for number in range(8):
        heads = rng.permutation(np.mgrid[20:110:30, 20:110:30].reshape(2, -1).T)[: number + 1]
        (tmp_path / f"frames/{number}.jpg").write_bytes(encode(frame_with(heads, (128, 128), number)))
        rows += [f"{number}.jpg,{x:.1f},{y:.1f}" for x, y in heads]
    (tmp_path / "frames/heads.csv").write_text("\n".join(rows))
    (tmp_path / "new.jpg").write_bytes(encode(frame_with([(20, 30), (60, 90), (100, 40)], (128, 128), 9)))
    adapted = shelfcast("adapt", "counting", "frames", "--out", "model", "--steps", 40, cwd=tmp_path)
    assert adapted.returncode == 0 and "Keeping the fine-tuned counter" in adapted.stderr
    shutil.rmtree(tmp_path / "frames")
    assert rows_of(shelfcast("count", "new.jpg", "--trained", "model", cwd=tmp_path)) == [("new.jpg", 3)]
