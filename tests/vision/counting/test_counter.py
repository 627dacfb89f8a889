import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save

from shelfcast.errors import InputError
from shelfcast.vision.counting.adapting import unbiased
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.counter import CALIBRATION_FILE, FILES, WEIGHTS_FILE, Counter
from shelfcast.vision.counting.export import counter_from, in_torch
from shelfcast.vision.counting.labels import Labelled
from shelfcast.vision.counting.network import CountingNetwork
from tests.vision.drawing import frame_with


def test_a_saved_counter_keeps_its_cameras_calibration(counter_folder, tmp_path):
    top = Calibration(((0, 0), (1, 0), (1, 0.5), (0, 0.5)))
    replace(Counter.load(counter_folder), calibration=top).save(tmp_path)
    counter, frame = Counter.load(tmp_path), frame_with([(100, 100), (100, 500)])
    assert counter.count(frame) == pytest.approx(1, abs=0.3)
    assert counter.count(frame, Calibration()) == pytest.approx(2, abs=0.3)


@pytest.mark.parametrize("name", FILES)
def test_a_missing_file_is_named(counter_folder, tmp_path, name):
    shutil.copytree(counter_folder, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(name))
    with pytest.raises(InputError, match=f"{name} is missing"):
        Counter.load(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda weights: save(weights)[:-100],
        lambda weights: pickle.dumps(weights),
        lambda weights: save({"other": weights["fine.bias"]}),
        lambda weights: save(weights | {"fine.bias": weights["fine.bias"] + np.nan}),
        lambda weights: save(weights | {"fine.weight": weights["middle.weight"]}),
    ],
)
def test_anything_but_a_counters_weights_is_refused_on_loading(counter_folder, damage):
    weights = load_file(counter_folder / WEIGHTS_FILE)
    with pytest.raises(InputError, match=f"{WEIGHTS_FILE} is damaged"):
        Counter.from_files({WEIGHTS_FILE: damage(weights), CALIBRATION_FILE: b"{}"})


@pytest.mark.parametrize("criss_cross", [True, False])
@torch.no_grad()
def test_eight_bits_give_the_maps_that_torch_gives(criss_cross):
    torch.manual_seed(0)
    network, frame = CountingNetwork(criss_cross), frame_with([(30, 30), (70, 50)], (104, 72))
    for name, weights in network.named_parameters():  # so that every layer has a say
        weights *= 10 if name.endswith("gain") else 1.8
    counter = counter_from(network, [frame], Calibration())
    exact, quick = np.log(in_torch(counter.weights, "cpu")(frame)), np.log(counter.maps(frame))
    assert ((quick - exact).std((1, 2)) < 0.15 * exact.std((1, 2))).all()


def test_counting_on_a_cpu_loads_no_torch_and_turns_telemetry_off(counter_folder):
    script = (
        "import os, pathlib, sys; from shelfcast.vision.counting.counter import Counter;"
        "sys.addaudithook(lambda event, about: event == 'import' and about[0] == 'onnxruntime'"
        "    and print(os.environ['ORT_DISABLE_TELEMETRY']));"
        "Counter.load(pathlib.Path(sys.argv[1])); print('torch' in sys.modules)"
    )
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    printed = subprocess.check_output([sys.executable, "-c", script, counter_folder], env=environment)
    assert printed.split() == [b"1", b"False"]


def test_a_counter_that_counts_low_is_scaled_up_and_stays_so_when_saved(counter_folder):
    heads = np.mgrid[100:700:80, 100:500:80].reshape(2, -1).T
    frame, counter = Labelled(frame_with(heads), np.vstack([heads, heads[:8]])), Counter.load(counter_folder)
    scaled = Counter.from_files(unbiased(counter, [frame] * 4).files())
    assert scaled.count(frame.pixels) == pytest.approx(48, abs=0.5) != counter.count(frame.pixels)
