"""CUDA agrees with the CPU. Convolutions there keep 10 bits of each number by default, hence the margins."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest
import torch

from shelfcast.forecasting.model import Model
from shelfcast.forecasting.models import NAMES, auto
from shelfcast.forecasting.training import train
from shelfcast.vision.climate.classes import MODEL_FILE, SHIPPED, squared
from shelfcast.vision.climate.reader import WeatherReader
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.crops import Crops
from shelfcast.vision.counting.export import counter_from, in_torch, network_from
from shelfcast.vision.counting.fitting import Budget, checkpoints
from shelfcast.vision.counting.grid import DENSITY
from shelfcast.vision.counting.labels import Labelled
from tests.forecasting.models.shop import EARLIER, STEPS, shop
from tests.gpu.comparing import figures, needs_a_gpu, relative_error
from tests.vision.counting.test_shipped import SHOPPERS, aisle

pytestmark = needs_a_gpu


def on_the_cpu():
    return patch("torch.cuda.is_available", lambda: False)


@contextmanager
def on_the_gpu():
    """Agreement proves nothing if the work stayed on the CPU."""
    before = torch.cuda.memory_stats().get("allocation.all.allocated", 0)
    yield
    assert torch.cuda.memory_stats()["allocation.all.allocated"] > before


@pytest.mark.parametrize("name", NAMES)
def test_a_model_trained_on_cuda_forecasts_the_same_on_either_device(name, monkeypatch):
    monkeypatch.setattr(auto, "CANDIDATES", "tcn lightgbm linear")
    with on_the_gpu():
        model = train(shop(), EARLIER, name=name, steps=STEPS)
        found = figures(model, model.learner.run)
    with on_the_cpu():
        saved = Model.from_files(model.files())
        assert relative_error(found, figures(saved, saved.run)) < 0.005


def test_training_on_cuda_learns_what_training_on_the_cpu_does():
    with on_the_gpu():
        found = train(shop(), EARLIER, steps=50)
    with on_the_cpu():
        expected, untaught = (train(shop(), EARLIER, steps=steps) for steps in (50, 1))
    found, expected, untaught = (figures(model, model.run) for model in (found, expected, untaught))
    assert relative_error(found, expected) < min(0.05, relative_error(untaught, expected))


@pytest.mark.parametrize("people", [0, 3])
def test_the_counter_on_cuda_counts_as_on_the_cpu(people):
    frame, on_cpu = aisle(SHOPPERS[:people]), Counter.load()
    with on_the_gpu():
        counter = Counter.load(cuda=True)
        density = counter.maps(frame)[DENSITY]
    assert np.abs(density - in_torch(on_cpu.weights, "cpu")(frame)[DENSITY]).sum() < 0.05
    assert round(counter.count(frame)) == round(on_cpu.count(frame)) == people


def test_adapting_the_counter_on_cuda_learns_what_it_does_on_the_cpu():
    """Only the first shopper is marked, so there is something to learn."""
    frame, shipped = Labelled(aisle(SHOPPERS), np.array(SHOPPERS[:1], float)), Counter.load()

    def count_after_training(device):
        network = network_from(shipped.weights).to(device)
        [point] = checkpoints(network, Crops([frame], [], 0), [frame], Budget(30), checks=1)
        return counter_from(point.network, [frame.pixels], shipped.calibration).count(frame.pixels)

    with on_the_gpu():
        found = count_after_training("cuda")
    expected = count_after_training("cpu")
    assert abs(found - expected) < (shipped.count(frame.pixels) - expected) / 4


def test_the_weather_reader_on_cuda_gives_the_chances_of_the_cpu():
    frames, files = squared(aisle(SHOPPERS))[None], {MODEL_FILE: (SHIPPED / MODEL_FILE).read_bytes()}
    with on_the_gpu():
        found = WeatherReader.from_files(files, cuda=True).chances(frames)
    np.testing.assert_allclose(found, WeatherReader.from_files(files).chances(frames), atol=0.01)
