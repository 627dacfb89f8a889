from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from shelfcast.errors import UnavailableError
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.training import train
from shelfcast.inference import replica as client_module
from shelfcast.inference.backend.batching import run_together
from shelfcast.inference.repository import demand_bundle, probe_bundle
from shelfcast.inference.triton import Triton
from tests.serving import STEPS, chain
from tests.shops import CALENDAR


@pytest.fixture
def client(triton):
    with closing(Triton(triton.address)) as client:
        yield client


def test_triton_batches_calls_and_answers_as_the_model_does_in_process(client):
    tables = chain().tables()
    model = train(tables, CALENDAR, steps=STEPS)
    bundle, requests = demand_bundle(model.files()), []
    for horizon in (5, 9):
        predict(tables, CALENDAR, horizon, model.card, lambda each: requests.append(each) or model.run(each))
    client.publish(bundle)
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda tensors: client.run(bundle, tensors), requests * 32))
    for expected, answer in zip([model.run(each) for each in requests] * 32, answers, strict=True):
        for name in expected:
            np.testing.assert_allclose(answer[name], expected[name], rtol=1e-4, atol=1e-4)
    assert client.replicas[0]._client.get_model_config(bundle.name).config.HasField("dynamic_batching")


def test_a_triton_that_changes_a_known_tensor_is_refused(client, monkeypatch):
    probe = probe_bundle()
    faulty = {name: code.replace(b".copy()", b" * 0") for name, code in probe.files.items()}
    monkeypatch.setattr(client_module, "probe_bundle", lambda: replace(probe, name="faulty", files=faulty))
    with pytest.raises(UnavailableError, match="corrupts tensors"):
        client.check()


def test_requests_with_the_same_horizon_share_a_pass_and_each_gets_its_own_rows():
    requests, passes = [{"x": np.full(shape, n)} for n, shape in enumerate([(2, 3), (1, 4), (5, 3)])], []
    answers = run_together(lambda batch: passes.append(batch["x"].shape) or {"y": -batch["x"]}, requests)
    assert passes == [(7, 3), (1, 4)]
    assert [answer["y"].tolist() for answer in answers] == [(-each["x"]).tolist() for each in requests]
