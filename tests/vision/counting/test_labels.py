import pytest

from shelfcast.errors import InputError
from shelfcast.vision.counting.adapting import as_viewed
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.labels import read_labelled
from shelfcast.vision.images import encode
from tests.vision.drawing import frame_with


@pytest.fixture
def folder(tmp_path):
    for name in ("a.jpg", "b.jpg"):
        (tmp_path / name).write_bytes(encode(frame_with([], (80, 60))))
    return tmp_path


@pytest.mark.parametrize("text", ["image,x,y\na.jpg,10.5,20\n", "\ufeffY; X; Image\r\n20;10,5;a.jpg\r\n\r\n"])
def test_heads_stay_with_their_frame_and_a_frame_without_rows_is_empty(folder, text):
    (folder / "heads.csv").write_text(text)
    marked, empty = read_labelled(folder)
    assert marked.pixels.shape == (60, 80, 3)
    assert marked.heads.tolist() == [[10.5, 20]]
    assert empty.heads.shape == (0, 2)


@pytest.mark.parametrize("size", [(128, 128), (320, 240), (1600, 1200)])
def test_a_frame_is_taught_at_the_size_at_which_it_will_be_counted(tmp_path, size):
    frame = frame_with([], size)
    (tmp_path / "a.jpg").write_bytes(encode(frame))
    (tmp_path / "heads.csv").write_text(f"image,x,y\na.jpg,{size[0] / 4},{size[1] / 2}\n")
    (taught,) = as_viewed(Calibration(), read_labelled(tmp_path))
    assert taught.pixels.shape == Calibration().view(frame).pixels.shape
    assert (taught.heads / taught.size).tolist() == [[0.25, 0.5]]


def test_a_broken_frame_is_left_out_with_a_warning(folder, caplog):
    (folder / "heads.csv").write_text("image,x,y\na.jpg,10,20\nb.jpg,5,5\n")
    (folder / "a.jpg").write_bytes(b"broken")
    assert [frame.heads.tolist() for frame in read_labelled(folder)] == [[[5, 5]]]
    assert "a.jpg: not a JPEG" in caplog.text


def test_a_rare_mark_outside_its_frame_is_left_out_with_a_warning(folder, caplog):
    (folder / "heads.csv").write_text("image,x,y\na.jpg,-200,20\n" + "a.jpg,10,20\n" * 60)
    assert len(read_labelled(folder)[0].heads) == 60
    assert "row 2: image 'a.jpg' has no such x and y" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("image,x\na.jpg,10\n", "no column y"),
        ("image,x,y\na.jpg,10,20\nc.jpg,10,20\n", "row 3: image 'c.jpg' is not an image in"),
        ("image,x,y\na.jpg,left,20\n", "row 2: x 'left'"),
        ("image,x,y\na.jpg,10,\n", "row 2: y is missing"),
        ("image,x,y\na.jpg,10,200\n", "row 2: image 'a.jpg' has no such x and y"),
        ("image,x,y\na.jpg,0.2,0.5\n", "in pixels"),
    ],
)
def test_bad_labels_are_refused_by_row(folder, text, cause):
    (folder / "heads.csv").write_text(text)
    with pytest.raises(InputError, match=rf"heads\.csv.*{cause}"):
        read_labelled(folder)
