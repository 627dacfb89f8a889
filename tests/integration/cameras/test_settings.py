import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from shelfcast.inference.backend import hosting
from shelfcast.inference.vision import packed
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.images import decode
from shelfcast_client import Rows
from tests.filming import at, shot
from tests.serving import MILK, one, refused

pytestmark = pytest.mark.usefixtures("discs")

LEFT_HALF = [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]


def test_a_service_without_cameras_loads_no_vision_model(serve, monkeypatch):
    monkeypatch.setattr("shelfcast.inference.vision.vision_bundle", lambda entry: pytest.fail(entry))
    gateway = serve()
    gateway.service.cameras.upkeep()
    assert one(gateway.client, MILK).residual_stock and gateway.client.cameras() == []


def test_each_camera_counts_with_its_own_region_and_model_as_the_command_does(client, disc_folder, tmp_path):
    shipped, image = Counter.load(disc_folder), shot(8)
    eager = shipped.weights | {"readout.bias": shipped.weights["readout.bias"] + [1, 0, 0]}
    adapted = replace(shipped, weights=eager, calibration=Calibration(LEFT_HALF))
    adapted.save(tmp_path)
    client.set_camera("north", "plain")
    client.set_camera("north", "half", calibration=json.dumps({"region": LEFT_HALF}))
    client.set_camera("north", "own", trained=tmp_path)
    client.set_camera("north", "own", department="dairy")
    plain, half, own = (client.send_frame("north", name, image).count for name in ("plain", "half", "own"))
    assert (plain, half) == (pytest.approx(shipped.count(decode(image))), pytest.approx(plain / 2, rel=0.05))
    assert own == pytest.approx(adapted.count(decode(image))) and own > 1.5 * half
    client.set_camera("north", "own", shipped_model=True, calibration="")
    assert client.send_frame("north", "own", image).count == plain


def test_a_model_adapted_with_no_region_leaves_the_cameras_region(client, disc_folder, tmp_path):
    replace(Counter.load(disc_folder), calibration=Calibration(rotation=5)).save(tmp_path)
    client.set_camera("north", "door", calibration=json.dumps({"region": LEFT_HALF}))
    camera = client.set_camera("north", "door", trained=tmp_path)
    assert Calibration.from_json(camera.calibration) == Calibration(LEFT_HALF, rotation=5)


def test_an_adapted_model_that_triton_has_forgotten_is_asked_for_again(tmp_path, monkeypatch):
    monkeypatch.setattr(hosting, "MOST_ADAPTED", 1)
    host = hosting.Host(lambda files: lambda pixels: files.get("name"), tmp_path)

    def ask(name, **more):
        given = {"digest": name, "pixels": b""} | more
        return host.answer({key: np.frombuffer(value, "uint8") for key, value in given.items()})

    for name in (b"a", b"b"):
        assert ask(name, files=packed({"name": name})) == {"result": name}
    assert ask(b"b") == {"result": b"b"} and "unknown" in ask(b"a")


def test_what_cannot_be_a_cameras_setting_is_refused_by_name(client, tmp_path):
    (tmp_path / "counting.safetensors").write_bytes(b"no weights")
    (tmp_path / "calibration.json").write_text("{}")
    client.set_camera("north", "door")
    for field, store, camera, settings in [
        ("store", "nowhere", "door", {}),
        ("store", "nor\0th", "door", {}),
        ("camera", "north", "", {}),
        ("camera", "north", "a\nb", {}),
        ("department", "north", "door", {"department": "x" * 101}),
        ("hours", "north", "door", {"hours": "all day"}),
        ("keep_hours", "north", "door", {"keep_hours": -1}),
        ("keep_hours", "north", "door", {"keep_hours": 721}),
        ("calibration", "north", "door", {"calibration": '{"zoom": NaN}'}),
        ("kind", "north", "door", {"kind": "climate"}),
        ("department", "north", "roof", {"kind": "climate", "department": "dairy"}),
        ("model_files", "north", "door", {"trained": tmp_path}),
    ]:
        with refused("INVALID_ARGUMENT", f"^{field}"):
            client.set_camera(store, camera, **settings)
    with refused("INVALID_ARGUMENT", "has no camera 'dor'"):
        client.send_frame("north", "dor", shot(1))
    assert [(each.camera, each.keep_hours, each.model) for each in client.cameras()] == [("door", 0, "")]


def test_validate_only_leaves_no_trace(client):
    assert client.set_camera("north", "door", validate_only=True).camera == "door" and not client.cameras()
    client.set_camera("north", "door", keep_hours=1)
    assert client.send_frame("north", "door", shot(2), at(-1, 12), validate_only=True).count > 1
    assert client.delete_camera("north", "door", validate_only=True)
    [door] = client.cameras(["north"])
    assert not (
        door.HasField("last_frame") or client.camera_days("north") or client.kept_frames("north", "door")
    )


def test_predictions_and_pushes_go_on_while_more_frames_wait_than_reads_have_places(
    gateway, client, monkeypatch
):
    client.set_camera("north", "door")
    entered, go_on = threading.Semaphore(0), threading.Event()
    read = gateway.service.cameras.frames.read
    monkeypatch.setattr(
        gateway.service.cameras.frames, "read", lambda *given: entered.release() or read(*given)
    )
    decoding = []
    monkeypatch.setattr(
        "shelfcast.service.cameras.frames.decode",
        lambda image: decoding.append(1) or (go_on.wait() and decode(image)),
    )
    with ThreadPoolExecutor(70) as pool:
        try:
            waiting = [pool.submit(client.send_frame, "north", "door", b"x") for _ in range(70)]
            assert all(entered.acquire(timeout=60) for _ in waiting)
            client.push(Rows("stock", [{"store": "north", "sku": "milk", "on_hand": 0}], skus=["milk"]))
            assert one(client, MILK).residual_stock[0] == 0 and decoding == [1]
        finally:
            go_on.set()
