"""Hosts a trained demand model, whose files lie beside this one."""

from pathlib import Path

import triton_python_backend_utils as backend

from shelfcast.forecasting.model import Model
from shelfcast.inference.batching import run_together
from shelfcast.inference.devices import choose_device


class TritonPythonModel:
    def initialize(self, arguments):
        choose_device(arguments)
        self.model = Model.load(Path(__file__).parent)

    def execute(self, requests):
        inputs = [{tensor.name(): tensor.as_numpy() for tensor in request.inputs()} for request in requests]
        return [
            backend.InferenceResponse([backend.Tensor(name, array) for name, array in outputs.items()])
            for outputs in run_together(self.model.run, inputs)
        ]
