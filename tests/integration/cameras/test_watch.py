import subprocess
import threading
from contextlib import contextmanager
from datetime import UTC
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

import pytest
from typer.testing import CliRunner

from shelfcast.cli.main import app
from shelfcast.errors import InputError
from shelfcast.service.clock import Clock
from shelfcast.vision import video
from shelfcast_client import Rows
from tests.filming import aisle, at, shot, write_video
from tests.serving import SHELFCAST

pytestmark = pytest.mark.usefixtures("discs")


def watch(address, *arguments):
    common = ["--server", address, "--store", "north", "--camera", "door"]
    return CliRunner().invoke(app, ["watch", *map(str, arguments), *common])


@contextmanager
def snapshot_camera(statuses=()):
    """Answers with each status in turn, and then with pictures for ever."""
    statuses = iter(statuses)

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(next(statuses, 200))
            self.send_header("Content-Length", str(len(image := shot(4))))
            self.end_headers()
            self.wfile.write(image)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://admin:hunter2@127.0.0.1:{server.server_port}/snapshot?key=hunter2"
        server.shutdown()


def test_a_video_is_sampled_by_the_stores_clock_and_may_be_sent_twice(gateway, client, tmp_path):
    client.push(Rows("stores", [{"store": "north", "timezone": "Asia/Tokyo"}]))
    file = write_video(tmp_path / "it's: a video.mp4", [aisle(2 + second // 10) for second in range(25)])
    for _ in range(2):
        result = watch(gateway.address, file, "--start", at(-1, 12).isoformat(), "--department", "dairy")
        rows = [line.split(",") for line in result.stdout.splitlines()[1:]]
        assert [row[0][11:] for row in rows] == [f"12:00:{second}0.000+09:00" for second in range(3)]
        assert [float(row[2]) for row in rows] == pytest.approx([2, 3, 4], rel=0.25)
    [door] = client.cameras()
    assert door.department == "dairy" and door.last_frame.ToDatetime(UTC) == at(-1, 3, UTC).replace(second=20)


def test_the_same_command_again_changes_no_setting_and_so_needs_no_admin(
    gateway, client, tmp_path, monkeypatch
):
    (region := tmp_path / "region.json").write_text('{"region": [[0, 0], [1, 0], [1, 1]]}')
    file = write_video(tmp_path / "aisle.mp4", [aisle(2)])
    command = [file, "--start", at(-1, 12).isoformat(), "--kind=counting", "--calibration", region]
    registry, changes = gateway.service.cameras.registry, []
    save = type(registry).set
    monkeypatch.setattr(type(registry), "set", lambda *given: changes.append(given[3].hours) or save(*given))
    for hours in ("08:00-20:00", "08:00-20:00", "09:00-20:00"):
        assert watch(gateway.address, *command, "--hours", hours).exit_code == 0
    assert changes == ["08:00-20:00", "09:00-20:00"]


def test_the_cameras_days_print_as_a_store_days_table(gateway, client):
    client.set_camera("north", "door", hours="10:00-11:00")
    count = client.send_frame("north", "door", shot(5), at(-2, 10.3)).count
    client.send_frame("north", "door", shot(5), at(-1, 15))
    result = CliRunner().invoke(app, ["camera-days", "--store=north", "--server", gateway.address])
    assert result.stdout.splitlines() == [
        "date,store,footfall,good_weather,coverage",
        f"{at(-2, 0).date()},north,{round(count, 2)},,door 100%",
        f"{at(-1, 0).date()},north,,,door 0%",
    ]


def test_what_cannot_be_watched_is_refused_and_no_password_is_shown(gateway, tmp_path):
    (broken := tmp_path / "broken.mp4").write_bytes(b"no video")
    with snapshot_camera([403]) as url:
        for cause, arguments in [
            ("cannot read the camera: .*403", [url]),
            ("neither a file nor a URL", [url.removeprefix("http://")]),
            ("--start must say", [broken]),
            ("--every must be", [url, "--every", "nan"]),
            ("broken.mp4: cannot be read", [broken, "--start", "2025-01-01"]),
        ]:
            with pytest.raises(InputError, match=cause) as refusal:
                raise watch(gateway.address, *arguments).exception
            assert "hunter2" not in str(refusal.value)


def test_a_watch_that_gets_no_frame_in_adds_no_camera_and_erases_none(gateway, client, tmp_path):
    command = [write_video(tmp_path / "aisle.mp4", [aisle(2)]), "--start", at(9, 0).isoformat()]
    assert "future" in str(watch(gateway.address, *command).exception) and not client.cameras()
    client.set_camera("north", "door")
    assert watch(gateway.address, *command).exception and len(client.cameras()) == 1


def test_a_camera_that_drops_out_is_picked_up_again(monkeypatch, caplog, capfd):
    monkeypatch.setattr(video, "RECONNECT_SECONDS", 0)
    with snapshot_camera([200, 500, 500]) as url:
        assert len(list(islice(video.stream_frames(url, 0.01), 3))) == 3
    assert caplog.text.count("Lost the camera") == 1 and "hunter2" not in caplog.text + capfd.readouterr().err


@pytest.mark.slow
def test_watch_takes_its_url_from_the_environment_and_stops_cleanly(serve, monkeypatch):
    gateway = serve(clock=Clock(at(0, 0).date()))
    command = [
        SHELFCAST,
        "watch",
        "--server",
        gateway.address,
        "--store=north",
        "--camera=door",
        "--every=0.1",
    ]
    with snapshot_camera() as url:
        monkeypatch.setenv("SHELFCAST_CAMERA_URL", url)
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            lines = list(islice(process.stdout, 3))
            process.terminate()
            assert (process.communicate()[1], process.returncode) == ("", 0)
    assert [line.split(",")[1] for line in lines] == ["state", "live", "live"]
