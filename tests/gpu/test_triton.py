"""The bundled Triton puts each model on the GPU, and answers as the CPU does."""

from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch
from tritonclient.grpc.model_config_pb2 import ModelInstanceGroup

from shelfcast.forecasting.training import train
from shelfcast.inference.repository import demand_bundle, vision_bundle
from shelfcast.inference.triton import Triton
from shelfcast.vision.climate.classes import squared
from shelfcast.vision.climate.reader import WeatherReader
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.export import in_torch
from shelfcast.vision.counting.grid import DENSITY
from tests.forecasting.models.shop import EARLIER, STEPS, shop
from tests.gpu.comparing import figures, needs_a_gpu, relative_error
from tests.vision.counting.test_shipped import SHOPPERS, aisle

pytestmark = needs_a_gpu

# Agreement proves nothing if the work stayed on the CPU, so a call that allocates nothing on a GPU fails.
WITNESS = b"""
import torch

def load(folder, cuda, load=load):
    run = load(folder, cuda)

    def watched(requests):
        before = torch.cuda.memory_stats().get("allocation.all.allocated", 0)
        answers = run(requests)
        assert torch.cuda.memory_stats().get("allocation.all.allocated", 0) > before, "it ran on the CPU"
        return answers

    return watched
"""


@pytest.fixture
def on_the_gpu(triton):
    """Loads a model, and gives the function that calls it."""

    def load(bundle):
        code = {"file:1/model.py": bundle.files["file:1/model.py"] + WITNESS}
        bundle = replace(bundle, name=f"watched-{bundle.name}", files=bundle.files | code)
        client.publish(bundle)
        [group] = client.replicas[0]._client.get_model_config(bundle.name).config.instance_group
        assert (group.kind, len(group.gpus)) == (ModelInstanceGroup.KIND_GPU, torch.cuda.device_count())
        return partial(client.run, bundle)

    with closing(Triton(triton.address)) as client:
        yield load


def test_the_demand_model_forecasts_as_on_the_cpu(on_the_gpu):
    model = train(shop(), EARLIER, steps=STEPS)
    found = figures(model, on_the_gpu(demand_bundle(model.files())))
    assert relative_error(found, figures(model, model.run)) < 1e-5


def test_the_counter_counts_as_on_the_cpu(on_the_gpu):
    frame, shipped = aisle(SHOPPERS), Counter.load()
    density = on_the_gpu(vision_bundle("counting"))({"pixels": frame})["result"][DENSITY]
    assert np.abs(density - in_torch(shipped.weights, "cpu")(frame)[DENSITY]).sum() < 0.05
    assert round(density.sum()) == round(shipped.count(frame)) == len(SHOPPERS)


def test_the_weather_reader_gives_the_chances_of_the_cpu(on_the_gpu):
    frame = squared(aisle(SHOPPERS))
    found = on_the_gpu(vision_bundle("climate"))({"pixels": frame})["result"]
    np.testing.assert_allclose(found, WeatherReader.load().chances(frame[None])[0], atol=0.01)
