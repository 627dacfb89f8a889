"""Hosts a trained demand model, whose files lie beside this one."""

from functools import partial
from pathlib import Path

import triton_python_backend_utils as backend

from shelfcast.forecasting.model import Model
from shelfcast.inference.batching import run_in_parts, run_together
from shelfcast.inference.devices import choose_device


class TritonPythonModel:
    def initialize(self, arguments):
        on_gpu = choose_device(arguments)
        model = Model.load(Path(__file__).parent)
        self.run = model.learner.run if on_gpu else partial(run_in_parts, model.run)

    def execute(self, requests):
        inputs = [{tensor.name(): tensor.as_numpy() for tensor in request.inputs()} for request in requests]
        return [
            backend.InferenceResponse([backend.Tensor(name, array) for name, array in outputs.items()])
            for outputs in run_together(self.run, inputs)
        ]
