import io
import logging
import traceback
from datetime import timedelta
from pathlib import Path

import numpy as np
import psycopg
import pytest
from PIL import Image

from shelfcast.inference.backend.hosting import Host
from shelfcast.service.clock import Clock
from shelfcast.vision.images import decode, encode
from shelfcast_client import ShelfcastError
from tests.filming import aisle, at, shot

pytestmark = pytest.mark.usefixtures("discs")

SECRET = b"Jane-Shopper-at-till-4"


def shows_heads(image):
    return (decode(image) < 60).any()


def stored_frames(gateway):
    with psycopg.connect(gateway.database) as connection:
        return connection.execute("SELECT count(*) FROM shelfcast.kept_frames").fetchone()[0]


def marked(people):
    Image.fromarray(aisle(people)).save(file := io.BytesIO(), "JPEG", comment=SECRET)
    return file.getvalue()


def test_no_part_of_a_frame_reaches_a_disk_a_log_or_an_error(gateway, client, home, caplog):
    caplog.set_level(logging.DEBUG, "shelfcast")
    client.set_camera("north", "door")
    image, said = marked(3), []
    assert client.send_frame("north", "door", image).view == b""
    for camera, content in [("door", image[:700]), ("door", SECRET), ("unknown", image)]:
        with pytest.raises(ShelfcastError) as refusal:
            client.send_frame("north", camera, content)
        said.append(str(refusal.value))
    with psycopg.connect(gateway.database, autocommit=True) as connection:
        number = connection.execute(
            "SELECT oid FROM pg_database WHERE datname = current_database()"
        ).fetchone()[0]
        connection.execute("CHECKPOINT")
    files = [*home.folder.glob("*.log"), *home.folder.glob(f"*/base/{number}/*"), *home.run.rglob("*")]
    written = [Path.read_bytes(file) for file in files if file.is_file() and not file.is_symlink()]
    traces = [SECRET, image[-200:-150], decode(image)[30, :16].tobytes()]
    assert any(b"door" in content for content in written)
    for content in (*written, caplog.text.encode(), " ".join(said).encode()):
        assert not any(trace in content for trace in traces)
    assert stored_frames(gateway) == 0


def test_a_failing_model_tells_triton_nothing_of_the_frame(tmp_path):
    def fail(pixels):
        raise ValueError(f"cannot use {pixels}")

    with pytest.raises(RuntimeError, match="the vision model failed with ValueError") as failure:
        Host(lambda _: fail, tmp_path)([{"pixels": aisle(1)}])
    assert "cannot use" not in "".join(traceback.format_exception(failure.value))


def test_a_view_hides_everyone_even_outside_the_cameras_region(client):
    client.set_camera("north", "door", calibration='{"region": [[0, 0], [0.1, 0], [0.1, 0.1]]}')
    view = client.send_frame("north", "door", image := marked(12), want_view=True).view
    assert shows_heads(image) and not shows_heads(view) and SECRET not in view


@pytest.mark.parametrize("rotation, turns", [(85, 1), (180, 2), (-90, -1)])
def test_a_camera_on_its_side_is_searched_for_heads_upright(gateway, client, monkeypatch, rotation, turns):
    searched, upright = [], aisle(12)
    monkeypatch.setattr(
        "shelfcast.service.cameras.frames.anonymise", lambda pixels, _: searched.append(pixels) or pixels
    )
    client.set_camera("north", "door", calibration=f'{{"rotation": {rotation}}}')
    mounted = np.rot90(upright, turns)
    view = client.send_frame("north", "door", encode(mounted, "PNG"), want_view=True).view
    assert np.array_equal(searched, [upright]) and view == encode(mounted)


def test_kept_frames_are_anonymised_one_a_minute_and_erased_in_time(serve):
    now = [at(0, 8)]
    gateway = serve(clock=Clock(now[0].date(), lambda: now[0].timestamp()))
    client = gateway.client
    client.set_camera("north", "door", keep_hours=2)
    for seconds in range(0, 600, 30):
        client.send_frame("north", "door", shot(5), at(0, 7) + timedelta(seconds=seconds))
    kept = client.kept_frames("north", "door")
    assert len(kept) == 10 and not any(shows_heads(each.image) for each in kept)
    now[0] = at(0, 9.5)
    client.send_frame("north", "door", shot(5))
    now[0] = at(0, 10)
    assert len(client.kept_frames("north", "door")) == 1
    gateway.service.cameras.upkeep()
    assert stored_frames(gateway) == 1
    client.set_camera("north", "door", keep_hours=0)
    assert stored_frames(gateway) == 0
